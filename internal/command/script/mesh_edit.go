package script

import (
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

func (m *scriptMesh) setPosition(p setPositionParams) nothing {
	m.draft.SetPosition(mesh.Vert(p.Vertex), geom.Point(&m.toLocal, p.Point))
	return nothing{}
}

func (m *scriptMesh) addVertex(p addVertexParams) mesh.Vert {
	v := m.draft.AddVert(geom.Point(&m.toLocal, p.Point))
	if p.Like != nil {
		like := mesh.Vert(*p.Like)
		m.draft.SetWeights(v, m.draft.Weights(like))
		m.cornerData[v] = m.dataAt(like, mesh.NoFace)
	}
	return v
}

func (m *scriptMesh) addFace(p addFaceParams) mesh.Face {
	source := mesh.NoFace
	if p.Like != nil {
		source = mesh.Face(*p.Like)
	}
	verts, data := m.loopOf(p.Vertices, source)
	f := m.draft.AddFace(source, verts...)
	m.setCornerData(f, data)
	return f
}

func (m *scriptMesh) setFace(p setFaceParams) nothing {
	f := mesh.Face(p.Face)
	verts, data := m.loopOf(p.Vertices, f)
	m.draft.SetFace(f, verts...)
	m.setCornerData(f, data)
	return nothing{}
}

func (m *scriptMesh) deleteFace(p faceParams) nothing {
	for c := range m.draft.Corners(mesh.Face(p.Face)) {
		m.cornerData[m.draft.VertOf(c)] = m.draft.CornerData(c)
	}
	m.draft.DeleteFace(mesh.Face(p.Face))
	return nothing{}
}

// loopOf gives the vertices of a face in the mesh's own order, and what each of its corners should carry.
func (m *scriptMesh) loopOf(handles []int, source mesh.Face) ([]mesh.Vert, []mesh.CornerData) {
	verts := make([]mesh.Vert, len(handles))
	for i, v := range handles {
		verts[i] = mesh.Vert(v)
	}
	m.reverseIfMirrored(verts)
	data := make([]mesh.CornerData, len(verts))
	if m.draft.HasUVs() || m.draft.HasColours() {
		for i, v := range verts {
			data[i] = m.dataAt(v, source)
		}
	}
	return verts, data
}

// dataAt is what a new corner at v should carry: what a face has there, or else whatever is known of v.
func (m *scriptMesh) dataAt(v mesh.Vert, f mesh.Face) mesh.CornerData {
	data, known := m.cornerData[v]
	for c := range m.draft.CornersAt(v) {
		if !known || m.draft.FaceOf(c) == f {
			data = m.draft.CornerData(c)
			known = true
		}
	}
	data.Normal = mesh.Normal{}
	return data
}

func (m *scriptMesh) setCornerData(f mesh.Face, data []mesh.CornerData) {
	first := m.draft.FirstCorner(f)
	for i, each := range data {
		m.draft.SetCornerData(first+mesh.Corner(i), each)
	}
}
