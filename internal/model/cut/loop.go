package cut

import (
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Loop cuts across the ring of quads of each seed, and returns the new edges. slide, from -1 to 1, moves the cuts
// toward one side. A face that ends a ring gains corners.
func Loop(e *edit.Editor, seeds []mesh.Edge, cuts int, slide float64) (made []mesh.Edge) {
	rungs, quads := findRings(e, seeds)
	for _, rung := range rungs {
		e.Worked(cuts)
		edge := mesh.EdgeOf(rung[0], rung[1])
		for k := range cuts {
			t := (float64(k+1) + slide) / float64(cuts+1)
			if rung[0] != edge.A {
				t = 1 - t
			}
			e.SplitEdge(edge, t, e.AddVertBetween(edge.A, edge.B, t))
		}
	}
	e.SetRole("piece")
	for _, f := range sorted.Set(quads) {
		rows := gridOf(e, f)
		var pieces [][]mesh.Vert
		for j := range len(rows) - 1 {
			lower, upper := rows[j], rows[j+1]
			for i := range len(upper) - 1 {
				pieces = append(pieces, []mesh.Vert{lower[i], lower[i+1], upper[i+1], upper[i]})
				if i > 0 {
					made = append(made, mesh.EdgeOf(lower[i], upper[i]))
				}
				if j > 0 {
					made = append(made, mesh.EdgeOf(lower[i], lower[i+1]))
				}
			}
		}
		e.SplitFace(f, pieces)
	}
	return made
}

// LoopFaces is how many faces Loop would make of the quads that it cuts.
func LoopFaces(e *edit.Editor, seeds []mesh.Edge, cuts int) float64 {
	_, quads := findRings(e, seeds)
	crossings := len(quads) / 2
	distinct := len(sorted.Set(quads))
	bothWays := crossings - distinct
	pieces := float64(cuts + 1)
	return float64(distinct-bothWays)*pieces + float64(bothWays)*pieces*pieces
}

// findRings returns the edges of each seed's ring, and the quads beside each of those. The edges of a ring all run the
// same way, so that the cuts slide to one side.
func findRings(e *edit.Editor, seeds []mesh.Edge) (rungs []segment, quads []mesh.Face) {
	m := e.Old
	seen := map[mesh.Edge]bool{}
	for _, seed := range seeds {
		for queue := []segment{{seed.A, seed.B}}; len(queue) > 0; queue = queue[1:] {
			from, to := queue[0][0], queue[0][1]
			edge := mesh.EdgeOf(from, to)
			if seen[edge] || from == to {
				continue
			}
			seen[edge] = true
			rungs = append(rungs, queue[0])
			for c := range m.CornersAlong(edge) {
				if m.FaceSize(m.FaceOf(c)) != 4 {
					continue
				}
				opposite := e.Ends(m.Next(m.Next(c)))
				if m.VertOf(c) == from {
					opposite = segment{opposite[1], opposite[0]}
				}
				quads = append(quads, m.FaceOf(c))
				queue = append(queue, opposite)
			}
		}
	}
	return rungs, quads
}

// gridOf returns the rows of vertices of a quad that is cut one way or both. It adds those where cuts cross.
func gridOf(e *edit.Editor, f mesh.Face) (rows [][]mesh.Vert) {
	v := e.Old.AppendVerts(nil, f)
	bottom, top := e.VertsAlong(v[0], v[1]), e.VertsAlong(v[3], v[2])
	left, right := e.VertsAlong(v[0], v[3]), e.VertsAlong(v[1], v[2])
	width := e.Vector(v[0], v[1]).Len()
	rows = append(rows, bottom)
	for j := 1; j < len(left)-1; j++ {
		row := []mesh.Vert{left[j]}
		for _, below := range bottom[1 : len(bottom)-1] {
			t := e.Vector(v[0], below).Len() / width
			row = append(row, e.AddVertBetween(left[j], right[j], t))
		}
		row = append(row, right[j])
		rows = append(rows, row)
	}
	return append(rows, top)
}
