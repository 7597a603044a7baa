package analytic

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
)

// Lathed is the shape that a segment sweeps about the axis of s, with which it lies in one plane. Sizes that differ by
// less than slack count as equal.
func (s *Shape) Lathed(a, b vec, slack float64) Shape {
	low, narrow, _ := s.About(a)
	high, wide, _ := s.About(b)
	if narrow > wide {
		low, high = high, low
		narrow, wide = wide, narrow
	}
	switch {
	case math.Abs(high-low) <= slack:
		return Shape{Kind: Plane, Point: a, Axis: s.Axis}
	case wide-narrow <= slack:
		return Shape{Kind: Cylinder, Point: s.OnAxis(low), Axis: s.Axis, Radius: wide}
	}
	return Shape{
		Kind:   Cone,
		Point:  s.OnAxis(high),
		Axis:   s.Axis.Mul(math.Copysign(1, high-low)),
		Radius: wide,
		Angle:  math.Atan2(wide-narrow, math.Abs(high-low)),
	}
}

// Rolled is the shape that a ball sweeps about the axis of s.
func (s *Shape) Rolled(centre vec, radius, slack float64) Shape {
	height, ring, _ := s.About(centre)
	if ring <= slack {
		return Shape{Kind: Sphere, Point: s.OnAxis(height), Axis: s.Axis, Radius: radius}
	}
	return Shape{Kind: Torus, Point: s.OnAxis(height), Axis: s.Axis, Radius: radius, Ring: ring}
}

// CommonAxis gives the one of two shapes about whose axis both turn.
func CommonAxis(a, b *Shape, within float64) (about Shape, ok bool) {
	if !a.Kind.HasAxis() {
		a, b = b, a
	}
	if a.Kind.HasAxis() {
		return *a, b.IsRoundAbout(a, within)
	}
	if a.Kind != Sphere {
		a, b = b, a
	}
	about = Shape{Kind: Cylinder, Point: a.Point, Axis: b.Axis}
	if b.Kind == Sphere {
		about.Axis = geom.Unit(b.Point.Sub(a.Point))
	}
	return about, a.Kind == Sphere && b.Kind != Free && about.Axis != vec{}
}

// Canal is the shape that a ball sweeps between two others, if that has a formula. It passes some centres, and sets off
// in a direction, which may be zero if that way is curved.
func Canal(a, b *Shape, centres []vec, heading vec, radius, slack float64) Shape {
	swept := Shape{}
	if heading != (vec{}) && a.RunsAlong(heading) && b.RunsAlong(heading) {
		swept = Shape{Kind: Cylinder, Point: centres[0], Axis: heading, Radius: radius}
	} else if about, ok := CommonAxis(a, b, slack); ok {
		swept = about.Rolled(centres[0], radius, slack)
	}
	isOff := func(centre vec) bool { return math.Abs(swept.Distance(centre)+radius) > slack }
	if swept.Kind == Free || slices.ContainsFunc(centres, isOff) {
		return Shape{}
	}
	return swept
}
