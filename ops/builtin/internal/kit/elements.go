package kit

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// ElementMode is the mode in which to go on from the selection: a mark counts as selected faces.
func ElementMode(c *ops.Context) scene.Mode { return max(c.Selection().Mode(), scene.FaceMode) }

// PartsOf returns some faces with all of their edges and vertices, or as many of those as a mode uses.
func PartsOf(m *mesh.Mesh, mode scene.Mode, faces []mesh.Face) scene.Part {
	p := scene.Part{Faces: faces}
	if mode == scene.VertexMode {
		p.Verts = p.Vertices(m)
	}
	for i := 0; mode == scene.EdgeMode && i < len(faces); i++ {
		for c := range m.Corners(faces[i]) {
			if e := m.EdgeAt(c); e.A != e.B {
				p.Edges = append(p.Edges, e)
			}
		}
	}
	return scene.Select(mode, p).Parts()[0]
}

func Everything(m *mesh.Mesh, mode scene.Mode) scene.Part {
	return PartsOf(m, mode, slices.Collect(m.Faces()))
}

// Within keeps the elements of p all of whose vertices pass a test.
func Within(m *mesh.Mesh, p scene.Part, passes func(mesh.Vert) bool) scene.Part {
	fails := func(v mesh.Vert) bool { return !passes(v) }
	return scene.Part{
		Faces: slices.DeleteFunc(slices.Clone(p.Faces), func(f mesh.Face) bool { return slices.ContainsFunc(m.AppendVerts(nil, f), fails) }),
		Edges: slices.DeleteFunc(slices.Clone(p.Edges), func(e mesh.Edge) bool { return fails(e.A) || fails(e.B) }),
		Verts: slices.DeleteFunc(slices.Clone(p.Verts), fails),
	}
}

func Among[T mesh.Vert | mesh.Face](set []T) func(T) bool {
	return func(v T) bool { return sorted.Has(set, v) }
}
