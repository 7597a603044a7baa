// Package planar is geometry in a plane: outlines, and the faces that they enclose.
package planar

import (
	"cmp"
	"math"
	"slices"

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

// Flatten projects p along the normal.
func (f *Frame) Flatten(p mgl64.Vec3) Point {
	p = p.Sub(f.Origin)
	return Point{p.Dot(f.U), p.Dot(f.V)}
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
	ab, ap := b.Sub(a), p.Sub(a)
	if ab != (Point{}) {
		share = mgl64.Clamp(ap.Dot(ab)/ab.Dot(ab), 0, 1)
	}
	off := ap.Sub(ab.Mul(share))
	return share, math.Sqrt(off.Dot(off))
}

// Crossing gives the shares of the way along ab and along cd at which they cross, if they do away from their ends.
func Crossing(a, b, c, d Point) (s, t float64, ok bool) {
	ab, cd, ac := b.Sub(a), d.Sub(c), c.Sub(a)
	turn := Cross(ab, cd)
	s = Cross(ac, cd) / turn
	t = Cross(ac, ab) / turn
	return s, t, s > 0 && s < 1 && t > 0 && t < 1 && turn*turn > 1e-24*ab.Dot(ab)*cd.Dot(cd)
}

// Depth is how far p is inside a polygon; negative outside.
func Depth(p Point, polygon []Point) float64 {
	nearest := math.Inf(1)
	sign := -1.0
	a := polygon[len(polygon)-1]
	for _, b := range polygon {
		if _, d := Along(p, a, b); d < nearest {
			nearest = d
		}
		if a[1] > p[1] != (b[1] > p[1]) && Cross(b.Sub(a), p.Sub(a)) > 0 == (b[1] > a[1]) {
			sign = -sign
		}
		a = b
	}
	return sign * nearest
}

func near(p, a, b Point, margin float64) bool {
	_, distance := Along(p, a, b)
	return distance <= margin
}

// Tangled reports a path that crosses itself, or comes within margin of itself.
func Tangled(path []Point, closed bool, margin float64) bool {
	n := len(path)
	order := make([]int, n-1, n)
	if closed {
		order = order[:n]
	}
	for i := range order {
		order[i] = i
	}
	left := func(i int) float64 { return min(path[i][0], path[(i+1)%n][0]) }
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(left(i), left(j)) })
	for k, i := range order {
		a, b := path[i], path[(i+1)%n]
		for _, j := range order[k+1:] {
			if left(j) > max(a[0], b[0])+margin {
				break
			}
			c, d := path[j], path[(j+1)%n]
			if min(c[1], d[1]) > max(a[1], b[1])+margin || max(c[1], d[1]) < min(a[1], b[1])-margin {
				continue
			}
			follows, leads := j == (i+1)%n, i == (j+1)%n
			_, _, cross := Crossing(a, b, c, d)
			if cross && !follows && !leads || !follows && (near(c, a, b, margin) || near(b, c, d, margin)) || !leads && (near(d, a, b, margin) || near(a, c, d, margin)) {
				return true
			}
		}
	}
	return false
}
