package builtin

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// reselect replaces the elements of each selected object with what change makes of them, in a mode.
func reselect(c *ops.Context, mode scene.Mode, change func(*mesh.Mesh, scene.Part) scene.Part) error {
	parts := c.Selection().Parts()
	for i, p := range parts {
		parts[i] = change(c.Object(p.Object).Mesh, p)
		parts[i].Object = p.Object
	}
	setSelection(c, mode, parts)
	return nil
}

// elementMode is the mode in which to go on from the selection: a mark counts as selected faces.
func elementMode(c *ops.Context) scene.Mode { return max(c.Selection().Mode(), scene.FaceMode) }

// partsOf returns some faces with all of their edges and vertices, or as many of those as a mode uses.
func partsOf(m *mesh.Mesh, mode scene.Mode, faces []mesh.Face) scene.Part {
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

func everything(m *mesh.Mesh, mode scene.Mode) scene.Part {
	return partsOf(m, mode, slices.Collect(m.Faces()))
}

// within keeps the elements of p all of whose vertices pass a test.
func within(m *mesh.Mesh, p scene.Part, passes func(mesh.Vert) bool) scene.Part {
	fails := func(v mesh.Vert) bool { return !passes(v) }
	return scene.Part{
		Faces: slices.DeleteFunc(slices.Clone(p.Faces), func(f mesh.Face) bool { return slices.ContainsFunc(m.AppendVerts(nil, f), fails) }),
		Edges: slices.DeleteFunc(slices.Clone(p.Edges), func(e mesh.Edge) bool { return fails(e.A) || fails(e.B) }),
		Verts: slices.DeleteFunc(slices.Clone(p.Verts), fails),
	}
}

func among[T mesh.Vert | mesh.Face](set []T) func(T) bool {
	return func(v T) bool { return sorted.Has(set, v) }
}

// combine merges two parts of one object.
func combine(was, found scene.Part, keep func(was, found bool) bool) scene.Part {
	was.Faces = sorted.Merge(was.Faces, found.Faces, keep, cmp.Compare)
	was.Edges = sorted.Merge(was.Edges, found.Edges, keep, mesh.Edge.Compare)
	was.Verts = sorted.Merge(was.Verts, found.Verts, keep, cmp.Compare)
	return was
}
