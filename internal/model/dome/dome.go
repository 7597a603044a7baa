// Package dome divides arcs and patches of a sphere finely enough for a tolerance.
package dome

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

type vec = mgl64.Vec3

// Step is the angle of a chord that strays from a circle by the tolerance, and no more than 30 degrees.
func Step(radius, tolerance float64) float64 {
	const widest, finest = math.Pi / 6, math.Pi / 180
	return max(finest, min(widest, 2*math.Acos(max(0, 1-tolerance/radius))))
}

// Segments is how many steps an angle takes. Rounding in the angle adds none.
func Segments(angle, step float64) int { return max(1, int(math.Ceil(angle/step-1e-3))) }

// Angle is that between two vectors.
func Angle(a, b vec) float64 { return math.Atan2(a.Cross(b).Len(), a.Dot(b)) }

// Between turns evenly from one vector to another, by the shorter way, while its length changes evenly too.
func Between(a, b vec, share float64) vec {
	angle := Angle(a, b)
	if math.Sin(angle) < 1e-9 {
		return a.Add(b.Sub(a).Mul(share))
	}
	direction := geom.Unit(a).Mul(math.Sin((1 - share) * angle)).Add(geom.Unit(b).Mul(math.Sin(share * angle)))
	return geom.Unit(direction).Mul((1-share)*a.Len() + share*b.Len())
}

// Fill covers a loop of vectors from the centre of a sphere with triangles that run its way. Their corners are indices
// into points, which starts with the loop. No side spans much more than a step.
func Fill(loop []vec, step float64) (points []vec, triangles [][3]int) {
	pole := poleOf(loop)
	widest := 0.0
	for _, p := range loop {
		widest = max(widest, Angle(p, pole))
	}
	const ringGap = 0.8 // in steps: the height of an even triangle
	rings := Segments(widest, ringGap*step)

	points = append(points, loop...)
	outer := make([]mark, len(loop))
	for i := range loop {
		outer[i] = mark{point: i, place: i}
	}
	for ring := 1; ring < rings; ring++ {
		var inner []mark
		stride := rings / (rings - ring) // an inner ring is shorter, and needs fewer points
		for i := 0; i < len(loop); i += min(stride, len(loop)/3) {
			inner = append(inner, mark{point: len(points), place: i})
			points = append(points, Between(loop[i], pole, float64(ring)/float64(rings)))
		}
		triangles = append(triangles, zip(outer, inner, len(loop))...)
		outer = inner
	}
	for i, m := range outer {
		triangles = append(triangles, [3]int{m.point, outer[(i+1)%len(outer)].point, len(points)})
	}
	return append(points, pole), triangles
}

// mark is a point of a ring, and the place in the loop that it is level with.
type mark struct{ point, place int }

// poleOf is the middle of a loop, in which each side counts by its length.
func poleOf(loop []vec) vec {
	var sum vec
	radius := 0.0
	for i, p := range loop {
		next := loop[(i+1)%len(loop)]
		sum = sum.Add(p.Add(next).Mul(next.Sub(p).Len()))
		radius += p.Len() / float64(len(loop))
	}
	return geom.Unit(sum).Mul(radius)
}

// zip joins two rings that both start at place zero.
func zip(outer, inner []mark, places int) (triangles [][3]int) {
	ahead := func(ring []mark, i int) mark {
		return mark{point: ring[i%len(ring)].point, place: ring[i%len(ring)].place + i/len(ring)*places}
	}
	i, j := 0, 0
	for i < len(outer) || j < len(inner) {
		a, b := ahead(outer, i), ahead(inner, j)
		nextA, nextB := ahead(outer, i+1), ahead(inner, j+1)
		if j == len(inner) || i < len(outer) && a.place+nextA.place <= b.place+nextB.place {
			triangles = append(triangles, [3]int{a.point, nextA.point, b.point})
			i++
		} else {
			triangles = append(triangles, [3]int{a.point, nextB.point, b.point})
			j++
		}
	}
	return triangles
}
