package tool

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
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

// Command names the operation that the gizmo drags.
func (g Gizmo) Command() string { return [...]string{"", "move", "rotate", "scale"}[g] }

// Sizes in points.
const (
	gizmoSize = 84
	gripReach = 7
)

// grip is one handle: a line to be near, and a convex tip to be inside.
type grip struct {
	Constraint
	line, tip []mgl64.Vec2
	faint     bool
}

func (g Gizmo) grips(e *Env) (grips []grip) {
	focus := &e.Base.Focus
	centre := focus.Box.Centre()
	middle, ahead := e.Through.Project(centre)
	if g == NoGizmo || focus.Box.Empty() || !ahead {
		return nil
	}
	axes := e.Axes.of(focus).Mul(e.points(gizmoSize) * e.Through.PixelSize(centre))
	size := e.points(gizmoSize)
	toEye := e.Through.Ray(middle).Direction.Mul(-1)
	at := func(offset mgl64.Vec3) mgl64.Vec2 { return e.project(centre.Add(offset)) }
	for k := range 3 {
		axis, u, v := axes.Col(k), axes.Col((k+1)%3), axes.Col((k+2)%3)
		if g == RotateGizmo {
			grips = append(grips, grip{Constraint: Constraint{Axis: k + 1}, line: frontOfRing(u, v, toEye, at)})
			continue
		}
		if way := at(axis).Sub(middle); way.Len() > size/5 { // an axis that points at the eye cannot be dragged
			tip := Regular(at(axis), e.points(7), 4, 0.125)
			if g == MoveGizmo {
				ahead, side := way.Normalize().Mul(e.points(13)), mgl64.Vec2{-way[1], way[0]}.Normalize().Mul(e.points(5.5))
				tip = []mgl64.Vec2{at(axis).Add(ahead), at(axis).Add(side), at(axis).Sub(side)}
			}
			grips = append(grips, grip{Constraint: Constraint{Axis: k + 1}, line: []mgl64.Vec2{at(axis.Mul(0.2)), at(axis)}, tip: tip})
		}
		if math.Abs(geom.Unit(axis).Dot(toEye)) > 0.25 {
			corner := func(a, b float64) mgl64.Vec2 { return at(u.Mul(a).Add(v.Mul(b))) }
			grips = append(grips, grip{Constraint: Constraint{k + 1, true}, tip: []mgl64.Vec2{corner(0.35, 0.35), corner(0.55, 0.35), corner(0.55, 0.55), corner(0.35, 0.55)}, faint: true})
		}
	}
	if g == RotateGizmo {
		ring := Regular(middle, 1.15*size, 64, 0)
		return append(grips, grip{line: append(ring, ring[0])})
	}
	return append(grips, grip{tip: Regular(middle, e.points(7), 20, 0), faint: true})
}

// frontOfRing is the half of a ring that is toward the eye, or all of it if it is seen face on.
func frontOfRing(u, v, toEye mgl64.Vec3, at func(mgl64.Vec3) mgl64.Vec2) (points []mgl64.Vec2) {
	x := geom.Unit(u).Dot(toEye)
	y := geom.Unit(v).Dot(toEye)
	half := math.Pi / 2
	if math.Hypot(x, y) < 0.3 {
		half = math.Pi
	}
	for i := range 49 {
		sin, cos := math.Sincos(math.Atan2(y, x) + half*(float64(i)/24-1))
		points = append(points, at(u.Mul(cos).Add(v.Mul(sin))))
	}
	return points
}

func (g *grip) distance(to mgl64.Vec2) float64 {
	least := math.Inf(1)
	left := 0
	edge := func(a, b mgl64.Vec2) {
		least = min(least, geom.ClosestOnSegment(to.Vec3(0), a.Vec3(0), b.Vec3(0)).Vec2().Sub(to).Len())
	}
	for i := 1; i < len(g.line); i++ {
		edge(g.line[i-1], g.line[i])
	}
	for i, a := range g.tip {
		b := g.tip[(i+1)%len(g.tip)]
		edge(a, b)
		if b.Sub(a).Vec3(0).Cross(to.Sub(a).Vec3(0))[2] > 0 {
			left++
		}
	}
	if g.tip != nil && left%len(g.tip) == 0 {
		return 0
	}
	return least
}

// Grip returns the handle at a point of the view.
func (g Gizmo) Grip(e *Env, at mgl64.Vec2) (c Constraint, ok bool) {
	least := e.points(gripReach)
	for _, each := range g.grips(e) {
		if d := each.distance(at); d < least {
			c, ok, least = each.Constraint, true, d
		}
	}
	return c, ok
}

// Sketch draws the gizmo, with the handle under the pointer lit.
func (g Gizmo) Sketch(e *Env, s *Sketch) {
	under, hovering := g.Grip(e, e.At)
	for _, each := range g.grips(e) {
		colour := white
		width := 2.5
		fill := uint8(255)
		if each.Axis != 0 {
			colour = view.AxisColour[each.Axis-1]
		}
		if hovering && e.Pointer != nil && under == each.Constraint {
			colour.R, colour.G, colour.B, width = 255, 240, 120, 3.5
		} else if each.faint {
			fill = 110
		}
		if each.line != nil {
			s.line(colour, width, each.line...)
		}
		if each.tip != nil {
			s.Polygon(faded(colour, fill), 0, each.tip...)
			s.Polygon(colour, 1, each.tip...)
		}
	}
}
