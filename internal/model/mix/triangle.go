package mix

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Locate finds the triangle of a polygon that a point is in, or least outside, and its barycentric coordinates there.
func Locate(points []mgl64.Vec3, triangles []geom.Triangle, p mgl64.Vec3) (in geom.Triangle, barycentric mgl64.Vec3) {
	barycentric = mgl64.Vec3{1, 0, 0}
	bestDepth := math.Inf(-1)
	for _, t := range triangles {
		a, b, c := points[t[0]], points[t[1]], points[t[2]]
		ab, ac, ap := b.Sub(a), c.Sub(a), p.Sub(a)
		n := ab.Cross(ac)
		u := ap.Cross(ac).Dot(n) / n.Dot(n)
		v := ab.Cross(ap).Dot(n) / n.Dot(n)
		if depth := min(u, v, 1-u-v); depth > bestDepth {
			bestDepth = depth
			barycentric = mgl64.Vec3{1 - u - v, u, v}
			in = t
		}
		if bestDepth >= 0 {
			break
		}
	}
	return in, barycentric
}

// lerpSteps clamps barycentric coordinates to their triangle, and turns them into two linear interpolations: from the
// first corner toward the second, and from there toward the third.
func lerpSteps(barycentric mgl64.Vec3) (toSecond, toThird float32) {
	a, b, c := max(0, barycentric[0]), max(0, barycentric[1]), max(0, barycentric[2])
	return float32(b / max(a+b, 1e-30)), float32(c / (a + b + c))
}

// CornersAt returns the data at a place in a triangle. Beyond it, UVs are extrapolated and the rest is clamped.
func CornersAt(a, b, c mesh.CornerData, barycentric mgl64.Vec3) mesh.CornerData {
	toSecond, toThird := lerpSteps(barycentric)
	data := Corners(Corners(a, b, toSecond), c, toThird)
	for k := range data.UV {
		values := mgl64.Vec3{float64(a.UV[k]), float64(b.UV[k]), float64(c.UV[k])}
		data.UV[k] = float32(barycentric.Dot(values))
	}
	return data
}

// WeightsAt returns the weights at a place in a triangle.
func WeightsAt(a, b, c mesh.Weights, barycentric mgl64.Vec3) mesh.Weights {
	toSecond, toThird := lerpSteps(barycentric)
	return Weights(Weights(a, b, toSecond), c, toThird)
}
