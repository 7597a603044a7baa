package repair

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// EdgesWhere lists, in order, the edges for which a test of how many faces run each way along them holds.
func EdgesWhere(m *mesh.Mesh, holds func(forward, backward int) bool) (edges []mesh.Edge) {
	for f := range m.Faces() {
		for c := range m.Corners(f) {
			edge := m.EdgeAt(c)
			lowest := c // each edge is listed from its lowest corner alone
			forward, backward := 0, 0
			for along := range m.CornersAlong(edge) {
				if m.VertOf(along) == edge.A {
					forward++
				} else {
					backward++
				}
				lowest = min(lowest, along)
			}
			if c == lowest && edge.A != edge.B && holds(forward, backward) {
				edges = append(edges, edge)
			}
		}
	}
	slices.SortFunc(edges, mesh.Edge.Compare)
	return edges
}

// OpenEdges lists those with one face.
func OpenEdges(m *mesh.Mesh) []mesh.Edge {
	if m.Counts().BoundaryEdges == 0 {
		return nil
	}
	return EdgesWhere(m, func(forward, backward int) bool { return forward+backward == 1 })
}

// NonManifoldVerts lists the non-manifold vertices: those at which fans of faces meet that share no edge there.
func NonManifoldVerts(m *mesh.Mesh) (verts []mesh.Vert) {
	var link [][2]mesh.Vert // of a vertex: for each face there, the two neighbours that it joins
	for v := range m.Verts() {
		link = link[:0]
		for c := range m.CornersAt(v) {
			link = append(link, [2]mesh.Vert{m.VertOf(m.Prev(c)), m.VertOf(m.Next(c))})
		}
		if countComponents(link) > 1 {
			verts = append(verts, v)
		}
	}
	return verts
}

// countComponents counts the connected components of a graph.
func countComponents(edges [][2]mesh.Vert) int {
	var verts []mesh.Vert
	for _, edge := range edges {
		verts = append(verts, edge[0], edge[1])
	}
	verts = sorted.Set(verts)
	sets := geom.NewSets(len(verts))
	components := len(verts)
	for _, edge := range edges {
		a, _ := slices.BinarySearch(verts, edge[0])
		b, _ := slices.BinarySearch(verts, edge[1])
		components -= sets.Join(int32(a), int32(b))
	}
	return components
}

// Split parts the faces at each non-manifold vertex and each edge with more than two. With flipped, it also parts two
// that disagree on which side is out.
func Split(e *edit.Editor, flipped bool) (places int) {
	mustSplit := func(forward, backward int) bool {
		return forward+backward > 2 || (flipped && max(forward, backward) == 2)
	}
	verts := NonManifoldVerts(e.Old)
	counts := e.Old.Counts()
	if counts.NonManifoldEdges > 0 || (flipped && counts.FlippedEdges > 0) {
		for _, edge := range EdgesWhere(e.Old, mustSplit) {
			verts = append(verts, edge.A, edge.B)
		}
	}
	verts = sorted.Set(verts)
	rewire.SplitNonManifold(e, verts)
	return len(verts)
}
