package feature

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type drillParams struct {
	At       *mgl64.Vec3  `arg:"pointed" unit:"length" from:"click" help:"a point of the surface; if not given, the points of the selected sketch"`
	Diameter *float64     `arg:"positive" unit:"length" symbol:"Ø" help:"that of the bore, if not the screw's"`
	Size     *string      `choices:"M2,M2.5,M3,M4,M5,M6,M8,M10,M12,#4,#6,#8,#10,1/4,5/16,3/8,1/2" means:"option" help:"that of a screw, at a medium fit"`
	Depth    *float64     `arg:"positive" unit:"length" help:"through if not given"`
	Head     string       `default:"none" choices:"none,countersink,counterbore,insert,nut,teardrop" means:"option" help:"what it takes besides the screw; a teardrop prints on its side"`
	FromEdge *float64     `min:"0" unit:"length" help:"the distance of each hole from the first of the edges"`
	FromSide *float64     `min:"0" unit:"length" help:"the distance of the first hole from the second"`
	Edges    []mgl64.Vec3 `arg:"pointed" unit:"length" means:"picks" help:"the ends of one or two edges; the nearest if not given"`
	More     []mgl64.Vec3 `arg:"pointed" unit:"length" from:"click" means:"option" help:"the places of more holes"`
}

func init() {
	ops.Register(ops.Op[drillParams]{
		Name:    "drill",
		Doc:     "Make a hole for a screw, or of any diameter, square to the surface.",
		Group:   "Part",
		Icon:    "drill",
		Aliases: []string{"hole", "countersink", "counterbore", "insert", "nut trap", "teardrop", "bore"},
		Fits:    ops.Fits{Wall: 6, Object: 4, Sketch: 6},
		Pinned:  true,
		Verb:    "drilled",
		Keeps:   ops.Closed,
		Traits:  ops.WorldAxes,
		Run:     drill,
		Tool:    newDriller,
	})
}

// site is where a hole starts, with the way out of the solid.
type site struct {
	at, normal mgl64.Vec3
	solids     []scene.Handle
}

func drill(c *ops.Context, p drillParams) error {
	if p.Diameter == nil && p.Size == nil {
		return errors.New("give a diameter, or the size of a screw")
	}
	sites, err := sitesOf(c, p)
	if err != nil {
		return err
	}
	before := map[scene.Handle]*mesh.Mesh{}
	var changed []scene.Handle
	var tools []*mesh.Mesh
	for i, s := range sites {
		tool, err := bitFor(c, p, s)
		if err != nil {
			return err
		}
		tools = append(tools, tool)
		if i+1 < len(sites) && slices.Equal(s.solids, sites[i+1].solids) {
			continue // one cut makes them all, since each would cost the whole of a face with many holes
		}
		for _, h := range s.solids {
			before[h] = cmp.Or(before[h], c.Object(h).Mesh)
		}
		cut, err := kit.Cut(c, s.solids, edit.Together(tools))
		if err != nil {
			return fmt.Errorf("at (%.5g, %.5g, %.5g): %w", s.at[0], s.at[1], s.at[2], err)
		}
		tools = nil
		changed = append(changed, cut...)
	}
	selectNew(c, sorted.Set(changed), before)
	return nil
}

// selectNew marks the faces of some objects that lie on no face that they had.
func selectNew(c *ops.Context, objects []scene.Handle, before map[scene.Handle]*mesh.Mesh) {
	var parts []scene.Part
	for _, h := range objects {
		parts = append(parts, scene.Part{Object: h, Faces: kit.FacesOff(c.Object(h).Mesh, before[h])})
	}
	mode := scene.ObjectMode
	if c.BySurface() {
		mode = scene.FaceMode
	}
	c.Select(scene.Select(mode, parts...))
}

func sitesOf(c *ops.Context, p drillParams) (sites []site, err error) {
	if p.At == nil {
		return sitesOfSketch(c)
	}
	distances := [2]kit.Typed{typed(p.FromEdge), typed(p.FromSide)}
	edges := pairs(p.Edges)
	for _, at := range append([]mgl64.Vec3{*p.At}, p.More...) {
		h, face, err := faceFor(c, at, pairs(p.Edges))
		if err != nil {
			return nil, err
		}
		all, err := kit.Surfaces(c, h)
		if err != nil {
			return nil, err
		}
		s := site{solids: []scene.Handle{h}}
		s.at, s.normal = kit.PointOn(all, face, at)
		if mouth := planeOver(all, face, at); mouth != nil {
			face = mouth.Faces[0]
			s.at = all.ToWorld(mouth.Closest(all.FromWorld(at)))
			s.normal = all.Direction(mouth.Axis)
		}
		if edges == nil {
			edges = edgesNear(all, face, s.at)
		}
		if distances[0].IsGiven && len(edges) < 1 || distances[1].IsGiven && len(edges) < 2 {
			return nil, errors.New("that face has no straight edge to measure from")
		}
		if distances[0].IsGiven || distances[1].IsGiven {
			inPlane := at.Sub(s.normal.Mul(at.Sub(s.at).Dot(s.normal)))
			s.at = measuredFrom(c, h, site{at: inPlane, normal: s.normal}, edges[:min(2, len(edges))], distances)
		}
		distances[1] = kit.Typed{}
		if selected := kit.SelectedObjects(c); slices.Contains(selected, h) {
			s.solids = sorted.Where(selected, func(o scene.Handle) bool { return c.Object(o).Mesh.Counts().Closed() })
		}
		sites = append(sites, s)
	}
	return sites, nil
}

