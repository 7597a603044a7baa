package repair

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// longestExact is the loop above which the best triangles take too long to find.
const longestExact = 120

// fillWithTriangles takes, for each vertex, a corner there from which new faces take their attributes.
func (j *Job) fillWithTriangles(e *edit.Editor, loop []mesh.Vert, beside map[mesh.Vert]mesh.Corner) {
	if j.Err() != nil {
		return
	}
	if len(loop) > longestExact {
		from, to, ok := splittingChord(e, loop)
		if !ok {
			fillWithFan(e, loop, beside)
			return
		}
		j.fillWithTriangles(e, loop[from:to+1], beside)
		j.fillWithTriangles(e, slices.Concat(loop[to:], loop[:from+1]), beside)
		return
	}
	triangles := leastAreaTriangles(e, loop)
	if triangles == nil {
		fillWithFan(e, loop, beside)
		return
	}
	for _, t := range triangles {
		e.FillLoop(t[:], beside)
	}
}

// fillWithFan adds a vertex in the middle, and so needs no chord.
func fillWithFan(e *edit.Editor, loop []mesh.Vert, beside map[mesh.Vert]mesh.Corner) {
	centre := e.AddVertAtOffset(loop[0], geom.Mean(e.Points(loop)).Sub(e.At(loop[0])))
	beside[centre] = beside[loop[0]]
	for _, side := range planar.Sides(loop) {
		e.FillLoop([]mesh.Vert{side[0], side[1], centre}, beside)
	}
}

// splittingChord finds a chord that is no edge yet, and is short for the lengths of loop that it parts.
func splittingChord(e *edit.Editor, loop []mesh.Vert) (from, to int, ok bool) {
	const samples = 200
	n := len(loop)
	stride := 1 + n/samples
	shortestArc := n / 8
	least := math.Inf(1)
	for i := 0; i < n; i += stride {
		for j := i + shortestArc; j < min(n, i+n-shortestArc); j += stride {
			arc := min(j-i, n-j+i)
			cost := e.Vector(loop[i], loop[j]).Len() / float64(arc)
			better := cost < least*(1-1e-6) // by more than rounding
			if better && !e.HasEdge(mesh.EdgeOf(loop[i], loop[j])) {
				from, to = i, j
				least = cost
			}
		}
	}
	return from, to, to > from
}

// What a triangle costs beside twice its area, in squares of the chord that it stands on.
const (
	chordCost  = 0.05 // so that of equal areas, short edges win
	sliverCost = 1000 // so that a triangle with no area is a last resort
)

// leastAreaTriangles finds the triangles of least area, and a little less length, by dynamic programming (Barequet and
// Sharir, 1995). It returns nil if every way uses an edge that exists.
func leastAreaTriangles(e *edit.Editor, loop []mesh.Vert) (triangles [][3]mesh.Vert) {
	n := len(loop)
	points := e.Points(loop)

	// At i*n+j are the least cost of filling loop[i:j+1], and the apex of the triangle on the chord from i to j.
	costs := make([]float64, n*n)
	apexes := make([]int, n*n)
	for gap := 2; gap < n; gap++ {
		for i := range n - gap {
			j := i + gap
			costs[i*n+j] = math.Inf(1)
			if gap < n-1 && e.HasEdge(mesh.EdgeOf(loop[i], loop[j])) {
				continue
			}
			chord := points[j].Sub(points[i])
			for k := i + 1; k < j; k++ {
				area := chord.Cross(points[k].Sub(points[i])).Len()
				if area <= 1e-9*chord.LenSqr() {
					area = sliverCost * chord.LenSqr()
				}
				cost := costs[i*n+k] + costs[k*n+j] + area + chordCost*chord.LenSqr()
				if cost < costs[i*n+j]*(1-1e-7) { // by more than rounding
					costs[i*n+j] = cost
					apexes[i*n+j] = k
				}
			}
		}
	}
	if whole := costs[n-1]; math.IsInf(whole, 1) {
		return nil
	}

	// Read the triangles back, from the edge that closes the loop.
	chords := [][2]int{{0, n - 1}}
	for len(chords) > 0 {
		i, j := chords[0][0], chords[0][1]
		chords = chords[1:]
		if j > i+1 {
			k := apexes[i*n+j]
			triangles = append(triangles, [3]mesh.Vert{loop[i], loop[k], loop[j]})
			chords = append(chords, [2]int{i, k}, [2]int{k, j})
		}
	}
	return triangles
}
