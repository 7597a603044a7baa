package tool

import (
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// along is how far the pointer has travelled along a line through the anchor.
func (d *Drag) along(e *Env, line mgl64.Vec3) float64 {
	now := e.Through.Ray(e.At)
	from, okFrom := d.startRay.Passes(d.Anchor, line)
	to, okTo := now.Passes(d.Anchor, line)
	_, ahead := e.Through.Project(d.Anchor.Add(line.Mul(to)))
	if facing := d.startRay.Direction.Dot(line); !okFrom || !okTo || !ahead || math.Abs(facing) > 0.97 {
		// The line points at the eye, so up on the screen stands for coming nearer.
		return (e.At[1] - d.start[1]) * e.Through.PixelSize(d.Anchor) * math.Copysign(1, facing)
	}
	return to - from
}

// tidy rounds a travel along a line: to the grid if that is on, and else to what the pointer can tell apart.
func (d *Drag) tidy(e *Env, travel float64, line mgl64.Vec3) float64 {
	if !e.Snap.On || !e.Snap.Grid {
		return quantity.Round(travel, quantity.PowerOfTen(e.Through.PixelSize(d.Anchor)))
	}
	step := e.gridStep(d.Anchor)
	from := 0.0
	if slices.ContainsFunc(line[:], func(x float64) bool { return math.Abs(x) > 1-1e-9 }) {
		from = d.Anchor.Dot(line) // along a world axis the anchor lands on the grid itself
	}
	d.cue = &cue{name: "grid"}
	return quantity.Round(quantity.Round(from+travel, step)-from, step*1e-9)
}

func (d *Drag) snapped(e *Env, skip func(scene.Handle, mesh.Face) bool) bool {
	if e.Snap.On && d.exact == nil {
		d.cue = e.snap(e.Snap.Features, skip)
	}
	return d.cue != nil
}

func (d *Drag) move(e *Env) {
	var amounts mgl64.Vec3 // along the axes
	line := d.Axis != 0 && !d.Plane
	toAxes := d.axes.Transpose()
	onFeature := d.snapped(e, e.moving)
	switch {
	case d.exact != nil:
		amounts[slices.IndexFunc([]int{0, 1, 2}, d.allows)] = *d.exact
	case onFeature:
		amounts = toAxes.Mul3x1(d.cue.at.Sub(e.nearestVertex(d.cue.at)))
	case line:
		amounts[d.Axis-1] = d.along(e, d.axis())
	default:
		_, _, normal := e.Camera.Axes()
		if d.Plane {
			normal = d.axis()
		}
		from, okFrom := d.startRay.Meets(d.Anchor, normal)
		if to, ok := e.Through.Ray(e.At).Meets(d.Anchor, normal); ok && okFrom {
			amounts = toAxes.Mul3x1(to.Sub(from))
		}
	}
	for k := range amounts {
		if !d.allows(k) {
			amounts[k] = 0
		} else if d.exact == nil && !onFeature {
			amounts[k] = d.tidy(e, amounts[k], d.axes.Col(k))
		}
	}
	by := d.axes.Mul3x1(amounts)
	if d.cue != nil && !onFeature {
		d.cue.at = d.Anchor.Add(by)
	}
	d.args[0] = command.Value(by)
	d.shown = formatVector(amounts)
	if line {
		d.shown = quantity.Format(amounts[d.Axis-1])
	}
}

func formatVector(v mgl64.Vec3) string {
	return quantity.Format(v[0]) + "  " + quantity.Format(v[1]) + "  " + quantity.Format(v[2])
}

func (d *Drag) push(e *Env) {
	if d.Plane {
		d.Constraint = Constraint{Axis: d.Axis}
	}
	d.aim(d.guide)
	if d.Axis == 0 {
		d.guide = d.Normal
	}
	if d.guide == (mgl64.Vec3{}) { // the faces point every way
		d.slide(e)
		return
	}
	var distance float64
	reach := func() float64 { return d.cue.at.Sub(d.Anchor).Dot(d.guide) }
	if d.exact != nil {
		distance = *d.exact
	} else if d.snapped(e, nil) && math.Abs(reach()) > e.Through.PixelSize(d.Anchor)/100 {
		distance = reach()
	} else {
		d.cue = nil // the face's own corners are nothing to snap to
		distance = d.tidy(e, d.along(e, d.guide), d.guide)
		if d.cue != nil {
			d.cue.at = d.Anchor.Add(d.guide.Mul(distance))
		}
	}
	d.args[0] = starlark.Float(distance)
	d.shown = quantity.Format(distance)
}

func (d *Drag) turn(e *Env) {
	_, _, back := e.Camera.Axes()
	axis := back
	if d.Axis != 0 {
		axis = d.axis()
	}
	// A ring seen edge on has no plane to point at, so then the angle is taken on the screen.
	plane := axis
	if math.Abs(d.startRay.Direction.Dot(axis)) < 0.15 {
		plane = back.Mul(math.Copysign(1, back.Dot(axis)))
	}
	if axis != d.turnedAbout {
		d.turned, d.turnedAbout = 0, axis
	}
	from, okFrom := d.startRay.Meets(d.Anchor, plane)
	if to, ok := e.Through.Ray(e.At).Meets(d.Anchor, plane); ok && okFrom {
		from, to = from.Sub(d.Anchor), to.Sub(d.Anchor)
		d.turned += math.Remainder(mgl64.RadToDeg(math.Atan2(from.Cross(to).Dot(plane), from.Dot(to)))-d.turned, 360)
	}
	angle := d.stepped(e, d.turned, 0.1, 15)
	d.aim(geom.Unit(axis))
	d.args[0] = starlark.Float(angle)
	d.shown = quantity.Format(angle) + "°"
}

// stepped is the typed value, or else x rounded to a fine step, or to a coarse one while snapping.
func (d *Drag) stepped(e *Env, x, fine, coarse float64) float64 {
	if d.exact != nil {
		return *d.exact
	}
	if e.Snap.On {
		return quantity.Round(x, coarse)
	}
	return quantity.Round(x, fine)
}

func (d *Drag) scale(e *Env) {
	centre := e.project(d.Anchor)
	ratio := math.Exp((e.At[0] - d.start[0]) / e.points(150))
	if reach := d.start.Sub(centre).Len(); reach > e.points(20) {
		ratio = e.At.Sub(centre).Len() / reach
	}
	ratio = d.stepped(e, ratio, 0.001, 0.1)
	if d.exact == nil {
		ratio = max(ratio, 0.001)
	}
	d.args[0] = starlark.Float(ratio)
	d.shown = "× " + quantity.Format(ratio)
	if d.command.Params[0].Type != vectorType {
		return
	}
	factors := mgl64.Vec3{1, 1, 1}
	for k := range factors {
		if d.allows(k) {
			factors[k] = ratio
		}
	}
	d.args[0] = command.Value(factors)
	if at := slices.IndexFunc(d.command.Params, func(p command.Param) bool { return p.From == command.FromAxes }); at >= 0 {
		d.args[at] = d.initial[at]
		if d.Axis != 0 && d.axes != mgl64.Ident3() {
			d.args[at] = command.Value([]mgl64.Vec3{d.axes.Col(0), d.axes.Col(1), d.axes.Col(2)})
		}
	}
}

// slide serves any other number: to the right is more.
func (d *Drag) slide(e *Env) {
	p := &d.command.Params[0]
	from := command.As[float64](d.initial[0])
	if p.Type == vectorType {
		from = command.As[mgl64.Vec3](d.initial[0])[0]
	}
	rate := Rate(p, from, e.Through.PixelSize(d.Anchor)*e.Style.Scale)
	fine, coarse := quantity.PowerOfTen(rate), quantity.PowerOfTen(50*rate)
	if Counts(p, from) {
		fine, coarse = 1, 1
	}
	value := d.stepped(e, from+rate*(e.At[0]-d.start[0])/e.Style.Scale, fine, coarse)
	if d.exact == nil {
		value = Clamp(p, value, fine)
	}
	d.args[0] = starlark.Float(value)
	d.shown = quantity.Format(value)
	d.guide = mgl64.Vec3{}
}

// Counts reports a parameter that goes in whole steps.
func Counts(p *command.Param, value float64) bool {
	return p.Plain().Kind() == reflect.Int || p.Plain() == reflect.TypeFor[command.Number]() && value == math.Trunc(value)
}

// Rate is how much a parameter changes for each point that the pointer travels. length is that of a point in the world.
func Rate(p *command.Param, value, length float64) float64 {
	switch {
	case Counts(p, value):
		return 1.0 / 30
	case p.Unit == "length":
		return length
	case p.Unit == "angle":
		return 0.5
	}
	return 0.01 * max(0.5, math.Abs(value))
}

// Clamp keeps a dragged value in a parameter's range. step is the least that counts as more than zero.
func Clamp(p *command.Param, value, step float64) float64 {
	if p.Positive {
		value = max(value, step)
	}
	return mgl64.Clamp(value, p.Min, p.Max)
}
