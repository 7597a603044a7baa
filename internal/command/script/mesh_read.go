package script

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func (m *scriptMesh) vertices(nothing) []mesh.Vert { return slices.Collect(m.draft.Verts()) }

func (m *scriptMesh) faces(nothing) []mesh.Face { return slices.Collect(m.draft.Faces()) }

func (m *scriptMesh) position(p vertParams) mgl64.Vec3 {
	return geom.Point(&m.world, m.draft.Position(mesh.Vert(p.Vertex)))
}

func (m *scriptMesh) corners(p faceParams) []mesh.Vert {
	verts := m.draft.AppendVerts(nil, mesh.Face(p.Face))
	m.reverseIfMirrored(verts)
	return verts
}

// reverseIfMirrored keeps a loop counter-clockwise as seen in the world.
func (m *scriptMesh) reverseIfMirrored(verts []mesh.Vert) {
	if geom.Det(&m.world) < 0 {
		slices.Reverse(verts[1:])
	}
}

func (m *scriptMesh) centre(p faceParams) mgl64.Vec3 {
	return geom.Point(&m.world, geom.Mean(m.draft.AppendPoints(nil, mesh.Face(p.Face))))
}

func (m *scriptMesh) normal(p faceParams) mgl64.Vec3 { return m.meanNormal(mesh.Face(p.Face)) }

func (m *scriptMesh) vertexNormal(p vertParams) mgl64.Vec3 { return m.meanNormal(m.facesAt(p)...) }

func (m *scriptMesh) meanNormal(faces ...mesh.Face) mgl64.Vec3 {
	var sum mgl64.Vec3
	for _, f := range faces {
		sum = sum.Add(m.draft.VectorArea(f))
	}
	return geom.Unit(geom.AreaMap(&m.world).Mul3x1(sum))
}

func (m *scriptMesh) facesAt(p vertParams) []mesh.Face {
	var faces []mesh.Face
	for c := range m.draft.CornersAt(mesh.Vert(p.Vertex)) {
		faces = append(faces, m.draft.FaceOf(c))
	}
	return sorted.Set(faces)
}

func (m *scriptMesh) neighbours(p vertParams) []mesh.Vert {
	var verts []mesh.Vert
	for c := range m.draft.CornersAt(mesh.Vert(p.Vertex)) {
		verts = append(verts, m.draft.VertOf(m.draft.Next(c)), m.draft.VertOf(m.draft.Prev(c)))
	}
	return sorted.Set(verts)
}

func (m *scriptMesh) facesBeside(p faceParams) []mesh.Face {
	var faces []mesh.Face
	for c := range m.draft.Corners(mesh.Face(p.Face)) {
		for other := range m.draft.CornersAlong(m.draft.EdgeAt(c)) {
			if f := m.draft.FaceOf(other); f != mesh.Face(p.Face) {
				faces = append(faces, f)
			}
		}
	}
	return sorted.Set(faces)
}

func (m *scriptMesh) selected() scene.Part {
	for _, p := range m.scene.Selection().Parts() {
		if p.Object == m.object {
			return p
		}
	}
	return scene.Part{}
}

func (m *scriptMesh) selectedFaces(nothing) []mesh.Face { return m.selected().Faces }

func (m *scriptMesh) selectedEdges(nothing) [][2]mesh.Vert {
	var edges [][2]mesh.Vert
	for _, e := range m.selected().Edges {
		edges = append(edges, [2]mesh.Vert{e.A, e.B})
	}
	return edges
}

func (m *scriptMesh) selectedVertices(nothing) []mesh.Vert {
	part := m.selected()
	if m.scene.Selection().Mode() == scene.ObjectMode && part.Object != scene.None {
		return slices.Collect(m.draft.Verts())
	}
	return part.Vertices(m.scene.Object(m.object).Mesh)
}
