package kit

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// ElementMode is the mode in which to go on from the selection: a mark counts as selected faces.
func ElementMode(c *ops.Context) scene.Mode {
	if mode := c.Selection().Mode(); mode != scene.ObjectMode {
		return mode
	}
	return scene.FaceMode
}

// PartsOf returns some faces with all of their edges and vertices, or as many of those as a mode uses.
func PartsOf(m *mesh.Mesh, mode scene.Mode, faces []mesh.Face) scene.Part {
	p := scene.Part{Faces: faces}
	switch mode {
	case scene.VertexMode:
		p.Verts = p.Vertices(m)
	case scene.EdgeMode:
		for _, f := range faces {
			for c := range m.Corners(f) {
				if e := m.EdgeAt(c); e.A != e.B {
					p.Edges = append(p.Edges, e)
				}
			}
		}
	}
	return scene.Select(mode, p).Parts()[0] // sorted, and with no repeats
}

// EdgesAmong returns the edges that join two of some vertices, which are sorted.
func EdgesAmong(m *mesh.Mesh, verts []mesh.Vert) []mesh.Edge {
	around := PartsOf(m, scene.EdgeMode, scene.Part{Verts: verts}.FacesTouched(m))
	return Within(m, around, Among(verts)).Edges
}

// Everything returns all the elements of a mesh, in a mode.
func Everything(m *mesh.Mesh, mode scene.Mode) scene.Part {
	return PartsOf(m, mode, slices.Collect(m.Faces()))
}

// Within keeps the elements of p all of whose vertices pass a test.
func Within(m *mesh.Mesh, p scene.Part, passes func(mesh.Vert) bool) scene.Part {
	fails := func(v mesh.Vert) bool { return !passes(v) }
	faceFails := func(f mesh.Face) bool { return slices.ContainsFunc(m.AppendVerts(nil, f), fails) }
	return scene.Part{
		Faces: slices.DeleteFunc(slices.Clone(p.Faces), faceFails),
		Edges: slices.DeleteFunc(slices.Clone(p.Edges), func(e mesh.Edge) bool { return fails(e.A) || fails(e.B) }),
		Verts: slices.DeleteFunc(slices.Clone(p.Verts), fails),
	}
}

// Among is the test for being in a sorted set.
func Among[T mesh.Vert | mesh.Face](set []T) func(T) bool {
	return func(v T) bool { return sorted.Has(set, v) }
}
