package region

import (
	"maps"
	"slices"

	"github.com/scorp/scorp/mesh"
)

// spread returns the sorted edges that can be reached from seeds by next.
func spread(seeds []mesh.Edge, next func(mesh.Edge) []mesh.Edge) []mesh.Edge {
	seen := map[mesh.Edge]bool{}
	for todo := slices.Clone(seeds); len(todo) > 0; {
		e := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if !seen[e] && e.A != e.B {
			seen[e], todo = true, append(todo, next(e)...)
		}
	}
	return slices.SortedFunc(maps.Keys(seen), mesh.Edge.Compare)
}

// EdgesAt returns the sorted edges that meet at v.
func EdgesAt(m *mesh.Mesh, v mesh.Vert) (edges []mesh.Edge) {
	for c := range m.CornersAt(v) {
		edges = append(edges, m.EdgeAt(c), m.EdgeAt(m.Prev(c)))
	}
	slices.SortFunc(edges, mesh.Edge.Compare)
	return slices.DeleteFunc(slices.Compact(edges), func(e mesh.Edge) bool { return e.A == e.B })
}

// Rings returns the seeds and every edge that faces them across a run of quads.
func Rings(m *mesh.Mesh, seeds []mesh.Edge) []mesh.Edge {
	return spread(seeds, func(e mesh.Edge) (across []mesh.Edge) {
		for c := range m.CornersAlong(e) {
			if m.FaceSize(m.FaceOf(c)) == 4 {
				across = append(across, m.EdgeAt(m.Next(m.Next(c))))
			}
		}
		return across
	})
}

// Loops returns the seeds and every edge that carries on from them: straight through a vertex of four edges, along an
// open border, or round a cap, which is an n-gon whose neighbours at a vertex are two quads.
func Loops(m *mesh.Mesh, seeds []mesh.Edge) []mesh.Edge {
	return spread(seeds, func(e mesh.Edge) []mesh.Edge { return append(onward(m, e, e.A), onward(m, e, e.B)...) })
}

func onward(m *mesh.Mesh, e mesh.Edge, v mesh.Vert) []mesh.Edge {
	others := slices.DeleteFunc(EdgesAt(m, v), func(other mesh.Edge) bool { return other == e })
	var beside, caps []mesh.Edge // the other edges at v of the faces along e, and of those that are n-gons
	for c := range m.CornersAlong(e) {
		next := m.EdgeAt(m.Next(c))
		if m.VertOf(c) == v {
			next = m.EdgeAt(m.Prev(c))
		}
		beside = append(beside, next)
		if m.FaceSize(m.FaceOf(c)) > 4 {
			caps = append(caps, next)
		}
	}
	switch {
	case len(beside) == 1:
		others = slices.DeleteFunc(others, func(other mesh.Edge) bool { return FacesAlong(m, other) != 1 })
	case len(others) == 3:
		others = slices.DeleteFunc(others, func(other mesh.Edge) bool { return slices.Contains(beside, other) })
	case len(others) == 2:
		others = caps
	}
	if len(others) != 1 {
		return nil
	}
	return others
}
