package edit

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// ClampWidth returns width if that fits, and else a little less than the most that does. shortestEdge is the length of
// the shortest edge concerned. If not even a sliver fits, the fault is in the mesh and not in the width, which is then
// returned.
func ClampWidth(width, shortestEdge float64, fits func(width float64) bool) float64 {
	const (
		sliver     = 1e-4 // as a fraction of the width or the edge
		bisections = 24
		backOff    = 0.98 // leaves the edge that set the limit some length
	)
	low := width
	for !fits(low) {
		if low <= sliver*min(width, shortestEdge) || shortestEdge == 0 {
			return width
		}
		low /= 2
	}
	if low == width {
		return width
	}
	high := 2 * low
	for range bisections {
		if middle := (low + high) / 2; fits(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return backOff * low
}

// IsSimplePolygon reports whether points make a simple polygon, one that neither crosses nor touches itself, that runs
// counter-clockwise about a normal.
func IsSimplePolygon(points []vec, normal vec) bool {
	const touching = 1e-6 // as a fraction of the shortest side
	frame := planar.FrameOf(points[0], normal)
	flat := frame.FlattenAll(points)
	shortest := math.Inf(1)
	for i, p := range flat {
		next := flat[(i+1)%len(flat)]
		shortest = min(shortest, p.Sub(next).Len())
	}
	return planar.Area(flat) > 0 && !planar.SelfIntersects(flat, true, touching*shortest)
}

// KeepsDirection reports whether an edge whose ends have moved still has some length and runs the same way.
func KeepsDirection(before, after vec) bool {
	const leastLeft = 1e-5 // as a fraction of its length before
	return after.Dot(before) > leastLeft*before.Dot(before)
}

// IsSliver reports a face with no area to speak of.
func IsSliver(m *mesh.Mesh, f mesh.Face) bool {
	const (
		leastAspect = 1e-11
		rounding    = 2e-16 // of a coordinate, relative to its size
	)
	var buffer [8]vec
	points := m.AppendPoints(buffer[:0], f)
	length := 0.0
	for _, p := range points {
		length = max(length, p.Sub(points[0]).Len())
	}
	leastWidth := leastAspect*length + rounding*points[0].Len()
	return geom.VectorArea(points).Len() <= length*leastWidth
}
