package collider

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// primitive is a shape that needs only a size. They are listed from the simplest on.
type primitive struct {
	shape scene.Shape
	// sized gives its half sides round some points, which lie in a box about the origin.
	sized   func(points []vec, half vec) vec
	volume  func(half vec) float64
	moments func(half vec) vec
	// A convex mesh counts as one if it fills this share of it, with every vertex on its surface.
	fill float64
	// depth is how far inside it a point is.
	depth func(p, half vec) float64
}

func greatest(points []vec, reach func(vec) float64) (most float64) {
	for _, p := range points {
		most = max(most, reach(p))
	}
	return most
}

func fromAxis(p vec) float64 { return math.Hypot(p[0], p[2]) }

var primitives = []primitive{{
	shape: scene.BoxShape, fill: 0.999, moments: boxMoments,
	sized:  func(_ []vec, half vec) vec { return half },
	volume: func(half vec) float64 { return 8 * half[0] * half[1] * half[2] },
	depth:  func(_, _ vec) float64 { return 0 },
}, {
	shape: scene.SphereShape, fill: 0.86,
	sized:   func(points []vec, _ vec) vec { return vec{1, 1, 1}.Mul(greatest(points, vec.Len)) },
	volume:  func(half vec) float64 { return 4 * math.Pi / 3 * half[0] * half[0] * half[0] },
	moments: func(half vec) vec { return half.Mul(0.4 * half[0]) },
	depth:   func(p, half vec) float64 { return half[0] - p.Len() },
}, {
	shape: scene.CylinderShape, fill: 0.97,
	sized: func(points []vec, half vec) vec {
		return vec{greatest(points, fromAxis), half[1], greatest(points, fromAxis)}
	},
	volume: func(half vec) float64 { return 2 * math.Pi * half[0] * half[0] * half[1] },
	moments: func(half vec) vec {
		return momentsOf(vec{half[0] * half[0] / 4, half[1] * half[1] / 3, half[0] * half[0] / 4})
	},
	depth: func(p, half vec) float64 { return min(half[0]-fromAxis(p), half[1]-math.Abs(p[1])) },
}}

// enclose gives the least one round s, of those along its own axes and those along its largest faces.
func (p primitive) enclose(s *solid) (best *Collider) {
	centre, _ := s.principal()
	points := make([]vec, len(s.points))
	for _, axes := range []mgl64.Mat3{mgl64.Ident3(), s.faceAxes()} {
		for range 3 { // each axis takes a turn as y
			box := mesh.EmptyBox()
			for i, point := range s.points {
				points[i] = axes.Transpose().Mul3x1(point)
				box.Add(points[i])
			}
			middle := box.Centre()
			// The box round a polygon with an odd number of sides is off its centre.
			balance := axes.Transpose().Mul3x1(centre.Col(3).Vec3())
			if p.shape == scene.CylinderShape && balance.Sub(middle).Len() < box.Size().Len()/50 {
				middle[0], middle[2] = balance[0], balance[2]
			}
			for i := range points {
				points[i] = points[i].Sub(middle)
			}
			half := p.sized(points, box.Size().Mul(0.5))
			if best == nil || p.volume(half) < 0.9999*p.volume(best.Half) {
				best = &Collider{
					Shape:   p.shape,
					Frame:   axes.Mat4().Mul4(geom.Translation(middle)),
					Half:    half,
					Inertia: p.moments(half),
				}
			}
			axes = mgl64.Mat3FromCols(axes.Col(1), axes.Col(2), axes.Col(0))
		}
	}
	return best
}

// fits reports whether the convex solid in c counts as that shape.
func (p primitive) fits(s *solid, c *Collider) bool {
	inward := geom.Inverse(&c.Frame)
	depth := func(at vec) float64 { return p.depth(geom.Point(&inward, at), c.Half) }
	fills := s.volume >= p.fill*p.volume(c.Half)
	return fills && greatest(s.points, depth) <= 0.02*c.Half[0]
}

// faceAxes has x out of the largest face, and y out of the largest at right angles to that.
func (s *solid) faceAxes() mgl64.Mat3 {
	largest := func(across vec) (area vec) {
		for f := range s.mesh.Faces() {
			if own := s.area(f); own.LenSqr() > area.LenSqr() && math.Abs(own.Dot(across)) <= 1e-4*own.Len() {
				area = own
			}
		}
		return geom.Unit(area)
	}
	x := cmp.Or(largest(vec{}), vec{1, 0, 0})
	z := geom.Unit(x.Cross(cmp.Or(largest(x), geom.Perpendicular(x))))
	return mgl64.Mat3FromCols(x, z.Cross(x), z)
}
