// Package geom is plain geometry on points, polygons and affine transforms. It knows no mesh.
package geom

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

type vec = mgl64.Vec3

// Finite reports whether v has no NaN and no infinity. Either of those, less itself, is NaN.
func Finite(v vec) bool { return v[0]-v[0] == 0 && v[1]-v[1] == 0 && v[2]-v[2] == 0 }

// Unit returns v at length one, or zero if v is zero.
func Unit(v vec) vec {
	if length := v.Len(); length > 0 {
		return vec{v[0] / length, v[1] / length, v[2] / length}
	}
	return vec{}
}

// Lerp is the point at some share of the way from a to b.
func Lerp(a, b vec, share float64) vec { return a.Add(b.Sub(a).Mul(share)) }

// Mean is the average of points, taken about the first so that it stays accurate far from the origin.
func Mean(points []vec) vec {
	first := Of(&points[0])
	sum := XYZ{}
	for i := 1; i < len(points); i++ {
		sum = sum.Add(Of(&points[i]).Sub(first))
	}
	return first.Add(sum.Mul(1 / float64(len(points)))).Vec()
}

// VectorArea is a polygon's normal scaled by its area.
func VectorArea(polygon []vec) vec {
	var sum XYZ
	for i := 2; i < len(polygon); i++ {
		first := Of(&polygon[0])
		sum = sum.Add(Of(&polygon[i-1]).Sub(first).Cross(Of(&polygon[i]).Sub(first)))
	}
	return sum.Mul(0.5).Vec()
}

// IsFlat reports a polygon whose points are all within some distance of its plane.
func IsFlat(polygon []vec, within float64) bool {
	normal := Unit(VectorArea(polygon))
	return !slices.ContainsFunc(polygon, func(p vec) bool { return math.Abs(p.Sub(polygon[0]).Dot(normal)) > within })
}

// IsFlatAndConvex is IsFlat of a polygon that turns the same way at every corner.
func IsFlatAndConvex(polygon []vec, within float64) bool {
	normal := VectorArea(polygon)
	for i, p := range polygon {
		next := polygon[(i+1)%len(polygon)]
		afterNext := polygon[(i+2)%len(polygon)]
		if next.Sub(p).Cross(afterNext.Sub(next)).Dot(normal) <= 0 {
			return false
		}
	}
	return IsFlat(polygon, within)
}

// Perpendicular returns a unit vector at right angles to the unit vector n.
func Perpendicular(n vec) vec {
	if math.Abs(n[1]) < 0.9 {
		return Unit(vec{0, 1, 0}.Cross(n))
	}
	return Unit(n.Cross(vec{0, 0, 1}))
}

// ClosestOnSegment returns the point of the segment ab that is nearest to p.
func ClosestOnSegment(p, a, b vec) vec {
	along := b.Sub(a)
	if along == (vec{}) {
		return a
	}
	return a.Add(along.Mul(mgl64.Clamp(p.Sub(a).Dot(along)/along.Dot(along), 0, 1)))
}

// DistanceToTriangle is the distance from p to the nearest point of the triangle abc.
func DistanceToTriangle(p, a, b, c vec) float64 { return ClosestOnTriangle(p, a, b, c).Sub(p).Len() }

// ClosestOnTriangle returns the point of the triangle abc that is nearest to p.
func ClosestOnTriangle(p, a, b, c vec) vec {
	n := Unit(b.Sub(a).Cross(c.Sub(a)))
	leftOf := func(from, to vec) bool { return to.Sub(from).Cross(p.Sub(from)).Dot(n) > 0 }
	if leftOf(a, b) && leftOf(b, c) && leftOf(c, a) {
		return p.Sub(n.Mul(p.Sub(a).Dot(n)))
	}
	best := ClosestOnSegment(p, a, b)
	for _, other := range [2]vec{ClosestOnSegment(p, b, c), ClosestOnSegment(p, c, a)} {
		if other.Sub(p).LenSqr() < best.Sub(p).LenSqr() {
			best = other
		}
	}
	return best
}

// Scatter visits points all over a triangle, about one for each square of some side, and at least one.
func Scatter(t [3]vec, side float64, visit func(vec)) {
	steps := 1 + int(math.Sqrt(VectorArea(t[:]).Len())/side)
	for i := range steps {
		for j := range steps - i {
			p := t[0].Add(t[1].Sub(t[0]).Mul((float64(i) + 1.0/3) / float64(steps)))
			visit(p.Add(t[2].Sub(t[0]).Mul((float64(j) + 1.0/3) / float64(steps))))
		}
	}
}

// SinCos takes degrees, and is exact at multiples of 90.
func SinCos(degrees float64) (sin, cos float64) {
	sin, cos = math.Sincos(mgl64.DegToRad(math.Mod(degrees, 360)))
	if math.Mod(degrees, 90) == 0 {
		return math.Round(sin) + 0, math.Round(cos) + 0 // adding zero turns -0 into 0
	}
	return sin, cos
}

// Mitre is the shortest move that goes a length of one along each of two unit directions.
func Mitre(a, b vec) vec { return a.Add(b).Mul(1 / max(1+a.Dot(b), 1e-6)) }

// FitNormal is that of the plane that fits some points best, with either sign, or zero if no one plane does.
func FitNormal(points []vec) vec {
	mean := Mean(points)
	var covariance mgl64.Mat3
	for _, p := range points {
		covariance = covariance.Add(p.Sub(mean).OuterProd3(p.Sub(mean)))
	}
	return LeastEigenvector(covariance)
}

// LeastEigenvector is that of a symmetric matrix with no negative eigenvalue. It is zero if the two least tie.
func LeastEigenvector(m mgl64.Mat3) vec {
	// It is the greatest of the adjugate.
	x, y, z := m.Mul(1 / m.Trace()).Cols()
	power := mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y))
	if trace := power.Trace(); trace <= 1e-14 || math.IsNaN(trace) {
		return vec{}
	}

	// Repeated squaring leaves only that eigenvector in the columns.
	for range 20 {
		power = power.Mul(1 / power.Trace())
		power = power.Mul3(power)
	}
	if power.Trace() < 0.99 {
		return vec{} // two eigenvalues tie
	}
	x, y, z = power.Cols()
	byLength := func(a, b vec) int { return cmp.Compare(a.Len(), b.Len()) }
	return Unit(slices.MaxFunc([]vec{x, y, z}, byLength))
}

// Singles rounds v to single precision.
func Singles(v vec) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

// Doubles is the inverse of Singles.
func Doubles(v [3]float32) vec { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }
