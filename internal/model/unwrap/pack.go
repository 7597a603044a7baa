package unwrap

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// square turns a chart to fit the least box, lying down, with its corner at the origin, and returns the box's size.
func (c *chart) square() planar.Point {
	boxAt := func(way planar.Point) mesh.Box {
		box := mesh.EmptyBox()
		for _, p := range c.flat {
			box.Add(mgl64.Vec3{p.Dot(way), planar.Cross(way, p), 0})
		}
		return box
	}
	best := planar.Point{1, 0}
	least := math.Inf(1)
	const tries = 30
	for i := 0; i < len(c.triangles); i += 1 + len(c.triangles)/tries {
		for k, node := range c.triangles[i] {
			way := c.flat[c.triangles[i][(k+1)%3]].Sub(c.flat[node]).Normalize()
			if size := boxAt(way).Size(); size[0]*size[1] < least*(1-1e-6) {
				best, least = way, size[0]*size[1]
			}
		}
	}
	if size := boxAt(best).Size(); size[1] > size[0]*(1+1e-6) {
		best = planar.Point{-best[1], best[0]}
	}
	box := boxAt(best)
	for i, p := range c.flat {
		c.flat[i] = planar.Point{p.Dot(best), planar.Cross(best, p)}.Sub(box.Min.Vec2())
	}
	return box.Size().Vec2()
}

// pack puts the charts' boxes on shelves, tallest first, in about the least square that holds them.
func pack(charts []*chart, margin float64) {
	sizes := make([]planar.Point, len(charts))
	order := make([]int, len(charts))
	area := 0.0
	for i, c := range charts {
		sizes[i] = c.square()
		order[i] = i
		area += sizes[i][0]*sizes[i][1] + 1e-6*sizes[i].LenSqr()
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(sizes[j][1], sizes[i][1]) })
	margin = min(margin, 0.2/math.Sqrt(float64(len(charts)))) // or the gaps alone would fill it
	places := make([]planar.Point, len(charts))
	fits := func(side float64) bool {
		gap := margin * side
		pen := planar.Point{gap, gap}
		top := gap
		for _, i := range order {
			if pen[0]+sizes[i][0]+gap > side {
				pen = planar.Point{gap, top}
			}
			places[i] = pen
			top = max(top, pen[1]+sizes[i][1]+gap)
			pen[0] += sizes[i][0] + gap
			if pen[0] > side {
				return false
			}
		}
		return top <= side
	}
	side := max(math.Sqrt(area), 1e-100)
	for !fits(side) && side < math.MaxFloat32 {
		side *= 1.01
	}
	for i, c := range charts {
		for k, p := range c.flat {
			c.flat[k] = p.Add(places[i]).Mul(1 / side)
		}
	}
}