// planeOver finds the flat surface that a point is level with, where that is over a hole at or beside a face.
func planeOver(all *surfaces.Map, f mesh.Face, at mgl64.Vec3) *surfaces.Surface {
	p := all.FromWorld(at)
	near := append([]*surfaces.Surface{all.Of(f)}, all.Neighbours(all.Of(f))...)
	isRound := func(s *surfaces.Surface) bool {
		_, offAxis, _ := s.About(p)
		return s.Concave && s.Kind.IsRuled() && s.Distance(p) > 4*all.Slack+s.Sag && offAxis < s.Radius+s.Distance(p)
	}
	for _, wall := range sorted.Where(near, isRound) {
		for _, s := range append(all.Neighbours(wall), near...) {
			isLevel := s.Kind == analytic.Plane && math.Abs(s.Distance(p)) <= 4*all.Slack
			if isLevel && analytic.Parallel(s.Axis, wall.Axis) {
				return s
			}
		}
	}
	return nil
}

// faceFor finds the face by its edges if there are any, since they may have moved past the point.
func faceFor(c *ops.Context, at mgl64.Vec3, edges [][2]mgl64.Vec3) (scene.Handle, mesh.Face, error) {
	for _, edge := range edges {
		side := edge[1].Sub(edge[0])
		if normal := side.Cross(at.Sub(edge[0])); normal.Len() > 1e-6*side.LenSqr() {
			return kit.SolidFacing(c, geom.Mean(edge[:]), normal, normal.Mul(-1))
		}
	}
	return kit.SolidAt(c, at)
}

// measuredFrom keeps a site on its side of each edge, unless there is solid only on the other.
func measuredFrom(
	c *ops.Context, h scene.Handle, s site, edges [][2]mgl64.Vec3, distances [2]kit.Typed,
) mgl64.Vec3 {
	under := s.normal.Mul(-1e-5 * c.Bounds(h).Size().Len())
	for flips := range 1 << len(edges) {
		from := s.at
		for i, edge := range edges {
			if flips>>i&1 == 1 && distances[i].IsGiven {
				from = kit.FootOn(edge, from).Mul(2).Sub(from)
			}
		}
		if at := kit.AtDistances(from, s.normal, edges, distances); kit.IsInside(c, h, at.Add(under)) {
			return at
		}
	}
	return kit.AtDistances(s.at, s.normal, edges, distances)
}

func typed(x *float64) kit.Typed {
	if x == nil {
		return kit.Typed{}
	}
	return kit.Typed{Value: *x, IsGiven: true}
}

func pairs(points []mgl64.Vec3) (edges [][2]mgl64.Vec3) {
	for i := 1; i < len(points); i += 2 {
		edges = append(edges, [2]mgl64.Vec3{points[i-1], points[i]})
	}
	return edges
}

// sitesOfSketch uses it up. Without points of its own, it gives the centres of its circles.
func sitesOfSketch(c *ops.Context) (sites []site, err error) {
	for _, h := range kit.SelectedObjects(c) {
		figure, isSketch := kit.FigureOf(c.Object(h))
		points := figure.Points
		for _, s := range figure.Curves {
			if s.From == s.To && figure.Points == nil && !slices.Contains(points, s.Centre) {
				points = append(points, s.Centre)
			}
		}
		world := c.World(h)
		for _, point := range points {
			at := geom.Point(&world, point.Vec3(0))
			solid, _, err := kit.SolidAt(c, at)
			if err != nil {
				return nil, err
			}
			sites = append(sites, site{at, geom.Unit(world.Col(2).Vec3()), []scene.Handle{solid}})
		}
		if isSketch {
			c.Delete(h)
		}
	}
	if sites == nil {
		return nil, errors.New("give a point to drill at, or select a sketch with points")
	}
	return sites, nil
}
