// Package analytic has the shapes that CAD programs build parts from: planes, cylinders, cones, spheres and tori. It
// measures from them, fits them to points, and finds where they meet.
package analytic

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

type vec = mgl64.Vec3

// Kind is a family of shapes.
type Kind uint8

// The kinds. Free is any other shape, and has no formula.
const (
	Free Kind = iota
	Plane
	Cylinder
	Cone
	Sphere
	Torus
)

var kindNames = [...]string{"free", "plane", "cylinder", "cone", "sphere", "torus"}

func (k Kind) String() string { return kindNames[k] }

// IsCurved is false for Free too.
func (k Kind) IsCurved() bool { return k > Plane }

// IsRuled reports the curved kinds that are made of straight lines.
func (k Kind) IsRuled() bool { return k == Cylinder || k == Cone }

// HasAxis reports the kinds that turn about one line.
func (k Kind) HasAxis() bool { return k.IsRuled() || k == Torus }

// Shape is an endless surface, with solid on one side of it.
type Shape struct {
	Kind    Kind
	Concave bool    // the solid is outside a curved shape, as it is round a hole
	Point   vec     // in a plane, on an axis, or at the centre of a sphere or a torus
	Axis    vec     // of length one; a plane's points out of the solid
	Radius  float64 // a cone's is at Point, and a torus's is that of its tube
	Ring    float64 // from a torus's axis to the middle of its tube
	Angle   float64 // between a cone's side and its axis, along which it widens
}

// Outward is 1 if the solid is inside a curved shape, and -1 if it is outside.
func (s *Shape) Outward() float64 {
	if s.Concave {
		return -1
	}
	return 1
}

// About gives the cylindrical coordinates of a point: its height along the axis, its distance from it, and the
// direction away from it.
func (s *Shape) About(p vec) (height, radius float64, radial vec) {
	axis := geom.Of(&s.Axis)
	offset := geom.Of(&p).Sub(geom.Of(&s.Point))
	height = offset.Dot(axis)
	across := offset.Sub(axis.Mul(height))
	radius = across.Len()
	if radius <= 1e-12*math.Abs(height) {
		return height, 0, geom.Perpendicular(s.Axis)
	}
	return height, radius, across.Mul(1 / radius).Vec()
}

// Bearing is the angle of a point about the axis, from a direction that depends on the axis alone.
func (s *Shape) Bearing(p vec) float64 {
	u := geom.Perpendicular(s.Axis)
	offset := p.Sub(s.Point)
	return math.Atan2(offset.Dot(s.Axis.Cross(u)), offset.Dot(u))
}

// PointAt is the one with some cylindrical coordinates.
func (s *Shape) PointAt(height, radius, bearing float64) vec {
	u := geom.Perpendicular(s.Axis)
	sin, cos := math.Sincos(bearing)
	return s.OnAxis(height).Add(u.Mul(radius * cos)).Add(s.Axis.Cross(u).Mul(radius * sin))
}

// OnAxis is the point of the axis at a height.
func (s *Shape) OnAxis(height float64) vec { return s.Point.Add(s.Axis.Mul(height)) }

// RadiusAt is that of a cylinder or a cone at a height.
func (s *Shape) RadiusAt(height float64) float64 { return s.Radius + height*math.Tan(s.Angle) }

// Measure gives the distance of a point from the shape, which is negative in the solid, and the normal there.
func (s *Shape) Measure(p vec) (distance float64, normal vec) {
	distance, normal = s.measureConvex(p)
	if s.Concave {
		return -distance, vec{-normal[0], -normal[1], -normal[2]}
	}
	return distance, normal
}

func (s *Shape) measureConvex(p vec) (float64, vec) {
	switch s.Kind {
	case Plane:
		return p.Sub(s.Point).Dot(s.Axis), s.Axis
	case Sphere:
		offset := p.Sub(s.Point)
		return offset.Len() - s.Radius, geom.Unit(offset)
	}
	height, radius, radial := s.About(p)
	switch s.Kind {
	case Cylinder:
		return radius - s.Radius, radial
	case Cone:
		sin, cos := math.Sincos(s.Angle)
		return (radius-s.Radius)*cos - height*sin, blend(&radial, cos, &s.Axis, -sin)
	}
	across := radius - s.Ring
	fromRing := math.Sqrt(across*across + height*height)
	if fromRing == 0 {
		return -s.Radius, radial
	}
	return fromRing - s.Radius, blend(&radial, across/fromRing, &s.Axis, height/fromRing)
}

func blend(a *vec, ofA float64, b *vec, ofB float64) vec {
	return geom.Of(a).Mul(ofA).Add(geom.Of(b).Mul(ofB)).Vec()
}

// Distance is the first result of Measure.
func (s *Shape) Distance(p vec) float64 {
	distance, _ := s.Measure(p)
	return distance
}

// Normal is the second result of Measure.
func (s *Shape) Normal(p vec) vec {
	_, normal := s.Measure(p)
	return normal
}

// Closest is the point of the shape that is nearest to p.
func (s *Shape) Closest(p vec) vec {
	distance, normal := s.Measure(p)
	return p.Sub(normal.Mul(distance))
}

// Offset is the shape that lies a distance further out of the solid.
func (s Shape) Offset(distance float64) Shape {
	if s.Kind == Plane {
		return s.Moved(s.Axis.Mul(distance))
	}
	s.Radius += s.Outward() * distance / math.Cos(s.Angle)
	return s
}

// Moved is the shape after a translation.
func (s Shape) Moved(by vec) Shape {
	s.Point = s.Point.Add(by)
	return s
}

// Transformed is the shape under a transform that scales every length alike.
func (s Shape) Transformed(m *mgl64.Mat4) Shape {
	scale := m.Col(0).Vec3().Len()
	s.Point = geom.Point(m, s.Point)
	s.Axis = geom.Unit(geom.Direction(m, s.Axis))
	s.Radius *= scale
	s.Ring *= scale
	return s
}

// parallelSine is that of the angle under which two directions count as parallel.
const parallelSine = 2e-3

// Parallel reports unit directions that run the same way or opposite ways.
func Parallel(a, b vec) bool { return a.Cross(b).Len() < parallelSine }

// IsRoundAbout reports whether turning about the axis of another shape leaves s as it is, to within a distance.
func (s *Shape) IsRoundAbout(other *Shape, within float64) bool {
	if s.Kind == Free || s.Kind != Sphere && !Parallel(s.Axis, other.Axis) {
		return false
	}
	_, offAxis, _ := other.About(s.Point)
	return s.Kind == Plane || offAxis <= within
}

// RunsAlong reports whether sliding in a unit direction leaves s as it is.
func (s *Shape) RunsAlong(direction vec) bool {
	const tight = 1e-5
	if s.Kind == Plane {
		return math.Abs(s.Axis.Dot(direction)) < tight
	}
	return s.Kind == Cylinder && s.Axis.Cross(direction).Len() < tight
}
