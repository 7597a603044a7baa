package gltf

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/untangle"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

// mesh writes that of an object, with a transform worked into it. joints is nil unless it is skinned.
func (w *writer) mesh(o scene.Object, baked mgl64.Mat4, joints *joints) *int {
	var morphs []scene.Morph
	if o.Animation != nil {
		morphs = o.Animation.Morphs
	}
	plain := baked == w.scale && joints == nil && morphs == nil
	if n, shared := w.meshes[o.Mesh]; shared && plain {
		return &n
	}
	if o.Mesh.Counts().Faces == 0 || w.err != nil {
		return nil
	}
	placed := &soup.Placed{Name: o.Name, Mesh: o.Mesh, World: baked}
	// Vertices are split where their corners differ, and readers then join all the points that are equal. A character's
	// points are not written where they stand, and are told apart by their weights.
	isSplit := edit.HasCornerData(o.Mesh) || o.Mesh.HasFaceData()
	if isSplit && joints == nil && morphs == nil {
		w.err = placed.KeepSolid(&untangle.Rounder{OnlyClosed: true, Progress: w.target.Progress}, w.target.Warn)
	} else {
		placed.KeepClosed()
	}
	if w.err != nil {
		return nil
	}
	byMaterial := map[int32][]mesh.Corner{}
	out := &gltf.Mesh{Name: o.Name}
	var more extras
	for _, m := range morphs {
		out.Weights = append(out.Weights, m.Share)
		more.TargetNames = append(more.TargetNames, m.Name)
		out.Extras = &more
	}
	for f, t := range placed.Triangles {
		n := placed.FaceData(f).Material
		byMaterial[n] = append(byMaterial[n], t[:]...)
	}
	for _, n := range slices.Sorted(maps.Keys(byMaterial)) {
		all := vertexArrays{Placed: placed, joints: joints, atRest: out.Weights, shifts: make([][]float32, len(morphs))}
		out.Primitives = append(out.Primitives, w.primitive(&all, byMaterial[n], n))
	}
	w.Meshes = append(w.Meshes, out)
	if plain {
		w.meshes[o.Mesh] = len(w.Meshes) - 1
	}
	return new(len(w.Meshes) - 1)
}

// vertexArrays is the vertices of one primitive, where they were bound and with none of their morph targets.
type vertexArrays struct {
	*soup.Placed
	joints *joints
	atRest []float64 // the shares of the morph targets

	points, normals, uvs, colours, shares []float32
	bones                                 []uint16
	shifts                                [][]float32 // by target
}

func (a *vertexArrays) add(c mesh.Corner, data mesh.CornerData) int {
	weights := a.Weights(a.VertOf(c))
	place := a.World
	count := len(a.points) / 3
	if a.joints != nil {
		place = place.Mul4(rig.RestToBind(a.joints.skin.Rests, weights))
		bones, shares := a.joints.of(weights)
		a.bones = append(a.bones, bones[:]...)
		a.shares = append(a.shares, shares[:]...)
	}
	unmorphed := a.Position(a.VertOf(c)).Sub(rig.Shift(weights.Shifts, a.atRest))
	p := geom.Singles(geom.Point(&place, unmorphed))
	normal := geom.Unit(geom.AreaMap(&place).Mul3x1(geom.Doubles(data.Normal)))
	n := geom.Singles(cmp.Or(normal, mgl64.Vec3{0, 1, 0})) // glTF has no normal of no length
	a.points = append(a.points, p[:]...)
	a.normals = append(a.normals, n[:]...)
	a.uvs = append(a.uvs, data.UV[0], 1-data.UV[1])
	for k, x := range data.Colour {
		x = min(1, max(0, x))
		if k < 3 {
			x = float32(picture.Linear(float64(x)))
		}
		a.colours = append(a.colours, x)
	}
	for s := range weights.Shifts.Mapped(place.Mat3()).All {
		if int(s.Target) < len(a.shifts) {
			a.shifts[s.Target] = append(soup.Extend(a.shifts[s.Target], 3*count), s.By[:]...)
		}
	}
	return count
}

func (w *writer) primitive(m *vertexArrays, corners []mesh.Corner, material int32) *gltf.Primitive {
	numbers := soup.NewSplitter(m.Mesh, m.add)
	indices := make([]uint32, len(corners))
	for i, c := range corners {
		data := m.CornerData(c)
		data.Colour = m.Colour(c)
		if m.HasNormals() && data.Normal == (mesh.Normal{}) {
			data.Normal = geom.Singles(m.Normal(m.FaceOf(c)))
		}
		indices[i] = uint32(numbers.Of(c, data))
	}
	const perVertex = gltf.TargetArrayBuffer
	look, _ := w.scene.Material(material)
	p := &gltf.Primitive{Material: w.material(material), Attributes: gltf.PrimitiveAttributes{}}
	p.Attributes[gltf.POSITION] = w.bounded(m.points, gltf.AccessorVec3, perVertex)
	if m.HasNormals() {
		p.Attributes[gltf.NORMAL] = accessor(w, m.normals, gltf.AccessorVec3, perVertex)
	}
	if m.HasUVs() || look.Textured() {
		p.Attributes[gltf.TEXCOORD_0] = accessor(w, m.uvs, gltf.AccessorVec2, perVertex)
	}
	if m.HasColours() {
		p.Attributes[gltf.COLOR_0] = accessor(w, m.colours, gltf.AccessorVec4, perVertex)
	}
	if m.joints != nil {
		p.Attributes[gltf.JOINTS_0] = accessor(w, m.bones, gltf.AccessorVec4, perVertex)
		p.Attributes[gltf.WEIGHTS_0] = accessor(w, m.shares, gltf.AccessorVec4, perVertex)
	}
	for _, shifts := range m.shifts {
		offsets := w.bounded(soup.Extend(shifts, len(m.points)), gltf.AccessorVec3, perVertex)
		p.Targets = append(p.Targets, gltf.PrimitiveAttributes{gltf.POSITION: offsets})
	}
	p.Indices = new(accessor(w, indices, gltf.AccessorScalar, gltf.TargetElementArrayBuffer))
	return p
}
