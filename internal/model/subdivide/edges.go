package subdivide

import (
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/mesh"
)

// usedEdge has the corners from which faces run along it. Three are enough to show that it is not manifold.
type usedEdge struct {
	mesh.Edge
	uses  [3]mesh.Corner
	count int32
}

// edgeUse is a corner along an edge, packed with the edge's higher vertex so that it sorts quickly by that.
type edgeUse int64

func packUse(higher mesh.Vert, c mesh.Corner) edgeUse { return edgeUse(higher)<<32 | edgeUse(c) }
func (u edgeUse) higher() mesh.Vert                   { return mesh.Vert(u >> 32) }
func (u edgeUse) corner() mesh.Corner                 { return mesh.Corner(uint32(u)) }

// numberEdges lists the edges in order, and gives each corner the new vertex in the middle of the edge that leaves it.
// That of edge i is m.VertLimit()+i.
func numberEdges(m *mesh.Mesh) (midpoints []mesh.Vert, edges []usedEdge) {
	// Each chunk of vertices numbers its own edges from zero.
	midpoints = make([]mesh.Vert, m.CornerLimit())
	chunks := make([][]usedEdge, chunkCount(m.VertLimit()))
	parallel.Ranges(m.VertLimit(), grain, func(lo, hi int) {
		chunks[lo/grain] = edgesFrom(m, mesh.Vert(lo), mesh.Vert(hi), midpoints)
	})

	// Those numbers then move up, past the old vertices and the chunks before.
	chunkStarts := make([]mesh.Vert, len(chunks)+1)
	chunkStarts[0] = mesh.Vert(m.VertLimit())
	for i, chunk := range chunks {
		chunkStarts[i+1] = chunkStarts[i] + mesh.Vert(len(chunk))
	}
	parallel.Ranges(m.FaceLimit(), grain, func(lo, hi int) {
		for f := mesh.Face(lo); f < mesh.Face(hi); f++ {
			first := m.FirstCorner(f)
			end := first + mesh.Corner(m.FaceSize(f))
			c := end - 1
			for next := first; next < end; next++ {
				if e := mesh.EdgeOf(m.VertOf(c), m.VertOf(next)); e.A == e.B {
					midpoints[c] = e.A // a vertex repeated in a face has no edge to split
				} else {
					midpoints[c] += chunkStarts[e.A/grain]
				}
				c = next
			}
		}
	})
	return midpoints, slices.Concat(chunks...)
}

// edgesFrom lists the edges whose lower vertex is from lo up to hi, and gives each corner along one its index.
func edgesFrom(m *mesh.Mesh, lo, hi mesh.Vert, indices []mesh.Vert) []usedEdge {
	edges := make([]usedEdge, 0, 2*(hi-lo))
	var uses []edgeUse
	for v := lo; v < hi; v++ {
		uses = uses[:0]
		for c := range m.CornersAt(v) {
			if head := m.VertOf(m.Next(c)); head >= v {
				uses = append(uses, packUse(head, c))
			}
			arriving := m.Prev(c)
			if tail := m.VertOf(arriving); tail > v {
				uses = append(uses, packUse(tail, arriving))
			}
		}
		slices.Sort(uses)
		for _, use := range uses {
			if e := mesh.EdgeOf(v, use.higher()); len(edges) == 0 || edges[len(edges)-1].Edge != e {
				edges = append(edges, usedEdge{Edge: e})
			}
			last := len(edges) - 1
			if e := &edges[last]; int(e.count) < len(e.uses) {
				e.uses[e.count] = use.corner()
				e.count++
			}
			indices[use.corner()] = mesh.Vert(last)
		}
	}
	return edges
}
