package mesh

import (
	"unsafe"

	"github.com/scorp/scorp/internal/base/sorted"
)

// change is how one snapshot differs from another of its family. Each list is sorted.
type change struct {
	faces    []Face // added, deleted, moved, reshaped, or with other attributes
	reshaped []Face // those of faces that have other corners
}

func (m *columns) changeFrom(old *columns) change {
	var ch change
	m.runs.Changed(&old.runs, func(f int) { ch.reshaped = append(ch.reshaped, Face(f)) })
	corner := func(c int) {
		if c < m.CornerLimit() && m.inUse(Corner(c)) {
			if f := m.FaceOf(Corner(c)); len(ch.faces) == 0 || ch.faces[len(ch.faces)-1] != f {
				ch.faces = append(ch.faces, f)
			}
		}
	}
	// On two branches of the history, one run of corners can hold different vertices.
	m.cornerVerts.Changed(&old.cornerVerts, corner)
	ch.reshaped = sorted.Set(append(ch.reshaped, ch.faces...))
	m.uvs.Changed(&old.uvs, corner)
	m.normals.Changed(&old.normals, corner)
	m.colours.Changed(&old.colours, corner)
	m.faceData.Changed(&old.faceData, func(f int) { ch.faces = append(ch.faces, Face(f)) })
	vertex := func(v int) {
		for c := range m.CornersAt(Vert(v)) {
			ch.faces = append(ch.faces, m.FaceOf(c))
		}
	}
	m.positions.Changed(&old.positions, vertex)
	m.weights.Changed(&old.weights, vertex)
	ch.faces = sorted.Set(append(ch.faces, ch.reshaped...))
	return ch
}

// ChangedFaces lists, in order, the faces that were added, deleted or altered between old and m, at a cost that follows
// the size of the change. It reports false if the two do not descend from one Build, and so share no handles.
func (m *Mesh) ChangedFaces(old *Mesh) (faces []Face, related bool) {
	if old == nil || m.family != old.family {
		return nil, false
	}
	return m.changeFrom(&old.columns).faces, true
}

// BytesOver is the memory that m holds and does not share with base, which may be nil.
func (m *Mesh) BytesOver(base *Mesh) int {
	if m == base {
		return 0
	}
	if base == nil || base.family != m.family {
		base = new(Mesh)
	}
	return int(unsafe.Sizeof(*m)) + m.sums.BytesOver(base.sums) + m.lineage.bytesOver(base.lineage) +
		m.positions.BytesOver(&base.positions) + m.heads.BytesOver(&base.heads) + m.runs.BytesOver(&base.runs) +
		m.cornerVerts.BytesOver(&base.cornerVerts) + m.cornerFaces.BytesOver(&base.cornerFaces) +
		m.nextAtVert.BytesOver(&base.nextAtVert) + m.uvs.BytesOver(&base.uvs) + m.normals.BytesOver(&base.normals) +
		m.colours.BytesOver(&base.colours) + m.faceData.BytesOver(&base.faceData) + m.weights.BytesOver(&base.weights) +
		m.edgeData.BytesOver(&base.edgeData)
}
