package feature

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/lettering"
	"github.com/scorp/scorp/internal/model/relief"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

type (
	embossParams struct {
		Text  string     `default:"Text" help:"what it says"`
		At    mgl64.Vec3 `arg:"required,pointed" unit:"length" from:"click" help:"where its centre goes, on a solid"`
		Depth float64    `default:"0.04" unit:"length" help:"how far it stands out; negative sinks it"`
		Size  float64    `default:"0.25" arg:"positive" unit:"length" help:"the height of a capital"`
		Font  string     `default:"bold" help:"regular, bold, mono, the name of an installed font, or a font file"`
		Angle float64    `unit:"angle" means:"option" help:"how far it is turned, counter-clockwise"`
	}
	embossOutlineParams struct {
		At    mgl64.Vec3 `arg:"required,pointed" unit:"length" from:"click" help:"where its centre goes, on a solid"`
		Depth float64    `default:"0.04" unit:"length" help:"how far it stands out; negative sinks it"`
		Width *float64   `arg:"positive" unit:"length" help:"its true one if not given"`
		Angle float64    `unit:"angle" help:"how far it is turned, counter-clockwise"`
		Keep  bool       `help:"leave the outline in the scene"`
	}
)

func init() {
	ops.Register(ops.Op[embossParams]{
		Name:    "emboss",
		Doc:     "Raise or sink lettering on the face that you click. It wraps round a cylinder.",
		Group:   "Add",
		Icon:    "type",
		Aliases: []string{"text", "letters", "engrave", "label"},
		Fits:    ops.Fits{Wall: 3, Surface: 2},
		Pinned:  true,
		Verb:    "embossed",
		Keeps:   ops.Closed,
		Traits:  ops.WorldAxes,
		Run:     embossText,
	})
	ops.Register(ops.Op[embossOutlineParams]{
		Name:    "emboss_outline",
		Doc:     "Raise or sink the selected sketch, SVG or DXF on the face that you click. It wraps round a cylinder.",
		Group:   "Add",
		Icon:    "tag",
		Aliases: []string{"logo", "stamp", "engrave"},
		Fits:    ops.Fits{Sketch: 5},
		Verb:    "embossed",
		Needs:   ops.Objects,
		Keeps:   ops.Closed,
		Traits:  ops.WorldAxes,
		Run:     embossOutline,
	})
}

func embossText(c *ops.Context, p embossParams) error {
	steps := int(mgl64.Clamp(math.Sqrt(p.Size/kit.ToleranceFor(c, 10*p.Size))/4, 2, 16))
	contours, err := lettering.Set(p.Font, p.Text, steps)
	if err != nil {
		return err
	}
	return embossAt(c, relief.Centred(contours, p.Size, p.Angle), p.At, p.Depth)
}

func embossOutline(c *ops.Context, p embossOutlineParams) error {
	parts := kit.Regions(c)
	if len(parts) != 1 || !kit.IsSketch(c.Object(parts[0].Object)) {
		return errors.New("select one sketch or imported outline")
	}
	profile, err := kit.ProfileOf(c, parts[0])
	if err != nil {
		return err
	}
	frame := planar.Upright(profile.Frame.Normal, 0)
	var contours [][]planar.Point
	for _, loop := range extrude.LoopsOf(profile.Sheet) {
		contours = append(contours, frame.FlattenAll(loop))
	}
	scale := 1.0
	if p.Width != nil {
		box := curve.BoxOf(relief.Centred(contours, 1, 0)...)
		scale = *p.Width / (box.Max[0] - box.Min[0])
	}
	if !p.Keep {
		c.Delete(profile.Source)
	}
	c.Select(scene.Selection{})
	return embossAt(c, relief.Centred(contours, scale, p.Angle), p.At, p.Depth)
}

func embossAt(c *ops.Context, outline []curve.Segment, near mgl64.Vec3, depth float64) error {
	if depth == 0 {
		return errors.New("a depth of 0 would leave no mark")
	}
	h, face, err := kit.SolidAt(c, near)
	if err != nil {
		return err
	}
	all, err := kit.Surfaces(c, h)
	if err != nil {
		return err
	}
	ground, err := groundAt(c, h, all, face, near, curve.BoxOf(outline...))
	if err != nil {
		return err
	}
	// It reaches past the facets, on the side where that does not show.
	hidden := math.Copysign(min(math.Abs(depth)/2, 10*kit.Tolerance(c, h))+2*ground.Sag, -depth)
	tool, err := relief.Solid(outline, ground, min(depth, hidden), max(depth, hidden))
	if err != nil {
		return err
	}
	if s := all.Of(face); s.Kind == analytic.Cylinder {
		top := s.Shape.Offset(depth)
		top.Point = all.ToWorld(s.Point)
		top.Axis = all.Direction(s.Axis)
		shape := known.Near(top, ground.Sag, []mgl64.Vec3{tool.Box().Centre()}, tool.Box().Size().Len())
		tool = new(edit.SpaceOf(mgl64.Ident4())).Knowing(tool, shape)
	}
	op := boolean.Union
	if depth < 0 {
		op = boolean.Difference
	}
	m, err := kit.Combined(c, h, op, tool)
	if err != nil {
		return err
	}
	before, _ := c.Object(h).Mesh.Shells()
	if after, _ := m.Shells(); after > before {
		c.Warn(fmt.Sprint(after-before, " pieces of it have come loose from ", c.Object(h).Name))
	} else if overhangs(c, h, outline, ground, math.Abs(hidden)) {
		c.Warn("some of it lies beyond the face; make it smaller, or move it")
	}
	c.SetMesh(h, m)
	c.Select(scene.SelectObjects(h))
	return nil
}

// overhangs reports an outline that has a corner with no solid some way under it.
func overhangs(c *ops.Context, h scene.Handle, outline []curve.Segment, ground relief.Ground, under float64) bool {
	const mostProbes = 500
	toLocal := geom.Inverse(new(c.World(h)))
	var probes []mgl64.Vec3
	for i := 0; i < len(outline); i += 1 + len(outline)/mostProbes {
		if at, isOver := ground.At(outline[i].From, -under); isOver {
			probes = append(probes, geom.Point(&toLocal, at))
		}
	}
	return len(probes) > 0 && slices.Contains(boolean.Windings(c.Object(h).Mesh, probes), 0)
}

// groundAt is a plane, a cylinder that is unrolled, or any other surface as it is seen from above a point.
func groundAt(
	c *ops.Context, h scene.Handle, all *surfaces.Map, face mesh.Face, near mgl64.Vec3, box curve.Box,
) (relief.Ground, error) {
	at, normal := kit.PointOn(all, face, near)
	frame := planar.Upright(normal, 0)
	frame.Origin = at
	s := all.Of(face)
	tolerance := kit.Tolerance(c, h)
	switch s.Kind {
	case analytic.Plane:
		return relief.Flat(frame), nil
	case analytic.Cylinder:
		return relief.Wrapped(frame, all.Direction(s.Axis), s.Radius*s.Outward(), s.Sag, tolerance, box)
	}
	now, err := c.Commit()
	return relief.Draped(frame, box, func(p planar.Point) (float64, bool) {
		above := box.Size()
		ray := pick.Ray{Origin: frame.Lift(p).Add(normal.Mul(above)), Direction: normal.Mul(-1)}
		ray.Skip = func(other scene.Handle, _ mesh.Face) bool { return other != h }
		hit, found := pick.Cast(now, ray)
		return above - hit.T, found && geom.Finite(hit.Point)
	}), err
}
