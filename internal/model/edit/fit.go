package edit

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// Fit returns width if that fits, and else a little less than the most that does. size is that of the shortest edge
// concerned. If not even a sliver fits, the fault is in the mesh and not in the width, which is then returned.
func Fit(width, size float64, fits func(width float64) bool) float64 {
	low := width
	for ; !fits(low); low /= 2 {
		if low <= 1e-4*min(width, size) || size == 0 {
			return width
		}
	}
	if low == width {
		return width
	}
	high := 2 * low
	for range 24 {
		if middle := (low + high) / 2; fits(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return 0.98 * low
}

// Sound reports whether points make a polygon that faces the way of a normal, and does not cross or touch itself.
func Sound(points []vec, normal vec) bool {
	frame := planar.FrameOf(points[0], normal)
	flat := frame.FlattenAll(points)
	shortest := math.Inf(1)
	for i, p := range flat {
		shortest = min(shortest, p.Sub(flat[(i+1)%len(flat)]).Len())
	}
	return planar.Area(flat) > 0 && !planar.Tangled(flat, true, 1e-6*shortest)
}

// Holds reports whether an edge, now another, still has some of its length and runs the same way.
func Holds(was, now vec) bool { return now.Dot(was) > 1e-5*was.Dot(was) }

// Sliver reports a face with no area to speak of.
func Sliver(m *mesh.Mesh, f mesh.Face) bool {
	var room [8]vec
	points := m.AppendPoints(room[:0], f)
	reach := 0.0
	for _, p := range points {
		reach = max(reach, p.Sub(points[0]).Len())
	}
	return geom.VectorArea(points).Len() <= reach*(1e-11*reach+2e-16*points[0].Len())
}
