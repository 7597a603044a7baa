package edit

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Copy adds faces of any mesh, taken into this one's own space by a transform. The vertices in
// shared are used as they are; it gains the others.
func (e *Editor) Copy(from *mesh.Mesh, faces []mesh.Face, transform mgl64.Mat4, shared map[mesh.Vert]mesh.Vert) {
	e.copyFaces(from, slices.Values(faces), transform, func(v mesh.Vert) mesh.Vert {
		if _, ok := shared[v]; !ok {
			shared[v] = e.copyVert(from, v, &transform)
		}
		return shared[v]
	})
}

// CopyAll is Copy for a whole mesh.
func (e *Editor) CopyAll(from *mesh.Mesh, transform mgl64.Mat4) {
	copies := make([]mesh.Vert, from.VertLimit())
	for v := range from.Verts() {
		copies[v] = e.copyVert(from, v, &transform)
	}
	e.copyFaces(from, from.Faces(), transform, func(v mesh.Vert) mesh.Vert { return copies[v] })
}

func (e *Editor) copyVert(from *mesh.Mesh, v mesh.Vert, transform *mgl64.Mat4) mesh.Vert {
	copied := e.AddVert(geom.Point(transform, from.Position(v)))
	if from.HasWeights() {
		e.SetWeights(copied, weightsAfter(from, v, transform))
	}
	return copied
}

func weightsAfter(m *mesh.Mesh, v mesh.Vert, transform *mgl64.Mat4) mesh.Weights {
	w := m.Weights(v)
	w.Shifts = w.Shifts.Mapped(transform.Mat3())
	return w
}

func (e *Editor) copyFaces(from *mesh.Mesh, faces iter.Seq[mesh.Face], transform mgl64.Mat4, vertOf func(mesh.Vert) mesh.Vert) {
	normals := geom.AreaMap(&transform)
	mirrors := geom.Det(&transform) < 0
	var spots []Spot
	marked := from.HasMarkedEdges()
	carries := from.HasUVs() || from.HasNormals() || from.HasColours()
	for f := range faces {
		spots = spots[:0]
		for c := range from.Corners(f) {
			spots = append(spots, Spot{})
			s := &spots[len(spots)-1]
			s.Vert = vertOf(from.VertOf(c))
			if carries {
				s.Data = from.CornerData(c)
				s.Data.Normal = turned(&normals, s.Data.Normal)
			}
			if !marked {
				continue
			} else if edge := from.EdgeAt(c); from.EdgeData(edge) != (mesh.EdgeData{}) {
				e.SetEdgeData(mesh.EdgeOf(vertOf(edge.A), vertOf(edge.B)), from.EdgeData(edge))
			}
		}
		if mirrors {
			slices.Reverse(spots[1:])
		}
		source := mesh.NoFace
		data := from.FaceData(f)
		if from == e.Old {
			source = f
		}
		if copied := e.Add(source, spots); from.HasFaceData() {
			data.Group = e.Group(from.GroupName(data.Group))
			e.SetFaceData(copied, data)
		}
	}
}

func turned(normals *mgl64.Mat3, n mesh.Normal) mesh.Normal {
	return geom.Singles(geom.Unit(normals.Mul3x1(geom.Doubles(n))))
}

// Transformed returns m with a transform worked into its vertices. Its handles and its outside stay.
func Transformed(m *mesh.Mesh, transform mgl64.Mat4) *mesh.Mesh {
	d := m.Edit()
	normals := geom.AreaMap(&transform)
	for v := range m.Verts() {
		d.SetPosition(v, geom.Point(&transform, m.Position(v)))
		d.SetWeights(v, weightsAfter(m, v, &transform))
	}
	for f := range m.Faces() {
		if geom.Det(&transform) < 0 {
			d.FlipFace(f)
		}
	}
	moved := d.Commit()
	if !m.HasNormals() {
		return moved
	}
	for f := range m.Faces() { // after the commit, which drops the normals of faces that turn
		n := mesh.Corner(m.FaceSize(f))
		for i := range n {
			data := m.CornerData(m.FirstCorner(f) + i)
			at := i
			data.Normal = turned(&normals, data.Normal)
			if geom.Det(&transform) < 0 {
				at = (n - i) % n
			}
			d.SetCornerData(d.FirstCorner(f)+at, data)
		}
	}
	return d.Commit()
}
