package editor

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// SetPosition moves a vertex.
func (m *Mesh) SetPosition(v mesh.Vert, point mgl64.Vec3) {
	m.draft.Worked(1)
	m.draft.SetPosition(v, geom.Point(&m.toLocal, point))
}

// AddVertex adds one with the weights of another. With NoVertex it gets them from the face that it first grows from.
func (m *Mesh) AddVertex(point mgl64.Vec3, like mesh.Vert) mesh.Vert {
	v := m.draft.AddVert(geom.Point(&m.toLocal, point))
	if like != NoVertex {
		m.draft.SetWeights(v, m.draft.Weights(like))
		m.loose[v] = m.dataAt(like)
	} else if m.draft.HasWeights() {
		m.unplaced[v] = true
	}
	return v
}

// AddFace adds one that grows from another, which may have been deleted, or from mesh.NoFace. It takes that one's
// material, and the UVs and colours that that has at its corners. A wall, which would so get no area of the texture, is
// unfolded from the side that it stands on.
func (m *Mesh) AddFace(verts []mesh.Vert, like mesh.Face) mesh.Face {
	return m.draft.AddPolygon(like, m.cornersLike(verts, like))
}

// SetFace gives a face other vertices. Its new corners get what it had there.
func (m *Mesh) SetFace(f mesh.Face, verts []mesh.Vert) {
	m.needFace(f)
	corners := m.cornersLike(verts, f)
	m.remember(f)
	m.draft.SetCorners(f, corners)
}

// DeleteFace removes one, and with it the vertices and edges that nothing else uses.
func (m *Mesh) DeleteFace(f mesh.Face) {
	m.needFace(f)
	m.remember(f)
	m.draft.DeleteFace(f)
}

// FlipFace turns one over.
func (m *Mesh) FlipFace(f mesh.Face) { m.draft.FlipFace(f) }

// remember keeps what a face carries, before it loses its corners.
func (m *Mesh) remember(f mesh.Face) {
	if !m.hasAttributes() {
		return
	}
	m.sources[f] = m.sourceOf(f)
	for c := range m.draft.Corners(f) {
		m.loose[m.draft.VertOf(c)] = m.draft.CornerData(c)
	}
}

func (m *Mesh) hasAttributes() bool {
	return m.draft.HasUVs() || m.draft.HasColours() || m.draft.HasWeights()
}

// cornersLike gives those of a face in the mesh's own order.
func (m *Mesh) cornersLike(verts []mesh.Vert, like mesh.Face) []edit.Corner {
	corners := make([]edit.Corner, len(verts))
	for i, v := range inWorldOrder(m, slices.Clone(verts)) {
		corners[i].Vert = v
	}
	if !m.hasAttributes() {
		return corners
	}
	from := m.sourceOf(like)
	for i, c := range corners {
		if from == nil {
			corners[i].Data = m.dataAt(c.Vert)
		} else {
			corners[i].Data = m.interpolate(from, c.Vert)
		}
	}
	edit.ClearNormals(corners)
	if m.draft.HasUVs() {
		m.unfoldIfFlattened(corners, from)
	}
	return corners
}

// dataAt is what some corner at a vertex carries, or last carried.
func (m *Mesh) dataAt(v mesh.Vert) mesh.CornerData {
	if data, known := m.loose[v]; known {
		return data
	}
	for c := range m.draft.CornersAt(v) {
		return m.draft.CornerData(c)
	}
	return mesh.CornerData{}
}
