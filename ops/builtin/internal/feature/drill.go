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
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/screw"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/pick"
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
	for _, s := range sites {
		tool, err := bitFor(c, p, s)
		if err != nil {
			return err
		}
		for _, h := range s.solids {
			before[h] = cmp.Or(before[h], c.Object(h).Mesh)
		}
		cut, err := kit.Cut(c, s.solids, tool)
		if err != nil {
			return fmt.Errorf("at (%.5g, %.5g, %.5g): %w", s.at[0], s.at[1], s.at[2], err)
		}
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

// bit is the sizes of a hole, in the scene's unit.
type bit struct {
	screw                screw.Size
	millimetre           float64
	radius, depth, above float64
	isThrough            bool
	tolerance            float64
}

// In millimetres: how far a head lies under the face, and how much larger a trap is than its nut.
const headRecess, nutRoom = 0.4, 0.3

// heads make the tool for each kind of hole, which goes down from the origin.
var heads = map[string]func(bit) (*mesh.Mesh, error){
	"none": func(b bit) (*mesh.Mesh, error) { return b.lathe(b.radius, 0, 0) },
	"countersink": func(b bit) (*mesh.Mesh, error) {
		wide := b.screw.Sink / 2 * b.millimetre
		return b.lathe(wide, 0, (wide-b.radius)/math.Tan(mgl64.DegToRad(b.screw.SinkAngle/2)))
	},
	"counterbore": func(b bit) (*mesh.Mesh, error) {
		const room = 1 // millimetres round the head
		depth := b.seats()["counterbore"]
		return b.lathe((b.screw.Cap+room)/2*b.millimetre, depth, depth)
	},
	"insert": func(b bit) (*mesh.Mesh, error) {
		const room = 1 // millimetres under it, for the plastic that it pushes ahead
		if b.screw.Insert == 0 {
			return nil, errors.New("there is no usual insert for " + b.screw.Name)
		}
		depth := (b.screw.InsertLength + room) * b.millimetre
		return b.lathe(b.screw.Insert/2*b.millimetre, depth, depth)
	},
	"nut": func(b bit) (*mesh.Mesh, error) {
		bore, err := b.lathe(b.radius, 0, 0)
		if err != nil {
			return nil, err
		}
		outline := screw.Hexagon((b.screw.Nut + nutRoom) * b.millimetre)
		trap, err := screw.Post(outline, -b.seats()["nut"], b.above)
		if err != nil {
			return nil, err
		}
		return boolean.Locally(boolean.Union, bore, trap, func(float64) error { return nil })
	},
	"teardrop": func(b bit) (*mesh.Mesh, error) {
		m, err := screw.Post(screw.Teardrop(b.radius, b.tolerance), -b.depth, b.above)
		if err != nil {
			return nil, err
		}
		wall := analytic.Shape{Kind: analytic.Cylinder, Axis: mgl64.Vec3{0, 0, 1}, Radius: b.radius}
		sag := known.Sag(b.radius, 2*math.Pi/float64(curve.Steps(b.radius, 2*math.Pi, b.tolerance)))
		return shape.Knowing(m, known.Near(wall, sag, []mgl64.Vec3{{}}, b.depth+b.radius)), nil
	},
}

// lathe is a bore with a head of some radius, which is that wide down to one depth and narrows down to another.
func (b bit) lathe(head, wideTo, narrowsTo float64) (*mesh.Mesh, error) {
	profile := []planar.Point{{0, b.above}, {head, b.above}}
	switch {
	case head < b.radius:
		return nil, fmt.Errorf("the bore is wider than the head of %s", b.screw.Name)
	case head == b.radius || wideTo >= b.depth:
		profile = append(profile, planar.Point{head, -b.depth})
	case narrowsTo >= b.depth && !b.isThrough:
		return nil, errors.New("the hole is not as deep as its head")
	default:
		b.depth = max(b.depth, 1.1*narrowsTo)
		if wideTo == 0 { // the cone goes on a little, so that no ring of it lies in the face
			extra := 0.02 * narrowsTo
			profile[1][0] += 0.02 * (head - b.radius)
			profile[0][1] = max(b.above, 2*extra)
			profile[1][1] = profile[0][1]
			head, wideTo = profile[1][0], -extra
		}
		profile = append(profile, planar.Point{head, -wideTo}, planar.Point{b.radius, -narrowsTo},
			planar.Point{b.radius, -b.depth})
	}
	return screw.Lathe(append(profile, planar.Point{0, -b.depth}), b.tolerance)
}

// seats gives the depth of each head that has a floor.
func (b bit) seats() map[string]float64 {
	return map[string]float64{
		"counterbore": (b.screw.Major + headRecess) * b.millimetre,
		"nut":         (b.screw.NutHeight + nutRoom) * b.millimetre,
	}
}

// hasFloor reports solid somewhere round a bore, just under some depth.
func hasFloor(c *ops.Context, s site, depth, radius float64) bool {
	return slices.ContainsFunc(screw.Hexagon(2*radius), func(p planar.Point) bool {
		return kit.IsInside(c, s.solids[0], mgl64.TransformCoordinate(p.Vec3(-1.01*depth), placeOf(s.at, s.normal)))
	})
}

// bitFor is in the world.
func bitFor(c *ops.Context, p drillParams, s site) (*mesh.Mesh, error) {
	b := bit{millimetre: kit.Millimetre(c.Unit()), tolerance: kit.Tolerance(c, s.solids[0]), isThrough: p.Depth == nil}
	if p.Size != nil {
		b.screw, _ = screw.Named(*p.Size)
		b.radius = b.screw.Clearance / 2 * b.millimetre
	}
	if p.Diameter != nil {
		b.radius = *p.Diameter / 2
	}
	if p.Size == nil { // the head is that of the largest screw that passes
		b.screw = screw.Sizes[0]
		for _, size := range screw.Sizes {
			if size.SinkAngle == 90 && size.Major*b.millimetre <= 2*b.radius {
				b.screw = size
			}
		}
	}
	box := c.Bounds(s.solids...)
	for i := range 8 {
		b.depth = max(b.depth, 1.01*s.at.Sub(box.Corner(i)).Dot(s.normal)+b.radius)
	}
	if p.Depth != nil {
		b.depth = *p.Depth
	}
	b.above = b.radius
	if now, err := c.Commit(); err == nil {
		ray := pick.Ray{Origin: s.at.Add(s.normal.Mul(b.radius / 20)), Direction: s.normal}
		if hit, isCovered := pick.Cast(now, ray); isCovered {
			b.above = min(b.above, b.radius/20+hit.T/2)
		}
	}
	if seat, has := b.seats()[p.Head]; has && b.isThrough && !hasFloor(c, s, seat, 1.05*b.radius) {
		c.Warn("the part is too thin there for the " + p.Head + ", which goes right through")
	}
	tool, err := heads[p.Head](b)
	if err != nil {
		return nil, err
	}
	return edit.Transformed(tool, placeOf(s.at, s.normal)), nil
}

// placeOf has z along a unit axis, and y as near to up as that lets it be.
func placeOf(origin, axis mgl64.Vec3) mgl64.Mat4 {
	frame := planar.Upright(axis, 0)
	frame.Origin = origin
	return frame.Matrix()
}
