package tool

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Gizmo is the handles on the selection.
type Gizmo int

const (
	NoGizmo Gizmo = iota
	MoveGizmo
	RotateGizmo
	ScaleGizmo
)

var gizmoCommands = map[Gizmo]string{MoveGizmo: "move", RotateGizmo: "rotate", ScaleGizmo: "scale"}

// Command names the built-in operation that the gizmo drags.
func (g Gizmo) Command() string { return gizmoCommands[g] }

// Sizes in points.
const (
	gizmoSize      = 84
	handleReach    = 7 // how near the pointer must be
	knobRadius     = 7
	arrowLength    = 13
	arrowHalfWidth = 5.5
)

// handle is one part of a gizmo: a line to be near, and a convex tip to be inside.
type handle struct {
	Constraint
	line, tip []mgl64.Vec2
	faint     bool
}

// gizmoLayout is where a gizmo stands. Its axes are as long in the world as size is on the screen.
type gizmoLayout struct {
	env    *Env
	centre mgl64.Vec3
	axes   mgl64.Mat3
	toEye  mgl64.Vec3
	middle mgl64.Vec2 // the centre, projected
	size   float64    // in pixels
}

func (g Gizmo) handles(e *Env) []handle {
	focus := &e.Base.Focus
	centre := focus.Box.Centre()
	middle, inFront := e.Through.Project(centre)
	if g == NoGizmo || focus.Box.Empty() || !inFront {
		return nil
	}
	size := e.points(gizmoSize)
	layout := gizmoLayout{
		env:    e,
		centre: centre,
		axes:   e.Axes.of(focus).Mul(size * e.Through.PixelSize(centre)),
		toEye:  e.Through.Ray(middle).Direction.Mul(-1),
		middle: middle,
		size:   size,
	}
	switch g {
	case RotateGizmo:
		return layout.rings()
	case MoveGizmo:
		return layout.arms(layout.arrowhead)
	}
	return layout.arms(layout.knob)
}

// project takes an offset from the centre to the screen.
func (l *gizmoLayout) project(offset mgl64.Vec3) mgl64.Vec2 {
	return l.env.project(l.centre.Add(offset))
}

// across gives the two axes other than the kth.
func (l *gizmoLayout) across(k int) (u, v mgl64.Vec3) {
	return l.axes.Col((k + 1) % 3), l.axes.Col((k + 2) % 3)
}

// arms gives a handle along each axis, one in each plane, and a free one in the middle. It leaves out an axis that
// points at the eye, and a plane that is seen edge on, since those cannot be dragged.
func (l *gizmoLayout) arms(tipAt func(end mgl64.Vec2) []mgl64.Vec2) []handle {
	var handles []handle
	for k := range 3 {
		axis := l.axes.Col(k)
		if end := l.project(axis); end.Sub(l.middle).Len() > l.size/5 {
			line := []mgl64.Vec2{l.project(axis.Mul(0.2)), end}
			handles = append(handles, handle{Constraint: Constraint{Axis: k + 1}, line: line, tip: tipAt(end)})
		}
		if math.Abs(geom.Unit(axis).Dot(l.toEye)) > 0.25 {
			plane := Constraint{Axis: k + 1, Plane: true}
			handles = append(handles, handle{Constraint: plane, tip: l.square(k), faint: true})
		}
	}
	return append(handles, handle{tip: Regular(l.middle, l.env.points(knobRadius), 20, 0), faint: true})
}

func (l *gizmoLayout) arrowhead(end mgl64.Vec2) []mgl64.Vec2 {
	direction := end.Sub(l.middle)
	ahead := direction.Normalize().Mul(l.env.points(arrowLength))
	side := mgl64.Vec2{-direction[1], direction[0]}.Normalize().Mul(l.env.points(arrowHalfWidth))
	return []mgl64.Vec2{end.Add(ahead), end.Add(side), end.Sub(side)}
}

