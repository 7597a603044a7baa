package repair

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// FillHoles closes each loop of open edges that has at most some of them: a flat one with a face, and any other with
// triangles. It never gives an edge a third face.
func FillHoles(e *edit.Editor, mostEdges int) (filled int) {
	sides, beside := rewire.Openings(e, OpenEdges(e.Old))
	loops, _ := planar.Chains(sides)
	var flat []mesh.Edge
	e.SetRole("fill")
	for _, loop := range loops {
		points := e.Points(loop)
		normal := geom.Unit(geom.VectorArea(points))
		off := func(p vec) bool { return math.Abs(p.Sub(points[0]).Dot(normal)) > 1000*e.Margin() }
		switch {
		case len(loop) > mostEdges || len(loop) < 3:
			continue
		case normal != vec{} && !slices.ContainsFunc(points, off) && edit.Sound(points, normal):
			for _, side := range planar.Sides(loop) {
				flat = append(flat, mesh.EdgeOf(side[0], side[1]))
			}
		default:
			span(e, loop, beside)
		}
		filled++
	}
	if flat != nil {
		rewire.Fill(e, flat) // it has loops, so it cannot fail
	}
	return filled
}

// longestExact is the loop above which the best triangles take too long to find.
const longestExact = 120

func span(e *edit.Editor, loop []mesh.Vert, beside map[mesh.Vert]mesh.Corner) {
	if len(loop) > longestExact {
		if i, j := waist(e, loop); j > i {
			span(e, loop[i:j+1], beside)
			span(e, slices.Concat(loop[j:], loop[:i+1]), beside)
			return
		}
	} else if triangles := leastSurface(e, loop); triangles != nil {
		for _, t := range triangles {
			e.Span(t[:], beside)
		}
		return
	}
	hub := e.Offshoot(loop[0], geom.Mean(e.Points(loop)).Sub(e.At(loop[0])))
	beside[hub] = beside[loop[0]]
	for _, side := range planar.Sides(loop) {
		e.Span([]mesh.Vert{side[0], side[1], hub}, beside)
	}
}

// waist finds a chord that is short for the lengths of loop that it parts.
func waist(e *edit.Editor, loop []mesh.Vert) (from, to int) {
	n := len(loop)
	least := math.Inf(1)
	stride := 1 + n/200
	for i := 0; i < n; i += stride {
		for j := i + n/8; j < min(n, i+n-n/8); j += stride {
			if cost := e.Reach(loop[i], loop[j]).Len() / float64(min(j-i, n-j+i)); cost < least*(1-1e-6) && !e.HasEdge(mesh.EdgeOf(loop[i], loop[j])) {
				from, to, least = i, j, cost
			}
		}
	}
	return from, to
}

// leastSurface finds the triangles of least area, and a little less length, by dynamic programming (Barequet and Sharir,
// 1995). It returns nil if every way uses an edge that exists.
func leastSurface(e *edit.Editor, loop []mesh.Vert) (triangles [][3]mesh.Vert) {
	n := len(loop)
	points := e.Points(loop)
	costs, apexes := make([]float64, n*n), make([]int, n*n)
	for gap := 2; gap < n; gap++ {
		for i, j := 0, gap; j < n; i, j = i+1, j+1 {
			costs[i*n+j] = math.Inf(1)
			if gap < n-1 && e.HasEdge(mesh.EdgeOf(loop[i], loop[j])) {
				continue
			}
			chord := points[j].Sub(points[i])
			for k := i + 1; k < j; k++ {
				area := chord.Cross(points[k].Sub(points[i])).Len()
				if area <= 1e-9*chord.LenSqr() {
					area = 1000 * chord.LenSqr() // a last resort
				}
				if cost := costs[i*n+k] + costs[k*n+j] + area + 0.05*chord.LenSqr(); cost < costs[i*n+j]*(1-1e-7) {
					costs[i*n+j], apexes[i*n+j] = cost, k
				}
			}
		}
	}
	for todo := [][2]int{{0, n - 1}}; len(todo) > 0 && !math.IsInf(costs[n-1], 1); todo = todo[1:] {
		if i, j := todo[0][0], todo[0][1]; j > i+1 {
			k := apexes[i*n+j]
			triangles, todo = append(triangles, [3]mesh.Vert{loop[i], loop[k], loop[j]}), append(todo, [2]int{i, k}, [2]int{k, j})
		}
	}
	return triangles
}
