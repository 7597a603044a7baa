package tool

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/scene"
)

// Dimensions is what the tape has measured. Each is worked out afresh from what it was on, and so follows edits.
type Dimensions struct{ all []dimension }

// dimension is the size of one round surface, or what lies between two targets.
type dimension []target

// Clear takes them all off the screen.
func (d *Dimensions) Clear() { d.all = nil }

func (d *Dimensions) dropLast() { d.all = d.all[:max(0, len(d.all)-1)] }

// Sketch draws them while no tool does.
func (d *Dimensions) Sketch(e *Env, s *Sketch) {
	var all drawing
	d.draw(e, &all)
	all.sketch(e, s)
}

// Gap marks two points that may be too near to tell apart, with a ring round them.
func (s *Sketch) Gap(e *Env, from, to mgl64.Vec3, text string) {
	middle := from.Add(to).Mul(0.5)
	var d drawing
	d.Line(interact.Accent, from, to)
	d.Dot(interact.Accent, from)
	d.Dot(interact.Accent, to)
	d.sketch(e, s)
	if at, inFront := e.Through.Project(middle); inFront {
		s.Polygon(view.Accent, 1.5, Regular(at, e.points(13), 24, 0)...)
		s.label(at.Add(e.offset(22, 10)), text)
	}
}

// pen is as much of interact.View as dimensions need.
type pen interface {
	Line(interact.Style, ...mgl64.Vec3)
	Dot(interact.Style, mgl64.Vec3)
	Label(mgl64.Vec3, string)
}

func (d *Dimensions) draw(e *Env, with pen) {
	for _, each := range d.all {
		each.draw(e, with)
	}
}

// reading is a dimension as it stands.
type reading struct {
	path []mgl64.Vec3
	text string
	more string // what the report adds
}

func (d dimension) draw(e *Env, with pen) {
	r, ok := d.read(e)
	if !ok {
		return
	}
	last := len(r.path) - 1
	with.Line(interact.Accent, r.path...)
	with.Dot(interact.Accent, r.path[0])
	with.Dot(interact.Accent, r.path[last])
	with.Label(r.path[last/2].Add(r.path[(last+1)/2]).Mul(0.5), r.text)
}

func (d dimension) read(e *Env) (reading, bool) {
	var places []place
	for _, t := range d {
		p, ok := t.find(e)
		if !ok {
			return reading{}, false
		}
		places = append(places, p)
	}
	if len(places) == 1 {
		return sizeOf(e, places[0])
	}
	a, b := places[0].shape, places[1].shape
	areSideBySide := a.Kind.HasAxis() && b.Kind.HasAxis() && analytic.Parallel(a.Axis, b.Axis)
	areSideBySide = areSideBySide && !a.IsRoundAbout(&b, e.tolerance(a.Point))
	for i, p := range places {
		if p.isCentre && !areSideBySide {
			places[i] = place{at: p.centre()}
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return rank(a) - rank(b) })
	return between(e, places[0], places[1]), true
}

// rank orders what is measured from: a point, an axis, a plane.
func rank(p place) int {
	switch {
	case p.shape.Kind == analytic.Plane:
		return 2
	case p.shape.Kind.HasAxis():
		return 1
	}
	return 0
}

func sizeOf(e *Env, p place) (reading, bool) {
	if !p.shape.Kind.IsCurved() {
		return reading{}, false
	}
	centre := p.centre()
	outward := p.at.Sub(centre)
	if p.shape.Kind == analytic.Torus {
		centre = p.at.Sub(p.shape.Normal(p.at).Mul(p.shape.Outward() * p.shape.Radius))
	}
	if p.isFillet {
		return reading{path: []mgl64.Vec3{centre, p.at}, text: "R" + length(e, p.shape.Radius)}, true
	}
	return reading{path: []mgl64.Vec3{centre.Sub(outward), p.at}, text: "Ø" + length(e, 2*outward.Len())}, true
}

func between(e *Env, a, b place) reading {
	from, to := a.centre(), b.centre()
	if rank(a) > 0 {
		cosine := math.Abs(a.shape.Axis.Dot(b.shape.Axis))
		isAlike := rank(a) == rank(b)
		if isAlike && !analytic.Parallel(a.shape.Axis, b.shape.Axis) || !isAlike && cosine > 2e-3 {
			return angleBetween(a, b)
		}
	}
	what := ""
	switch rank(b) {
	case 2:
		to = b.shape.Closest(from)
		what = [...]string{" to the face", " from the axis to the face", " face to face"}[rank(a)]
	case 1:
		height, _, _ := b.shape.About(from)
		to = b.shape.OnAxis(height)
		what = [...]string{" to the axis", " centre to centre"}[rank(a)]
	default:
		what = alongAxes(to.Sub(from))
	}
	return reading{path: []mgl64.Vec3{from, to}, text: length(e, to.Sub(from).Len()), more: what}
}

// angleBetween two planes is the one that the clicked parts of them make. With an axis it is the acute one.
func angleBetween(a, b place) reading {
	cosine := math.Abs(a.shape.Axis.Dot(b.shape.Axis))
	path := []mgl64.Vec3{a.centre(), b.centre()}
	switch {
	case rank(a) == 2:
		corner, _ := analytic.Meet(a.at, 0, a.shape, b.shape)
		along := geom.Unit(a.shape.Axis.Cross(b.shape.Axis))
		other := b.at.Sub(along.Mul(b.at.Sub(corner).Dot(along)))
		path = []mgl64.Vec3{a.at, corner, other}
		cosine = math.Copysign(cosine, a.at.Sub(corner).Dot(other.Sub(corner)))
	case rank(b) == 2:
		cosine = math.Sqrt(max(0, 1-cosine*cosine))
	}
	return reading{path: path, text: surfaces.Figure(mgl64.RadToDeg(math.Acos(mgl64.Clamp(cosine, -1, 1)))) + "°"}
}

func length(e *Env, x float64) string { return LengthIn(e.Scene().Unit(), x) }

// LengthIn writes a length with its unit, if there is one.
func LengthIn(unit scene.Unit, x float64) string {
	return strings.TrimSpace(quantity.Format(x) + " " + string(unit))
}

func alongAxes(span mgl64.Vec3) string {
	x, y, z := quantity.Format(span[0]), quantity.Format(span[1]), quantity.Format(span[2])
	return fmt.Sprintf(" (x %s, y %s, z %s)", x, y, z)
}

// describeSpan gives the distance between two points, and its part along each axis.
func describeSpan(unit scene.Unit, from, to mgl64.Vec3) string {
	return LengthIn(unit, to.Sub(from).Len()) + alongAxes(to.Sub(from))
}