func (l *gizmoLayout) knob(end mgl64.Vec2) []mgl64.Vec2 {
	return Regular(end, l.env.points(knobRadius), 4, 0.125)
}

// square lies in the plane across the kth axis.
func (l *gizmoLayout) square(k int) []mgl64.Vec2 {
	const near, far = 0.35, 0.55
	u, v := l.across(k)
	corner := func(a, b float64) mgl64.Vec2 { return l.project(u.Mul(a).Add(v.Mul(b))) }
	return []mgl64.Vec2{corner(near, near), corner(far, near), corner(far, far), corner(near, far)}
}

// rings gives a handle about each axis, and an outer one about the line of sight.
func (l *gizmoLayout) rings() []handle {
	var handles []handle
	for k := range 3 {
		handles = append(handles, handle{Constraint: Constraint{Axis: k + 1}, line: l.frontOfRing(k)})
	}
	outer := Regular(l.middle, 1.15*l.size, 64, 0)
	return append(handles, handle{line: append(outer, outer[0])})
}

// frontOfRing is the half of the ring about the kth axis that is toward the eye, or all of it if it is seen face on.
func (l *gizmoLayout) frontOfRing(k int) (points []mgl64.Vec2) {
	const segments = 48
	u, v := l.across(k)
	x := geom.Unit(u).Dot(l.toEye)
	y := geom.Unit(v).Dot(l.toEye)
	nearest := math.Atan2(y, x)
	eachWay := math.Pi / 2
	if math.Hypot(x, y) < 0.3 {
		eachWay = math.Pi
	}
	for i := range segments + 1 {
		sin, cos := math.Sincos(nearest + eachWay*(2*float64(i)/segments-1))
		points = append(points, l.project(u.Mul(cos).Add(v.Mul(sin))))
	}
	return points
}

// distance is how far a point is from the handle, in pixels.
func (h *handle) distance(to mgl64.Vec2) float64 {
	if h.tip != nil && insideConvex(to, h.tip) {
		return 0
	}
	least := math.Inf(1)
	for i := 1; i < len(h.line); i++ {
		least = min(least, distanceToSegment(to, h.line[i-1], h.line[i]))
	}
	for i, a := range h.tip {
		least = min(least, distanceToSegment(to, a, h.tip[(i+1)%len(h.tip)]))
	}
	return least
}

func distanceToSegment(p, a, b mgl64.Vec2) float64 {
	return geom.ClosestOnSegment(p.Vec3(0), a.Vec3(0), b.Vec3(0)).Vec2().Sub(p).Len()
}

// insideConvex takes a polygon that winds either way.
func insideConvex(p mgl64.Vec2, polygon []mgl64.Vec2) bool {
	leftOf := 0
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if b.Sub(a).Vec3(0).Cross(p.Sub(a).Vec3(0))[2] > 0 {
			leftOf++
		}
	}
	return leftOf == 0 || leftOf == len(polygon)
}

// Grip returns the constraint of the handle at a point of the view.
func (g Gizmo) Grip(e *Env, at mgl64.Vec2) (c Constraint, ok bool) {
	least := e.points(handleReach)
	for _, h := range g.handles(e) {
		if distance := h.distance(at); distance < least {
			c, ok, least = h.Constraint, true, distance
		}
	}
	return c, ok
}

// Sketch draws the gizmo, with the handle under the pointer lit.
func (g Gizmo) Sketch(e *Env, s *Sketch) {
	under, hovering := g.Grip(e, e.At)
	for _, h := range g.handles(e) {
		colour := h.colour()
		width := 2.5
		opacity := uint8(255)
		if hovering && e.Pointer != nil && under == h.Constraint {
			colour.R, colour.G, colour.B = 255, 240, 120
			width = 3.5
		} else if h.faint {
			opacity = 110
		}
		if h.line != nil {
			s.line(colour, width, h.line...)
		}
		if h.tip != nil {
			s.Polygon(Faded(colour, opacity), 0, h.tip...)
			s.Polygon(colour, 1, h.tip...)
		}
	}
}
