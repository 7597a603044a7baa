package live

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// Replace gives an object an edit of its mesh. What was selected stays so, if that has it or the like in its place.
func Replace(d *scene.Draft, h scene.Handle, m *mesh.Mesh) {
	old := d.Object(h).Mesh
	parts := d.Selection().Parts()
	d.SetMesh(h, m)
	for i, part := range parts {
		if part.Object == h && part.Len() > 0 {
			parts[i] = carried(part, old, m)
			d.Select(scene.Select(d.Selection().Mode(), parts...))
		}
	}
}

func carried(part scene.Part, old, m *mesh.Mesh) scene.Part {
	var added *edit.Welder // the vertices that only m has
	successor := func(v mesh.Vert) (mesh.Vert, bool) {
		if m.HasVert(v) {
			return v, true
		}
		if added == nil {
			added = edit.NewWelder(1e-9 * m.Box().Size().Len())
			for fresh := mesh.Vert(old.VertLimit()); int(fresh) < m.VertLimit(); fresh++ {
				if m.HasVert(fresh) {
					added.Add(m.Position(fresh), fresh)
				}
			}
		}
		return added.Find(old.Position(v))
	}
	edgeLike := func(e mesh.Edge) (a, b mesh.Vert, found bool) {
		a, hasA := successor(e.A)
		b, hasB := successor(e.B)
		return a, b, hasA && hasB && m.HasEdge(mesh.EdgeOf(a, b))
	}

	kept := scene.Part{Object: part.Object, Faces: sorted.Where(part.Faces, m.HasFace)}
	for _, v := range part.Verts {
		if like, found := successor(v); found {
			kept.Verts = append(kept.Verts, like)
		}
	}
	for _, e := range part.Edges {
		if a, b, found := edgeLike(e); found {
			kept.Edges = append(kept.Edges, mesh.EdgeOf(a, b))
		}
	}
	for _, f := range part.Faces {
		if m.HasFace(f) {
			continue
		}
		verts := old.AppendVerts(nil, f)
		a, b, found := edgeLike(mesh.Edge{A: verts[0], B: verts[1]})
		if !found {
			continue
		}
		for c := range m.CornersAlong(mesh.EdgeOf(a, b)) {
			if m.VertOf(c) == a {
				kept.Faces = append(kept.Faces, m.FaceOf(c))
			}
		}
	}
	kept.Faces = sorted.Set(kept.Faces)
	kept.Verts = sorted.Set(kept.Verts)
	slices.SortFunc(kept.Edges, mesh.Edge.Compare)
	return kept
}
