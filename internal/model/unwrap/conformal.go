package unwrap

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/planar"
)

// flatten is the least-squares conformal map (Lévy, Petitjean, Ray and Maillot, 2002), at the chart's own area. It
// reports false if that folds over, or shrinks some part to a speck.
func (c *chart) flatten(e *edit.Editor) bool {
	plane := e.Plane(c.faces[0])
	c.flat = plane.FlattenAll(c.points)
	if !slices.ContainsFunc(c.points, func(p mgl64.Vec3) bool { return math.Abs(p.Sub(plane.Origin).Dot(plane.Normal)) > 100*e.Margin() }) {
		return true
	}
	// A triangle keeps its angles if the sum of each corner, times the side across from it, is zero.
	sides, areas := make([][3]complex128, len(c.triangles)), make([]float64, len(c.triangles))
	for i, t := range c.triangles {
		ab, ac := c.points[t[1]].Sub(c.points[t[0]]), c.points[t[2]].Sub(c.points[t[0]])
		if areas[i] = ab.Cross(ac).Len() / 2; areas[i] > 1e-10*ab.Len()*ac.Len() {
			b, far, scale := complex(ab.Len(), 0), complex(ac.Dot(ab), 2*areas[i])/complex(ab.Len(), 0), complex(1/math.Sqrt(areas[i]), 0)
			sides[i] = [3]complex128{(far - b) * scale, -far * scale, b * scale}
		}
	}
	first := c.farthestFrom(c.farthestFrom(0))
	second := c.farthestFrom(first)
	places := make([]complex128, len(c.points))
	places[second] = 1
	c.solve(places, sides, first, second)
	flat, total, spread := make([]planar.Point, len(places)), 0.0, 0.0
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
				seen[node], order = true, append(order, node)
			}
		}
	}
	return order[len(order)-1]
}

// solve is conjugate gradients on the normal equations, scaled by their diagonal, with two nodes held.
func (c *chart) solve(x []complex128, sides [][3]complex128, held ...int32) {
	n := len(x)
	apply := func(out, v []complex128) {
		clear(out)
		for i, t := range c.triangles {
			s := &sides[i]
			miss := s[0]*v[t[0]] + s[1]*v[t[1]] + s[2]*v[t[2]]
			for k, node := range t {
				out[node] += cmplx.Conj(s[k]) * miss
			}
		}
		for _, node := range held {
			out[node] = 0
		}
	}
	square := func(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }
	diagonal := slices.Repeat([]float64{1e-30}, n)
	for i, t := range c.triangles {
		for k, node := range t {
			diagonal[node] += square(sides[i][k])
		}
	}
	slope, way, bent := make([]complex128, n), make([]complex128, n), make([]complex128, n)
	apply(slope, x)
	var first, before float64
	for round := range 200 + int(30*math.Sqrt(float64(n))) {
		now := 0.0
		for i, z := range slope {
			now += square(z) / diagonal[i]
		}
		if round == 0 {
			first, before = now, math.Inf(1)
		}
		if !(now > 1e-20*first) {
			return
		}
		for i, z := range slope {
			way[i] = way[i]*complex(now/before, 0) - z*complex(1/diagonal[i], 0)
		}
		apply(bent, way)
		curve := 0.0
		for i, z := range way {
			curve += real(cmplx.Conj(z) * bent[i])
		}
		for i := range x {
			x[i], slope[i] = x[i]+way[i]*complex(now/curve, 0), slope[i]+bent[i]*complex(now/curve, 0)
		}
		before = now
	}
}
