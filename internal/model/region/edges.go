package region

import (
	"maps"
	"slices"

	"github.com/scorp/scorp/mesh"
)

// floodEdges returns the sorted edges that can be reached from seeds by next.
func floodEdges(seeds []mesh.Edge, next func(mesh.Edge) []mesh.Edge) []mesh.Edge {
	seen := map[mesh.Edge]bool{}
	stack := slices.Clone(seeds)
	for len(stack) > 0 {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !seen[e] && !isDegenerate(e) {
			seen[e] = true
			stack = append(stack, next(e)...)
		}
	}
	return slices.SortedFunc(maps.Keys(seen), mesh.Edge.Compare)
}

// isDegenerate reports the edge between a vertex and itself, where a face repeats it.
func isDegenerate(e mesh.Edge) bool { return e.A == e.B }

// EdgesAt returns the sorted edges that meet at v.
func EdgesAt(m *mesh.Mesh, v mesh.Vert) (edges []mesh.Edge) {
	for c := range m.CornersAt(v) {
		edges = append(edges, m.EdgeAt(c), m.EdgeAt(m.Prev(c)))
	}
	slices.SortFunc(edges, mesh.Edge.Compare)
	return slices.DeleteFunc(slices.Compact(edges), isDegenerate)
}

// Rings returns the seeds and every edge that faces them across a run of quads.
func Rings(m *mesh.Mesh, seeds []mesh.Edge) []mesh.Edge {
	return floodEdges(seeds, func(e mesh.Edge) (opposite []mesh.Edge) {
		for c := range m.CornersAlong(e) {
			if m.FaceSize(m.FaceOf(c)) == 4 {
				opposite = append(opposite, m.EdgeAt(m.Next(m.Next(c))))
			}
		}
		return opposite
	})
}

// Loops returns the seeds and every edge that carries on from them: straight through a vertex of four edges, along an
// open border, or round a cap, which is an n-gon whose neighbours at a vertex are two quads.
func Loops(m *mesh.Mesh, seeds []mesh.Edge) []mesh.Edge {
	return floodEdges(seeds, func(e mesh.Edge) (next []mesh.Edge) {
		for _, v := range [2]mesh.Vert{e.A, e.B} {
			if candidates := continuations(m, e, v); len(candidates) == 1 {
				next = append(next, candidates[0])
			}
		}
		return next
	})
}

// continuations returns the edges by which a loop that comes along e could leave its end v.
func continuations(m *mesh.Mesh, e mesh.Edge, v mesh.Vert) []mesh.Edge {
	var inSameFace, inSameCap []mesh.Edge // the other edge at v of each face along e, and of each that is an n-gon
	for c := range m.CornersAlong(e) {
		adjacent := m.EdgeAt(m.Next(c))
		if m.VertOf(c) == v {
			adjacent = m.EdgeAt(m.Prev(c))
		}
		inSameFace = append(inSameFace, adjacent)
		if m.FaceSize(m.FaceOf(c)) > 4 {
			inSameCap = append(inSameCap, adjacent)
		}
	}
	edges := EdgesAt(m, v)
	others := slices.DeleteFunc(edges, func(other mesh.Edge) bool { return other == e })
	valence := len(others) + 1
	isOpen := len(inSameFace) == 1
	switch {
	case isOpen:
		return slices.DeleteFunc(others, func(other mesh.Edge) bool { return FacesAlong(m, other) != 1 })
	case valence == 4:
		return slices.DeleteFunc(others, func(other mesh.Edge) bool { return slices.Contains(inSameFace, other) })
	case valence == 3:
		return inSameCap
	}
	return others
}
