package cut

import (
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Loop cuts across the ring of quads of each seed, and returns the new edges. slide, from -1 to 1, moves the cuts
// toward one side. A face that ends a ring gains corners.
func Loop(e *edit.Editor, seeds []mesh.Edge, cuts int, slide float64) (made []mesh.Edge) {
	m := e.Old
	seen := map[mesh.Edge]bool{}
	var quads []mesh.Face
	for _, seed := range seeds {
		for todo := []pair{{seed.A, seed.B}}; len(todo) > 0; todo = todo[1:] {
			from := todo[0][0]
			edge := mesh.EdgeOf(todo[0][0], todo[0][1])
			if seen[edge] || edge.A == edge.B {
				continue
			}
			seen[edge] = true
			for k := range cuts {
				t := (float64(k+1) + slide) / float64(cuts+1)
				if from != edge.A {
					t = 1 - t
				}
				e.Split(edge, t, e.Between(edge.A, edge.B, t))
			}
			for c := range m.CornersAlong(edge) {
				if m.FaceSize(m.FaceOf(c)) == 4 {
					across := e.Ends(m.Next(m.Next(c)))
					if m.VertOf(c) == from {
						across = pair{across[1], across[0]}
					}
					quads, todo = append(quads, m.FaceOf(c)), append(todo, across)
				}
			}
		}
	}
	e.SetRole("piece")
	for _, f := range sorted.Set(quads) {
		rows := gridOf(e, f)
		var pieces [][]mesh.Vert
		for j, row := range rows[1:] {
			for i := range row[1:] {
				pieces = append(pieces, []mesh.Vert{rows[j][i], rows[j][i+1], row[i+1], row[i]})
				if i > 0 {
					made = append(made, mesh.EdgeOf(rows[j][i], row[i]))
				}
				if j > 0 {
					made = append(made, mesh.EdgeOf(rows[j][i], rows[j][i+1]))
				}
			}
		}
		e.Replace(f, e.Dress(f, pieces))
	}
	return made
}

// gridOf returns the rows of vertices of a quad that is cut one way or both.
func gridOf(e *edit.Editor, f mesh.Face) (rows [][]mesh.Vert) {
	v := e.Old.AppendVerts(nil, f)
	bottom, left, right := e.Chain(v[0], v[1]), e.Chain(v[0], v[3]), e.Chain(v[1], v[2])
	rows = append(rows, bottom)
	for j := 1; j < len(left)-1; j++ {
		row := []mesh.Vert{left[j]}
		for _, below := range bottom[1 : len(bottom)-1] {
			row = append(row, e.Between(left[j], right[j], e.Reach(v[0], below).Len()/e.Reach(v[0], v[1]).Len()))
		}
		rows = append(rows, append(row, right[j]))
	}
	return append(rows, e.Chain(v[3], v[2]))
}
