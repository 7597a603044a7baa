package surface

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type (
	moveUVsParams struct {
		U    float64 `help:"how far to the right, as a share of the texture"`
		V    float64 `help:"how far up"`
		Only []int   `arg:"pointed" means:"option" help:"if given, only the corners of these faces move, as on one side of a seam"`
	}
	pinParams struct {
		On bool `default:"True" help:"pin, or let go"`
	}
	rotateUVsParams struct {
		Angle float64 `default:"90" unit:"angle" help:"how far, against the clock"`
	}
	scaleUVsParams struct {
		Factor float64  `default:"0.5" help:"by how much; negative mirrors"`
		V      *float64 `help:"by how much upward, if that differs"`
	}
	alignUVsParams struct {
		Side string `default:"left" choices:"left,right,bottom,top" help:"the side of the selection to line up along"`
	}
	densityParams struct {
		Pixels float64 `default:"512" min:"0.000001" help:"how many a unit of length takes"`
		Size   int     `default:"1024" min:"1" help:"pixels along the side of the texture"`
	}
)

func uvOp[P any](name, icon, doc string, needs ops.Need, run func(*ops.Context, P) error) ops.Op[P] {
	return ops.Op[P]{
		Name: name, Icon: icon, Doc: doc, Needs: needs, Run: run,
		Group: "Surface", Workspaces: ops.Texture, Verb: "remapped",
		Keeps: ops.Closed | ops.Volume, Traits: ops.WritesUVs,
	}
}

func init() {
	ops.Register(uvOp("move_uvs", "move", "Move the selection on the texture.", ops.Anything, moveUVs))
	ops.Register(uvOp("rotate_uvs", "rotate-ccw", "Turn the selection on the texture.", ops.Anything, rotateUVs))
	ops.Register(uvOp("scale_uvs", "scaling", "Scale the selection on the texture.", ops.Anything, scaleUVs))
	ops.Register(uvOp("align_uvs", "align-center-vertical",
		"Line up the selected islands on the texture, or put the selected vertices in a line.", ops.Anything, alignUVs))
	ops.Register(uvOp("set_texel_density", "pencil-ruler",
		"Scale each selected island to a number of pixels for a unit of length.", ops.Anything, setDensity))
	ops.Register(uvOp("pin_uvs", "pin",
		"Hold the selection where it is on the texture, when it is unwrapped or packed.", ops.Anything, pinUVs))
	ops.Register(uvOp("stitch_uvs", "link",
		"Join the islands on the two sides of the selected edges.", ops.Edges, alongEdges(uvs.Stitch)))
	ops.Register(uvOp("straighten_uvs", "ruler",
		"Turn islands so that their selected edges are level or upright.", ops.Edges, alongEdges(uvs.Straighten)))
}

// mapped is corners of one object that are moved together.
type mapped struct {
	object  scene.Handle
	corners []mesh.Corner
}

// selectedUVs has a group for each object, and the box round them all. Edges and vertices take every corner at them.
func selectedUVs(c *ops.Context) (groups []mapped, box mesh.Box, err error) {
	box = mesh.EmptyBox()
	for _, part := range c.Selection().Parts() {
		m := c.Object(part.Object).Mesh
		if !m.HasUVs() {
			continue
		}
		group := mapped{object: part.Object}
		switch c.Selection().Mode() {
		case scene.ObjectMode:
			group.corners = uvs.CornersOf(m, slices.Collect(m.Faces()))
		case scene.FaceMode:
			group.corners = uvs.CornersOf(m, part.Faces)
		default:
			for _, v := range part.Vertices(m) {
				group.corners = slices.AppendSeq(group.corners, m.CornersAt(v))
			}
		}
		box = box.Join(uvs.Box(m, group.corners))
		groups = append(groups, group)
	}
	if box.Empty() {
		return nil, box, uvs.ErrNone
	}
	return groups, box, nil
}

func pinsOf(c *ops.Context, h scene.Handle) uvs.Pins {
	return uvs.PinsIn(c.Object(h).Data.Value(uvs.PinsName))
}

func setPins(c *ops.Context, h scene.Handle, pins uvs.Pins) error {
	o := c.Object(h)
	data, err := o.Data.With(uvs.PinsName, pins.JSON())
	if err != nil {
		return errors.New("that is too many pins")
	}
	o.Data = data
	c.Set(h, o)
	return nil
}

func pinUVs(c *ops.Context, p pinParams) error {
	groups, _, err := selectedUVs(c)
	for _, group := range groups {
		pins := pinsOf(c, group.object)
		for _, corner := range group.corners {
			uv := c.Object(group.object).Mesh.CornerData(corner).UV
			delete(pins, uv)
			if p.On {
				pins[uv] = true
			}
		}
		err = errors.Join(err, setPins(c, group.object, pins))
		c.Report(fmt.Sprintf("%s has %d pins", c.Object(group.object).Name, len(pins)))
	}
	return err
}

