package editor

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// ofCorners lists something for each corner of a face.
func ofCorners[T any](m *Mesh, f mesh.Face, read func(mesh.CornerData) T) (list []T) {
	m.needFace(f)
	for c := range m.draft.Corners(f) {
		list = append(list, read(m.draft.CornerData(c)))
	}
	return inWorldOrder(m, list)
}

// setCorners is the inverse of ofCorners.
func setCorners[T any](m *Mesh, f mesh.Face, list []T, write func(*mesh.CornerData, T)) {
	m.needFace(f)
	if len(list) != m.draft.FaceSize(f) {
		panic(fmt.Sprintf("editor: face %d has %d corners, not %d", f, m.draft.FaceSize(f), len(list)))
	}
	m.draft.Worked(len(list))
	delete(m.sources, f)
	for i, value := range inWorldOrder(m, slices.Clone(list)) {
		c := m.draft.FirstCorner(f) + mesh.Corner(i)
		data := m.draft.CornerData(c)
		write(&data, value)
		m.draft.SetCornerData(c, data)
	}
}

// UVs lists those of the corners of a face.
func (m *Mesh) UVs(f mesh.Face) []mesh.UV {
	return ofCorners(m, f, func(data mesh.CornerData) mesh.UV { return data.UV })
}

// SetUVs takes one for each corner of a face.
func (m *Mesh) SetUVs(f mesh.Face, uvs []mesh.UV) {
	setCorners(m, f, uvs, func(data *mesh.CornerData, uv mesh.UV) { data.UV = uv })
}

// Colours lists those of the corners of a face. Zero means none.
func (m *Mesh) Colours(f mesh.Face) []mesh.Colour {
	return ofCorners(m, f, func(data mesh.CornerData) mesh.Colour { return data.Colour })
}

// SetColours takes one for each corner of a face.
func (m *Mesh) SetColours(f mesh.Face, colours []mesh.Colour) {
	setCorners(m, f, colours, func(data *mesh.CornerData, colour mesh.Colour) { data.Colour = colour })
}

// Normals lists the shading normals of the corners of a face. Zero means none.
func (m *Mesh) Normals(f mesh.Face) []mgl64.Vec3 {
	toWorld := geom.AreaMap(&m.world)
	return ofCorners(m, f, func(data mesh.CornerData) mgl64.Vec3 {
		return geom.Unit(toWorld.Mul3x1(geom.Doubles(data.Normal)))
	})
}

// SetNormals takes one for each corner of a face.
func (m *Mesh) SetNormals(f mesh.Face, normals []mgl64.Vec3) {
	toLocal := geom.AreaMap(&m.toLocal)
	setCorners(m, f, normals, func(data *mesh.CornerData, normal mgl64.Vec3) {
		data.Normal = geom.Singles(geom.Unit(toLocal.Mul3x1(normal)))
	})
}

// Weight is how much one bone moves a vertex.
type Weight struct {
	Bone  int // its place among those of the object's skin
	Share float64
}

// Weights lists the bones that move a vertex.
func (m *Mesh) Weights(v mesh.Vert) (weights []Weight) {
	w := m.draft.Weights(v)
	for i, share := range w.Shares {
		if share != 0 {
			weights = append(weights, Weight{int(w.Bones[i]), float64(share)})
		}
	}
	return weights
}

// SetWeights takes up to four, and scales them to add up to one.
func (m *Mesh) SetWeights(v mesh.Vert, weights []Weight) error {
	w := mesh.Weights{Shifts: m.draft.Weights(v).Shifts}
	if len(weights) > len(w.Bones) {
		return fmt.Errorf("a vertex can have %d bones, not %d", len(w.Bones), len(weights))
	}
	bones := 0
	if skin := m.scene.Object(m.object).Skin; skin != nil {
		bones = len(skin.Bones)
	}
	sum := 0.0
	for _, each := range weights {
		if each.Bone < 0 || each.Bone >= bones {
			return fmt.Errorf("%s has %d bones, so there is no bone %d", m.Name(), bones, each.Bone)
		}
		if !(each.Share > 0) {
			return fmt.Errorf("a share must be more than 0, not %g", each.Share)
		}
		sum += each.Share
	}
	for i, each := range weights {
		w.Bones[i] = uint16(each.Bone)
		w.Shares[i] = float32(each.Share / sum)
	}
	delete(m.unplaced, v)
	m.draft.SetWeights(v, w)
	return nil
}

// Material is the name of that of a face, or empty.
func (m *Mesh) Material(f mesh.Face) string {
	m.needFace(f)
	material, _ := m.scene.Material(m.draft.FaceData(f).Material)
	return material.Name
}

// SetMaterial takes the name of one that the scene has, or none.
func (m *Mesh) SetMaterial(f mesh.Face, name string) error {
	m.needFace(f)
	data := m.draft.FaceData(f)
	data.Material = m.scene.FindMaterial(name)
	if data.Material == 0 && name != "" {
		return fmt.Errorf("there is no material named %q", name)
	}
	m.draft.SetFaceData(f, data)
	return nil
}

// Seam reports whether unwrapping cuts along an edge.
func (m *Mesh) Seam(e mesh.Edge) bool { return m.draft.EdgeData(e).Seam }

// SetSeam marks an edge as one, or clears that.
func (m *Mesh) SetSeam(e mesh.Edge, on bool) {
	data := m.draft.EdgeData(e)
	data.Seam = on
	m.draft.SetEdgeData(e, data)
}

// Crease is how sharp an edge stays in smooth subdivision.
func (m *Mesh) Crease(e mesh.Edge) float64 { return float64(m.draft.EdgeData(e).Crease) }

// SetCrease sets that.
func (m *Mesh) SetCrease(e mesh.Edge, sharpness float64) {
	data := m.draft.EdgeData(e)
	data.Crease = float32(sharpness)
	m.draft.SetEdgeData(e, data)
}
