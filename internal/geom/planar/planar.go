// Package planar is geometry in a plane: outlines, and the faces that they enclose.
package planar

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Point is a point of a plane.
type Point = mgl64.Vec2

// Frame is a plane with axes, right-handed about its normal.
type Frame struct{ Origin, U, V, Normal mgl64.Vec3 }

// FrameOf takes a unit normal.
func FrameOf(origin, normal mgl64.Vec3) Frame {
	u := geom.Perpendicular(normal)
	return Frame{origin, u, normal.Cross(u), normal}
}

// Upright is the frame of a plane at some height along its unit normal. Its origin is the foot of the world's. V is as
// near to up as it can be, and in a level plane U is x.
func Upright(normal mgl64.Vec3, height float64) Frame {
	u := geom.Unit(mgl64.Vec3{0, 1, 0}.Cross(normal))
	if math.Abs(normal[1]) > 1-1e-9 {
		u = geom.Unit(mgl64.Vec3{1, 0, 0}.Sub(normal.Mul(normal[0])))
	}
	return Frame{normal.Mul(height), u, normal.Cross(u), normal}
}

// Matrix takes x and y to the plane, and z to its normal.
func (f Frame) Matrix() mgl64.Mat4 {
	return geom.Translation(f.Origin).Mul4(mgl64.Mat3FromCols(f.U, f.V, f.Normal).Mat4())
}

// Flatten projects p along the normal.
func (f *Frame) Flatten(p mgl64.Vec3) Point {
	offset := geom.Of(&p).Sub(geom.Of(&f.Origin))
	return Point{offset.Dot(geom.Of(&f.U)), offset.Dot(geom.Of(&f.V))}
}

// FlattenAll is Flatten for each point.
func (f *Frame) FlattenAll(points []mgl64.Vec3) []Point {
	flat := make([]Point, len(points))
	for i, p := range points {
		flat[i] = f.Flatten(p)
	}
	return flat
}

// Lift is the inverse of Flatten, in the plane.
func (f *Frame) Lift(p Point) mgl64.Vec3 { return f.Origin.Add(f.U.Mul(p[0]).Add(f.V.Mul(p[1]))) }

// Cross is positive if b turns left from a.
func Cross(a, b Point) float64 { return float64(a[0]*b[1]) - float64(a[1]*b[0]) }

// Area is negative for a clockwise polygon.
func Area(polygon []Point) (area float64) {
	for i := 2; i < len(polygon); i++ {
		area += Cross(polygon[i-1].Sub(polygon[0]), polygon[i].Sub(polygon[0]))
	}
	return area / 2
}

// Along is the share of the way from a to b at which the segment is nearest to p, and the distance there.
func Along(p, a, b Point) (share, distance float64) {
	ab, ap := between(a, b), between(a, p)
	if along, whole := ap.dot(ab), ab.dot(ab); along > 0 {
		share = min(along/whole, 1)
	}
	off := xy{ap.x - ab.x*share, ap.y - ab.y*share}
	return share, math.Sqrt(off.dot(off))
}

// xy is a vector for hot loops, as geom.XYZ is.
type xy struct{ x, y float64 }

func between(from, to Point) xy { return xy{to[0] - from[0], to[1] - from[1]} }

func (a xy) dot(b xy) float64 { return a.x*b.x + a.y*b.y }

func (a xy) cross(b xy) float64 { return float64(a.x*b.y) - float64(a.y*b.x) }

// Crossing gives the shares of the way along ab and along cd at which they cross, if they do away from their ends.
func Crossing(a, b, c, d Point) (s, t float64, ok bool) {
	const parallelSineSquared = 1e-24
	ab, cd, ac := between(a, b), between(c, d), between(a, c)
	determinant := ab.cross(cd)
	s = ac.cross(cd) / determinant
	t = ac.cross(ab) / determinant
	within := s > 0 && s < 1 && t > 0 && t < 1
	return s, t, within && determinant*determinant > parallelSineSquared*ab.dot(ab)*cd.dot(cd)
}

// SignedDistance is how far p is inside a polygon, by the even-odd rule; negative outside.
func SignedDistance(p Point, polygon []Point) float64 {
	nearest := math.Inf(1)
	inside := false
	a := polygon[len(polygon)-1]
	for _, b := range polygon {
		if _, distance := Along(p, a, b); distance < nearest {
			nearest = distance
		}
		if RayCrosses(p, a, b) {
			inside = !inside
		}
		a = b
	}
	if inside {
		return nearest
	}
	return -nearest
}

// RayCrosses reports whether the ray from p along x crosses the segment ab.
func RayCrosses(p, a, b Point) bool {
	aAbove := a[1] > p[1]
	bAbove := b[1] > p[1]
	if aAbove == bAbove {
		return false
	}
	onLeft := between(a, b).cross(between(a, p)) > 0
	return onLeft == bAbove
}

// Near reports whether p is within a margin of the segment ab.
func Near(p, a, b Point, margin float64) bool {
	_, distance := Along(p, a, b)
	return distance <= margin
}
