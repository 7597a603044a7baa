package repair

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

// Slivers lists the faces with no area.
func Slivers(m *mesh.Mesh) (faces []mesh.Face) {
	for f := range m.Faces() {
		if edit.Sliver(m, f) {
			faces = append(faces, f)
		}
	}
	return faces
}

// RemoveDebris takes out faces that repeat others or have no area, and the parts that are scraps beside the largest:
// those narrower than a share of it, those that are flat, and open ones of a few faces.
func RemoveDebris(e *edit.Editor, share float64) (removed int) {
	before := e.Old.Counts().Faces
	removeRepeats(e)
	e.Commit()
	removeSlivers(e)
	m := e.Commit()
	patches := patchesOf(m)
	extents := make([]extent, len(patches))
	largest := 0
	for i, p := range patches {
		extents[i] = extentOf(m, p.faces)
		if float64(len(p.faces))*extents[i].area > float64(len(patches[largest].faces))*extents[largest].area {
			largest = i
		}
	}
	for i, p := range patches {
		x, main := extents[i], extents[largest]
		scrap := p.open && (len(p.faces) <= 2 && 2*len(p.faces) < len(patches[largest].faces) || x.area < share*main.area)
		if i != largest && (scrap || x.box.Size().Len() < share*main.box.Size().Len() || !p.open && p.wrong == nil && x.flat()) {
			for _, f := range p.faces {
				e.DeleteFace(f)
			}
		}
	}
	return before - e.Commit().Counts().Faces
}

// removeRepeats keeps the first of faces that have the same vertices, unless that is a wall between two solids.
func removeRepeats(e *edit.Editor) {
	m := e.Old
	if m.Counts().Closed() {
		return
	}
	for f := range m.Faces() {
		for c := range m.CornersAlong(m.EdgeAt(m.FirstCorner(f))) {
			g := m.FaceOf(c)
			if g <= f || !e.HasFace(g) || !e.HasFace(f) || m.FaceSize(g) != m.FaceSize(f) || !slices.Equal(sorted.Set(m.AppendVerts(nil, f)), sorted.Set(m.AppendVerts(nil, g))) {
				continue
			}
			e.DeleteFace(g)
			if m.VertOf(c) != m.VertOf(m.FirstCorner(f)) && region.FacesAlong(m, m.EdgeAt(c))%2 == 0 && region.FacesAlong(m, m.EdgeAt(c)) > 2 {
				e.DeleteFace(f)
			}
		}
	}
}

// removeSlivers opens no hole: it closes their edges of no length, and merges the rest into the face along their longest.
func removeSlivers(e *edit.Editor) {
	var verts []mesh.Vert
	for _, f := range Slivers(e.Old) {
		for c := range e.Old.Corners(f) {
			if ends := e.Ends(c); e.Reach(ends[0], ends[1]).Len() <= e.Margin() {
				verts = append(verts, ends[:]...)
			}
		}
	}
	for _, f := range Slivers(e.Old) {
		if own := e.Old.AppendVerts(nil, f); len(sorted.Set(own)) < 3 {
			e.DeleteFace(f)
		}
	}
	e.Commit()
	Weld(e, slices.DeleteFunc(sorted.Set(verts), func(v mesh.Vert) bool { return !e.HasVert(v) }), e.Margin())
	for _, f := range Slivers(e.Commit()) {
		length := func(c mesh.Corner) float64 { return e.Reach(e.VertOf(c), e.VertOf(e.Next(c))).Len() }
		longest := slices.MaxFunc(slices.Collect(e.Corners(f)), func(a, b mesh.Corner) int { return cmp.Compare(length(a), length(b)) })
		if twin, ok := e.Twin(longest); ok && e.FaceOf(twin) != f {
			g := e.FaceOf(twin)
			own := e.Spots(f)
			from, to := int(longest-e.FirstCorner(f)), int(twin-e.FirstCorner(g))
			between := slices.Concat(own[from:], own[:from])[2:]
			for i, s := range between {
				between[i] = e.On(g, s.Vert)
			}
			e.Put(g, slices.Insert(e.Spots(g), to+1, between...))
		}
		e.DeleteFace(f)
	}
}
