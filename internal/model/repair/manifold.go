package repair

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// NonManifoldVerts lists the non-manifold vertices: those at which fans of faces meet that share no edge there.
func (j *Job) NonManifoldVerts(m *mesh.Mesh) []mesh.Vert {
	return gather(j, m.VertLimit(), func(lo, hi int) (verts []mesh.Vert) {
		for v := mesh.Vert(lo); v < mesh.Vert(hi); v++ {
			if IsPinched(m, v) {
				verts = append(verts, v)
			}
		}
		return verts
	})
}

// usualValence is a number of faces at a vertex that is seldom passed.
const usualValence = 12

// IsPinched reports whether surfaces meet at a vertex in just that point.
func IsPinched(m *mesh.Mesh, v mesh.Vert) bool {
	link := make([][2]mesh.Vert, 0, usualValence) // for each face there, the two neighbours that it joins
	for c := range m.CornersAt(v) {
		link = append(link, [2]mesh.Vert{m.VertOf(m.Prev(c)), m.VertOf(m.Next(c))})
	}
	isOneFan := len(link) <= usualValence && chain(link)
	return !isOneFan && countComponents(link) > 1
}

// chain puts edges end to end, and reports whether that takes them all.
func chain(edges [][2]mesh.Vert) bool {
	for i := 1; i < len(edges); i++ {
		next := slices.IndexFunc(edges[i:], func(e [2]mesh.Vert) bool { return e[0] == edges[i-1][1] })
		if next < 0 {
			return false
		}
		edges[i], edges[i+next] = edges[i+next], edges[i]
	}
	return true
}

// countComponents counts the connected components of a graph.
func countComponents(edges [][2]mesh.Vert) int {
	verts := make([]mesh.Vert, 0, 2*len(edges))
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

// Split parts the faces at each non-manifold vertex and each edge with more than two.
func (j *Job) Split(e *edit.Editor) (places int) {
	verts := j.NonManifoldVerts(e.Old)
	for _, edge := range j.NonManifoldEdges(e.Old) {
		verts = append(verts, edge.A, edge.B)
	}
	if j.Err() != nil {
		return 0
	}
	verts = sorted.Set(verts)
	rewire.SplitNonManifold(e, verts)
	return len(verts)
}
