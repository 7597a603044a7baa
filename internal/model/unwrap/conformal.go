package unwrap

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
)

// flatten is the least-squares conformal map (Lévy, Petitjean, Ray and Maillot, 2002), at the chart's own area. It
// reports false if that folds over, or shrinks some part to a speck.
func (c *chart) flatten(e *edit.Editor, stopped func() bool) bool {
	plane := e.Plane(c.faces[0])
	c.flat = plane.FlattenAll(c.points)
	if !slices.ContainsFunc(c.points, func(p mgl64.Vec3) bool { return math.Abs(p.Sub(plane.Origin).Dot(plane.Normal)) > 100*e.Margin() }) {
		return true
	}
	// A triangle keeps its angles if the sum of each corner, times the side across from it, is zero.
	sides, areas := make([][3]complex128, len(c.triangles)), make([]float64, len(c.triangles))
	for i, t := range c.triangles {
		ab, ac := c.points[t[1]].Sub(c.points[t[0]]), c.points[t[2]].Sub(c.points[t[0]])
		areas[i] = ab.Cross(ac).Len() / 2
		if areas[i] > 1e-10*ab.Len()*ac.Len() {
			b := complex(ab.Len(), 0)
			far := complex(ac.Dot(ab), 2*areas[i]) / complex(ab.Len(), 0)
			scale := complex(1/math.Sqrt(areas[i]), 0)
			sides[i] = [3]complex128{(far - b) * scale, -far * scale, b * scale}
		}
	}
	first := c.farthestFrom(c.farthestFrom(0))
	places := c.solve(sides, first, c.farthestFrom(first), stopped)
	flat := make([]planar.Point, len(places))
	total := 0.0
	spread := 0.0
	for i, z := range places {
		flat[i] = planar.Point{real(z), imag(z)}
	}
	area := func(t [3]int32) float64 { return planar.Area([]planar.Point{flat[t[0]], flat[t[1]], flat[t[2]]}) }
	for i, t := range c.triangles {
		total, spread = total+areas[i], spread+area(t)
	}
	for i, t := range c.triangles {
		if sides[i] != [3]complex128{} && !(area(t)*total > areas[i]*spread/50 && spread > 0) {
			return false
		}
	}
	for i := range flat {
		c.flat[i] = flat[i].Mul(math.Sqrt(total / spread))
	}
	return true
}

// farthestFrom counts along edges, since two nodes that are near in space can be on the two sides of a cut.
func (c *chart) farthestFrom(start int32) int32 {
	beside, seen := make([][]int32, len(c.points)), make([]bool, len(c.points))
	for _, t := range c.triangles {
		for k, node := range t {
			beside[node] = append(beside[node], t[(k+1)%3], t[(k+2)%3])
		}
	}
	order := []int32{start}
	seen[start] = true
	for i := 0; i < len(order); i++ {
		for _, node := range beside[order[i]] {
			if !seen[node] {
				seen[node] = true
				order = append(order, node)
			}
		}
	}
	return order[len(order)-1]
}

// solve puts one node at 0 and another at 1, and the rest where the triangles miss their angles the least.
func (c *chart) solve(sides [][3]complex128, atZero, atOne int32, stopped func() bool) []complex128 {
	rows, known := make([][]term, len(c.points)), make([]complex128, len(c.points))
	for i, t := range c.triangles {
		for j, row := range t {
			for k, column := range t {
				switch x := cmplx.Conj(sides[i][j]) * sides[i][k]; {
				case row == atZero || row == atOne || column == atZero:
				case column == atOne:
					known[row] -= x
				default:
					rows[row] = addTerm(rows[row], column, x)
				}
			}
		}
	}
	rows[atZero], rows[atOne], known[atOne] = []term{{atZero, 1}}, []term{{atOne, 1}}, 1
	return solve(rows, known, dissect(rows, c.points), stopped)
}
