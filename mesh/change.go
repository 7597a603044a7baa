package mesh

import (
	"slices"
	"unsafe"

	"github.com/scorp/scorp/internal/base/sorted"
)

// change is how one snapshot differs from another of its family. Each list is sorted.
type change struct {
	faces    []Face // added, deleted, moved, reshaped, or with other attributes
	reshaped []Face // those of faces that have other corners
}

// appendFaceOf adds the face that has a corner, if there is one and it is not the last already.
func (m *columns) appendFaceOf(faces []Face, c int) []Face {
	if c >= m.CornerLimit() || !m.inUse(Corner(c)) {
		return faces
	}
	if f := m.FaceOf(Corner(c)); len(faces) == 0 || faces[len(faces)-1] != f {
		return append(faces, f)
	}
	return faces
}

func (m *columns) reshapedFrom(old *columns) (faces []Face) {
	m.runs.Changed(&old.runs, func(f int) { faces = append(faces, Face(f)) })
	// On two branches of the history, one run of corners can hold different vertices.
	m.cornerVerts.ChangedBelow(&old.cornerVerts, old.CornerLimit(), func(c int) { faces = m.appendFaceOf(faces, c) })
	return sorted.Set(faces)
}

func (m *columns) changeFrom(old *columns) change {
	ch := change{reshaped: m.reshapedFrom(old)}
	ch.faces = slices.Clone(ch.reshaped)
	addFace := func(f int) { ch.faces = append(ch.faces, Face(f)) }
	addFaceOfCorner := func(c int) { ch.faces = m.appendFaceOf(ch.faces, c) }
	addFacesAtVert := func(v int) {
		if len(ch.faces) > cap(ch.faces)-16 { // append grows a long list by only a quarter
			ch.faces = slices.Grow(ch.faces, len(ch.faces))
		}
		for c := range m.CornersAt(Vert(v)) {
			ch.faces = append(ch.faces, m.FaceOf(c))
		}
	}
	addFacesAlongEdge := func(e Edge, _ EdgeData) {
		if !e.within(m.VertLimit()) { // it is on another branch
			return
		}
		for c := range m.CornersAlong(e) {
			ch.faces = append(ch.faces, m.FaceOf(c))
		}
	}

	// Attributes and positions. Only a face that has been reshaped can have a new corner or a new vertex.
	m.uvs.ChangedBelow(&old.uvs, old.CornerLimit(), addFaceOfCorner)
	m.normals.ChangedBelow(&old.normals, old.CornerLimit(), addFaceOfCorner)
	m.colours.ChangedBelow(&old.colours, old.CornerLimit(), addFaceOfCorner)
	m.more.ChangedBelow(&old.more, old.CornerLimit(), addFaceOfCorner)
	m.faceData.Changed(&old.faceData, addFace)
	m.positions.ChangedBelow(&old.positions, old.VertLimit(), addFacesAtVert)
	m.weights.ChangedBelow(&old.weights, old.VertLimit(), addFacesAtVert)
	m.edgeData.Changed(&old.edgeData, addFacesAlongEdge)
	ch.faces = sorted.Set(ch.faces)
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

// BytesOver is the memory that the mesh holds and does not share with base, which may be nil.
func (in internals) BytesOver(base *Mesh) int {
	m := in.m
	if m == base {
		return 0
	}
	if base == nil || base.family != m.family {
		base = new(Mesh)
	}
	return int(unsafe.Sizeof(*m)) +
		m.sums.BytesOver(base.sums) +
		m.lineage.bytesOver(base.lineage) +
		m.positions.BytesOver(&base.positions) +
		m.heads.BytesOver(&base.heads) +
		m.runs.BytesOver(&base.runs) +
		m.cornerVerts.BytesOver(&base.cornerVerts) +
		m.cornerFaces.BytesOver(&base.cornerFaces) +
		m.nextAtVert.BytesOver(&base.nextAtVert) +
		m.uvs.BytesOver(&base.uvs) +
		m.normals.BytesOver(&base.normals) +
		m.colours.BytesOver(&base.colours) +
		m.more.BytesOver(&base.more) +
		m.faceData.BytesOver(&base.faceData) +
		m.weights.BytesOver(&base.weights) +
		m.edgeData.BytesOver(&base.edgeData)
}
