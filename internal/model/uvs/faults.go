package uvs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// Stretch is the factor by which the worst side of a face is too long or too short for a density. It is 1 at best.
func Stretch(m *mesh.Mesh, f mesh.Face, world *mgl64.Mat4, density float64) float64 {
	worst := 1.0
	for c := range m.Corners(f) {
		side := geom.Direction(world, m.Position(m.VertOf(m.Next(c))).Sub(m.Position(m.VertOf(c))))
		if wanted := side.Len() * density; wanted > 0 {
			ratio := At(m, m.Next(c)).Sub(At(m, c)).Len() / wanted
			worst = max(worst, ratio, 1/ratio)
		}
	}
	return worst
}

// Overlapping reports the polygons that share any point of a fine grid over the unit square.
func Overlapping(polygons [][]planar.Point) []bool {
	const side = 512
	overlaps := make([]bool, len(polygons))
	owners := make([]int32, side*side) // counted from 1
	cell := func(x float64) int { return int(min(max(x*side, 0), side-1)) }
	for i, polygon := range polygons {
		box := mesh.EmptyBox()
		for _, p := range polygon {
			box.Add(p.Vec3(0))
		}
		for y := cell(box.Min[1]); y <= cell(box.Max[1]); y++ {
			for x := cell(box.Min[0]); x <= cell(box.Max[0]); x++ {
				offGrid := planar.Point{float64(x) + 1/math.E, float64(y) + 1/math.Phi} // so that no edge meets it
				if !Contains(polygon, offGrid.Mul(1.0/side)) {
					continue
				}
				if other := owners[y*side+x]; other != 0 {
					overlaps[i] = true
					overlaps[other-1] = true
				}
				owners[y*side+x] = int32(i + 1)
			}
		}
	}
	return overlaps
}

// Contains reports whether a polygon holds a point.
func Contains(polygon []planar.Point, p planar.Point) (isInside bool) {
	for i, a := range polygon {
		isInside = isInside != planar.RayCrosses(p, a, polygon[(i+1)%len(polygon)])
	}
	return isInside
}
