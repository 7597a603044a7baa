package edit

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/geom/layers"
	"github.com/scorp/scorp/internal/inside"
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
	e.CopyAllInSteps(from, transform, func() {})
}

// CopyAllInSteps is CopyAll that calls step at every corner.
func (e *Editor) CopyAllInSteps(from *mesh.Mesh, transform mgl64.Mat4, step func()) {
	copies := make([]mesh.Vert, from.VertLimit())
	for v := range from.Verts() {
		copies[v] = e.copyVert(from, v, &transform)
	}
	e.copyFaces(from, from.Faces(), transform, func(v mesh.Vert) mesh.Vert {
		step()
		return copies[v]
	})
}

func (e *Editor) copyVert(from *mesh.Mesh, v mesh.Vert, transform *mgl64.Mat4) mesh.Vert {
	copied := e.AddVert(geom.Point(transform, from.Position(v)))
	if from.HasWeights() {
		e.SetWeights(copied, transformWeights(from.Weights(v), transform))
	}
	return copied
}

func (e *Editor) copyFaces(
	from *mesh.Mesh, faces iter.Seq[mesh.Face], transform mgl64.Mat4, copyOf func(mesh.Vert) mesh.Vert,
) {
	e.shapes = e.shapes.Joined(shapesOf(from), transform)
	normalMatrix := geom.AreaMap(&transform)
	mirrors := geom.Det(&transform) < 0
	hasEdgeData := from.HasMarkedEdges()
	hasCornerData := HasCornerData(from)
	var corners []Corner
	for f := range faces {
		corners = corners[:0]
		for c := range from.Corners(f) {
			corners = append(corners, Corner{})
			corner := &corners[len(corners)-1]
			corner.Vert = copyOf(from.VertOf(c))
			if hasCornerData {
				corner.Data = from.CornerData(c)
				corner.Data.Normal = transformNormal(corner.Data.Normal, &normalMatrix)
				corner.Data.More = mesh.Layers(layers.Set(corner.Data.More).Mapped(&transform))
			}
			if hasEdgeData {
				edge := from.EdgeAt(c)
				if data := from.EdgeData(edge); data != (mesh.EdgeData{}) {
					e.SetEdgeData(mesh.EdgeOf(copyOf(edge.A), copyOf(edge.B)), data)
				}
			}
		}
		if mirrors {
			ReverseWinding(corners)
		}
		e.addCopiedFace(from, f, corners)
	}
}

// addCopiedFace adds the copy of a face of any mesh. Only one of the old mesh can be recorded as its source.
func (e *Editor) addCopiedFace(from *mesh.Mesh, f mesh.Face, corners []Corner) {
	source := mesh.NoFace
	if from == e.Old {
		source = f
	}
	copied := e.AddPolygon(source, corners)
	if from.HasFaceData() {
		data := from.FaceData(f)
		data.Group = e.Group(from.GroupName(data.Group))
		e.SetFaceData(copied, data)
	}
}

func transformWeights(w mesh.Weights, transform *mgl64.Mat4) mesh.Weights {
	w.Shifts = w.Shifts.Mapped(transform.Mat3())
	return w
}

func transformNormal(n mesh.Normal, normalMatrix *mgl64.Mat3) mesh.Normal {
	return geom.Singles(geom.Unit(normalMatrix.Mul3x1(geom.Doubles(n))))
}

// Together makes one mesh of several, which may overlap.
func Together(meshes []*mesh.Mesh) *mesh.Mesh {
	if len(meshes) == 1 {
		return meshes[0]
	}
	empty, _ := mesh.Build(mesh.Data{})
	all := Begin(empty, mgl64.Ident4())
	for _, m := range meshes {
		all.CopyAll(m, mgl64.Ident4())
	}
	return all.Commit()
}

// Transformed returns m with a transform applied to its vertices. Its handles stay, and its faces still look outward.
func Transformed(m *mesh.Mesh, transform mgl64.Mat4) *mesh.Mesh {
	var none *known.List
	d := withShapes(m, none.Joined(shapesOf(m), transform)).Inside(inside.Key{}).EditKeepingNormals()
	for v := range m.Verts() {
		d.SetPosition(v, geom.Point(&transform, m.Position(v)))
		d.SetWeights(v, transformWeights(m.Weights(v), &transform))
	}
	mirrors := geom.Det(&transform) < 0
	if mirrors {
		for f := range m.Faces() {
			d.FlipFace(f)
		}
	}
	if !m.HasNormals() && !m.HasMore(inside.Key{}) {
		return d.Commit()
	}

	normalMatrix := geom.AreaMap(&transform)
	for f := range m.Faces() {
		size := mesh.Corner(m.FaceSize(f))
		for i := range size {
			data := m.CornerData(m.FirstCorner(f) + i)
			data.Normal = transformNormal(data.Normal, &normalMatrix)
			data.More = mesh.Layers(layers.Set(data.More).Mapped(&transform))
			index := i
			if mirrors {
				index = (size - i) % size
			}
			d.SetCornerData(d.FirstCorner(f)+index, data)
		}
	}
	return d.Commit()
}
