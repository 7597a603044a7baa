package editor

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Vertices lists those that some face uses.
func (m *Mesh) Vertices() []mesh.Vert { return slices.Collect(m.draft.Verts()) }

// Faces lists them all.
func (m *Mesh) Faces() []mesh.Face { return slices.Collect(m.draft.Faces()) }

// Edges lists them all, in order.
func (m *Mesh) Edges() (edges []mesh.Edge) {
	for f := range m.draft.Faces() {
		for c := range m.draft.Corners(f) {
			edges = append(edges, m.draft.EdgeAt(c))
		}
	}
	slices.SortFunc(edges, mesh.Edge.Compare)
	return slices.Compact(edges)
}

// Position is where a vertex is.
func (m *Mesh) Position(v mesh.Vert) mgl64.Vec3 { return geom.Point(&m.world, m.draft.Position(v)) }

// Corners lists the vertices of a face.
func (m *Mesh) Corners(f mesh.Face) []mesh.Vert {
	m.needFace(f)
	return inWorldOrder(m, m.draft.AppendVerts(nil, f))
}

// Centre is the mean of the corners of a face.
func (m *Mesh) Centre(f mesh.Face) mgl64.Vec3 {
	m.needFace(f)
	return geom.Point(&m.world, geom.Mean(m.draft.AppendPoints(nil, f)))
}

// Normal is the way that a face looks.
func (m *Mesh) Normal(f mesh.Face) mgl64.Vec3 {
	m.needFace(f)
	return geom.Unit(m.vectorArea(f))
}

// Area is that of a face.
func (m *Mesh) Area(f mesh.Face) float64 {
	m.needFace(f)
	return m.vectorArea(f).Len()
}

// VertexNormal is the mean of those of the faces at a vertex, by their areas.
func (m *Mesh) VertexNormal(v mesh.Vert) mgl64.Vec3 { return geom.Unit(m.vectorArea(m.FacesAt(v)...)) }

func (m *Mesh) vectorArea(faces ...mesh.Face) mgl64.Vec3 {
	var sum mgl64.Vec3
	for _, f := range faces {
		sum = sum.Add(m.draft.VectorArea(f))
	}
	return geom.AreaMap(&m.world).Mul3x1(sum)
}

// FacesAt lists those that have a vertex.
func (m *Mesh) FacesAt(v mesh.Vert) []mesh.Face {
	var faces []mesh.Face
	for c := range m.draft.CornersAt(v) {
		faces = append(faces, m.draft.FaceOf(c))
	}
	return sorted.Set(faces)
}

// Neighbours lists the vertices that share an edge with one.
func (m *Mesh) Neighbours(v mesh.Vert) []mesh.Vert {
	var verts []mesh.Vert
	for c := range m.draft.CornersAt(v) {
		verts = append(verts, m.draft.VertOf(m.draft.Next(c)), m.draft.VertOf(m.draft.Prev(c)))
	}
	return sorted.Set(verts)
}

// FacesAlong lists those that have an edge.
func (m *Mesh) FacesAlong(e mesh.Edge) []mesh.Face {
	var faces []mesh.Face
	for c := range m.draft.CornersAlong(e) {
		faces = append(faces, m.draft.FaceOf(c))
	}
	return sorted.Set(faces)
}

// FacesBeside lists those that share an edge with one.
func (m *Mesh) FacesBeside(f mesh.Face) []mesh.Face {
	m.needFace(f)
	var faces []mesh.Face
	for c := range m.draft.Corners(f) {
		faces = append(faces, m.FacesAlong(m.draft.EdgeAt(c))...)
	}
	return slices.DeleteFunc(sorted.Set(faces), func(other mesh.Face) bool { return other == f })
}