// setUVs gives an object a mesh that differs only in them, and takes its pins along.
func setUVs(c *ops.Context, h scene.Handle, m *mesh.Mesh) {
	if pins := pinsOf(c, h); len(pins) > 0 {
		setPins(c, h, pins.Following(c.Object(h).Mesh, m))
	}
	c.SetMesh(h, m)
}

func remap(c *ops.Context, groups []mapped, change func(planar.Point) planar.Point) {
	for _, group := range groups {
		d := c.Object(group.object).Mesh.Edit()
		uvs.Map(d, group.corners, change)
		setUVs(c, group.object, d.Commit())
	}
}

// transformUVs works about the middle of the selection.
func transformUVs(c *ops.Context, linear mgl64.Mat2, offset planar.Point, only ...int) error {
	const farthest = 1e6 // beyond which single precision cannot tell pixels apart
	groups, box, err := selectedUVs(c)
	if err != nil {
		return err
	}
	if largest := max(linear.Col(0).Len(), linear.Col(1).Len()); !(largest*box.Size().Len()+offset.Len() < farthest) {
		return errors.New("that would put the UVs too far from the texture")
	}
	only = sorted.Set(only)
	for i, group := range groups {
		m := c.Object(group.object).Mesh
		groups[i].corners = sorted.Where(group.corners, func(corner mesh.Corner) bool {
			return len(only) == 0 || sorted.Has(only, int(m.FaceOf(corner)))
		})
	}
	middle := box.Centre().Vec2()
	remap(c, groups, func(uv planar.Point) planar.Point {
		return linear.Mul2x1(uv.Sub(middle)).Add(middle).Add(offset)
	})
	return nil
}

func moveUVs(c *ops.Context, p moveUVsParams) error {
	return transformUVs(c, mgl64.Ident2(), planar.Point{p.U, p.V}, p.Only...)
}

func rotateUVs(c *ops.Context, p rotateUVsParams) error {
	return transformUVs(c, mgl64.Rotate2D(mgl64.DegToRad(p.Angle)), planar.Point{})
}

func scaleUVs(c *ops.Context, p scaleUVsParams) error {
	factors := planar.Point{p.Factor, p.Factor}
	give(&factors[1], p.V)
	return transformUVs(c, mgl64.Diag2(factors), planar.Point{})
}

// eachIsland changes the UVs of each that has anything selected.
func eachIsland(c *ops.Context, change func(h scene.Handle, island []mesh.Face, box mesh.Box) uvMap) error {
	groups, _, err := selectedUVs(c)
	for _, group := range groups {
		m := c.Object(group.object).Mesh
		var faces []mesh.Face
		for _, corner := range group.corners {
			faces = append(faces, m.FaceOf(corner))
		}
		d := m.Edit()
		for _, island := range uvs.Islands(m, faces) {
			corners := uvs.CornersOf(m, island)
			uvs.Map(d, corners, change(group.object, island, uvs.Box(m, corners)))
		}
		setUVs(c, group.object, d.Commit())
	}
	return err
}

type uvMap = func(planar.Point) planar.Point

func alignUVs(c *ops.Context, p alignUVsParams) error {
	groups, all, err := selectedUVs(c)
	if err != nil {
		return err
	}
	side := slices.Index([]string{"left", "right", "bottom", "top"}, p.Side)
	axis := side / 2
	edgeOf := func(box mesh.Box) float64 { return [2]float64{box.Min[axis], box.Max[axis]}[side%2] }
	if mode := c.Selection().Mode(); mode == scene.EdgeMode || mode == scene.VertexMode {
		remap(c, groups, func(uv planar.Point) planar.Point {
			uv[axis] = edgeOf(all)
			return uv
		})
		return nil
	}
	return eachIsland(c, func(_ scene.Handle, _ []mesh.Face, box mesh.Box) uvMap {
		var offset planar.Point
		offset[axis] = edgeOf(all) - edgeOf(box)
		return offset.Add
	})
}

func setDensity(c *ops.Context, p densityParams) error {
	return eachIsland(c, func(h scene.Handle, island []mesh.Face, box mesh.Box) uvMap {
		factor := 1.0
		if density := uvs.Density(c.Object(h).Mesh, island, geom.AreaMap(new(c.World(h)))); density > 0 {
			factor = min(p.Pixels/float64(p.Size)/density, math.MaxInt32)
		}
		middle := box.Centre().Vec2()
		return uvs.Turning(complex(factor, 0), middle, middle)
	})
}

func alongEdges(change func(*mesh.Mesh, []mesh.Edge) *mesh.Mesh) func(*ops.Context, struct{}) error {
	return func(c *ops.Context, _ struct{}) error {
		_, _, err := selectedUVs(c)
		for _, part := range c.Elements(scene.EdgeMode) {
			if m := c.Object(part.Object).Mesh; m.HasUVs() {
				setUVs(c, part.Object, change(m, part.Edges))
			}
		}
		return err
	}
}
