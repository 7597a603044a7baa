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

// Sag is how far, at most, the triangles of Fill are from their sphere.
func Sag(radius, step float64) float64 { return radius * (1 - math.Cos(step)) }

// Segments is how many steps an angle takes. Rounding in the angle adds none.
func Segments(angle, step float64) int { return max(1, int(math.Ceil(angle/step-1e-3))) }

// Angle is that between two vectors.
func Angle(a, b vec) float64 { return math.Atan2(a.Cross(b).Len(), a.Dot(b)) }

// Between turns evenly from one vector to another, by the shorter way, while its length changes evenly too.
func Between(a, b vec, share float64) vec {
	angle := Angle(a, b)
	if math.Sin(angle) < 1e-9 {
		return geom.Lerp(a, b, share)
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
	outer := make([]int, len(loop))
	for i := range loop {
		outer[i] = i
	}
	for ring := 1; ring < rings; ring++ {
		var inner []int
		count := max(3, int(math.Ceil(float64(len(loop))*shrinkage(widest, ring, rings))))
		for k := range count {
			place, share := math.Modf(float64(k*len(loop)) / float64(count))
			rim := Between(loop[int(place)], loop[(int(place)+1)%len(loop)], share)
			inner = append(inner, len(points))
			points = append(points, Between(rim, pole, float64(ring)/float64(rings)))
		}
		triangles = append(triangles, zip(outer, inner)...)
		outer = inner
	}
	for i, point := range outer {
		triangles = append(triangles, [3]int{point, outer[(i+1)%len(outer)], len(points)})
	}
	return append(points, pole), triangles
}

// shrinkage is the length of an inner ring against that of the outermost, which is an angle from the pole.
func shrinkage(angle float64, ring, rings int) float64 {
	const spare = 1.037 // and so that no count comes out as a whole number, for rounding to decide
	return min(1, spare*math.Sin(angle*float64(rings-ring)/float64(rings))/math.Sin(min(angle, math.Pi/2)))
}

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

// zip joins two rings that start level with each other.
func zip(outer, inner []int) (triangles [][3]int) {
	m, n := len(outer), len(inner)
	for i, j := 0, 0; i < m || j < n; {
		if j == n || i < m && (2*i+1)*n <= (2*j+1)*m {
			triangles = append(triangles, [3]int{outer[i], outer[(i+1)%m], inner[j%n]})
			i++
		} else {
			triangles = append(triangles, [3]int{outer[i%m], inner[(j+1)%n], inner[j]})
			j++
		}
	}
	return triangles
}
