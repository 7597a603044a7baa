// Package known keeps, with a mesh, the curved shapes that tools have made its faces on.
//
// A list says nothing of which faces those are, so no edit can make it wrong. Whoever reads it takes a shape only for
// the faces that still lie on it.
package known

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// Shape is one that faces were made on. Which side of it is solid is for the faces to say.
type Shape struct {
	analytic.Shape
	Sag float64 // the most that the middle of a facet is from it
	// The faces were made within Reach of Centre.
	Centre mgl64.Vec3
	Reach  float64
}

// Near gives a shape whose faces are among some points, or up to a margin from them.
func Near(shape analytic.Shape, sag float64, points []mgl64.Vec3, margin float64) Shape {
	s := Shape{Shape: shape, Sag: sag, Centre: geom.Mean(points)}
	for _, p := range points {
		s.Reach = max(s.Reach, p.Sub(s.Centre).Len()+margin)
	}
	return s
}

// Facet gives one face of a curved surface that has no formula. Its Point and Axis are those of the face's plane, and
// its Sag is how far the corners are from that.
func Facet(corners ...mgl64.Vec3) Shape {
	plane := analytic.Shape{Point: geom.Mean(corners), Axis: geom.Unit(geom.VectorArea(corners))}
	s := Near(plane, 0, corners, 0)
	for _, p := range corners {
		s.Sag = max(s.Sag, math.Abs(p.Sub(s.Point).Dot(s.Axis)))
	}
	return s
}

// IsFacet reports a shape that Facet gave.
func (s *Shape) IsFacet() bool { return s.Kind == analytic.Free && s.Axis != mgl64.Vec3{} }

// Under is the shape under a transform that scales every length alike.
func (s Shape) Under(m *mgl64.Mat4) Shape {
	scale := m.Col(0).Vec3().Len()
	return Shape{s.Transformed(m), s.Sag * scale, geom.Point(m, s.Centre), s.Reach * scale}
}

// Sag is how far inside a circle the middle of a chord is, which spans an angle.
func Sag(radius, angle float64) float64 { return radius * (1 - math.Cos(angle/2)) }

// FewestSides is what a ring needs to stand for a circle. Fewer are meant as flats.
const FewestSides = 12

// List is shapes, the newest first. It never changes, so lists share their older parts. Nil is the empty one.
type List struct {
	earlier *List
	shapes  []Shape
	inner   *List      // of another mesh, whose faces were copied
	frame   mgl64.Mat4 // from the space of shapes and inner to that of the list
}

// With adds those of some shapes that are curved. A transform takes them into the list's space.
func (l *List) With(shapes []Shape, frame mgl64.Mat4) *List {
	var curved []Shape
	for _, s := range shapes {
		if (s.Kind.IsCurved() || s.IsFacet()) && s.isFinite() {
			curved = append(curved, s)
		}
	}
	if curved == nil {
		return l
	}
	return &List{earlier: l, shapes: curved, frame: frame}
}

func (s *Shape) isFinite() bool {
	return geom.Finite(s.Point.Add(s.Axis).Add(s.Centre).Add(mgl64.Vec3{s.Radius + s.Ring, s.Angle, s.Sag + s.Reach}))
}

// Joined adds the shapes of another list.
func (l *List) Joined(other *List, frame mgl64.Mat4) *List {
	switch {
	case other == nil:
		return l
	case frame == mgl64.Ident4() && (l == nil || l == other || l == other.earlier):
		return other
	}
	return &List{earlier: l, inner: other, frame: frame}
}

// In gives the newest shapes, up to some number, under a transform. It leaves out those that this would stretch.
func (l *List) In(transform mgl64.Mat4, most int) []Shape {
	r := reader{left: most, seen: map[placed]bool{}}
	r.read(l, transform)
	return r.shapes
}

type placed struct {
	list      *List
	transform mgl64.Mat4
}

type reader struct {
	shapes []Shape
	left   int // counts lists as well as shapes, since joins can double those at each step
	seen   map[placed]bool
}

func (r *reader) read(l *List, transform mgl64.Mat4) {
	for ; l != nil && r.left > 0 && !r.seen[placed{l, transform}]; l = l.earlier {
		r.seen[placed{l, transform}] = true
		r.left--
		whole := transform.Mul4(l.frame)
		r.read(l.inner, whole)
		if _, isSimilar := geom.UniformScale(&whole); !isSimilar {
			continue
		}
		for _, s := range l.shapes {
			r.shapes = append(r.shapes, s.Under(&whole))
		}
		r.left -= len(l.shapes)
	}
}
