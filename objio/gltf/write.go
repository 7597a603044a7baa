package gltf

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/picture"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/scene"
)

type writer struct {
	gltf.Document
	target *objio.Target
	scene  *scene.Scene
	data   []byte
	scale  mgl64.Mat4 // to metres, which is worked into the vertices

	meshes    map[*mesh.Mesh]int
	materials map[int32]*int
	textures  map[*scene.Texture]int
	err       error
}

func writeText(target *objio.Target, s *scene.Scene) error {
	w := build(target, s)
	w.Buffers[0].URI = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(w.data)
	out := json.NewEncoder(target)
	out.SetIndent("", " ")
	return cmp.Or(w.err, out.Encode(&w.Document))
}

func writeBinary(target *objio.Target, s *scene.Scene) error {
	w := build(target, s)
	text, err := json.Marshal(&w.Document)
	text = append(text, "   "[:-len(text)&3]...)
	size := 28 + len(text) + len(w.data)
	if size > math.MaxUint32 {
		return errors.New("a GLB file cannot be larger than 4 GB")
	}
	head := little.AppendUint32(little.AppendUint32(little.AppendUint32([]byte(magic), 2), uint32(size)), uint32(len(text)))
	_, writeErr := target.Write(slices.Concat(head, []byte(jsonChunk), text, little.AppendUint32(nil, uint32(len(w.data))), []byte(binaryChunk), w.data))
	return cmp.Or(w.err, err, writeErr)
}

func build(target *objio.Target, s *scene.Scene) *writer {
	w := &writer{target: target, scene: s, meshes: map[*mesh.Mesh]int{}, materials: map[int32]*int{}, textures: map[*scene.Texture]int{}}
	size, _ := geom.UniformScale(new(target.FromScene()))
	w.Asset, w.Scene, w.Scenes, w.scale = gltf.Asset{Version: "2.0", Generator: "scorp"}, new(0), []*gltf.Scene{{}}, mgl64.Scale3D(size, size, size)
	turn, numbers := target.FromScene().Mat3().Mul(1/size).Mat4(), map[scene.Handle]int{}
	for h, o := range s.Objects() {
		numbers[h], w.Nodes = len(w.Nodes), append(w.Nodes, &gltf.Node{Name: o.Name})
	}
	for h, o := range s.Objects() {
		// A node cannot shear. An object that does stands alone, and so must its children.
		node, local, parent := w.Nodes[numbers[h]], o.Transform, o.Parent
		if parent == scene.None || w.sheared(h) {
			local, parent = turn.Mul4(s.World(h)), scene.None
		}
		baked := w.scale
		if shears(local) {
			baked = w.scale.Mul4(local.Mat3().Mat4())
			local = geom.Translation(local.Col(3).Vec3())
		}
		local.SetCol(3, local.Col(3).Vec3().Mul(size).Vec4(1))
		if node.Matrix, node.Mesh = local, w.mesh(o, baked); parent == scene.None {
			w.Scenes[0].Nodes = append(w.Scenes[0].Nodes, numbers[h])
		} else {
			w.Nodes[numbers[parent]].Children = append(w.Nodes[numbers[parent]].Children, numbers[h])
		}
		w.err = cmp.Or(w.err, target.Progress(float64(numbers[h])/float64(len(w.Nodes))))
	}
	w.Buffers = []*gltf.Buffer{{ByteLength: len(w.data)}}
	return w
}

func shears(m mgl64.Mat4) bool {
	x, y, z := m.Mat3().Cols()
	x, y, z = geom.Unit(x), geom.Unit(y), geom.Unit(z)
	return max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x))) > 1e-7
}

// sheared reports whether h, or anything above it, shears.
func (w *writer) sheared(h scene.Handle) bool {
	for ; h != scene.None; h = w.scene.Object(h).Parent {
		if shears(w.scene.Object(h).Transform) {
			w.target.LeaveOut("the hierarchy of sheared objects")
			return true
		}
	}
	return false
}

func (w *writer) view(data []byte, target gltf.Target) *int {
	w.BufferViews = append(w.BufferViews, &gltf.BufferView{ByteOffset: len(w.data), ByteLength: len(data), Target: target})
	w.data = append(append(w.data, data...), make([]byte, -len(data)&3)...)
	return new(len(w.BufferViews) - 1)
}

func (w *writer) floats(values []float32, kind gltf.AccessorType) int {
	data, _ := binary.Append(nil, little, values)
	w.Accessors = append(w.Accessors, &gltf.Accessor{BufferView: w.view(data, gltf.TargetArrayBuffer), Count: len(values) / kind.Components(), Type: kind})
	return len(w.Accessors) - 1
}

func (w *writer) mesh(o scene.Object, baked mgl64.Mat4) *int {
	if n, shared := w.meshes[o.Mesh]; shared && baked == w.scale {
		return &n
	} else if o.Mesh.Counts().Faces == 0 || w.err != nil {
		return nil
	}
	placed, byMaterial, out := &soup.Placed{Mesh: o.Mesh, World: baked}, map[int32][]mesh.Corner{}, &gltf.Mesh{Name: o.Name}
	for f, t := range placed.Triangles {
		n := o.Mesh.FaceData(f).Material
		byMaterial[n] = append(byMaterial[n], t[:]...)
	}
	for _, n := range slices.Sorted(maps.Keys(byMaterial)) {
		out.Primitives = append(out.Primitives, w.primitive(placed, byMaterial[n], n))
	}
	if w.Meshes = append(w.Meshes, out); baked == w.scale {
		w.meshes[o.Mesh] = len(w.Meshes) - 1
	}
	return new(len(w.Meshes) - 1)
}

func (w *writer) primitive(m *soup.Placed, corners []mesh.Corner, material int32) *gltf.Primitive {
	var points, normals, uvs, colours []float32
	box, areas := mesh.EmptyBox(), geom.AreaMap(&m.World)
	numbers := soup.NewSplitter(m.Mesh, func(c mesh.Corner, data mesh.CornerData) int {
		p := m.At(c)
		n := cmp.Or(geom.Unit(areas.Mul3x1(mgl64.Vec3{float64(data.Normal[0]), float64(data.Normal[1]), float64(data.Normal[2])})), mgl64.Vec3{0, 1, 0})
		for k := range p {
			p[k] = float64(float32(p[k]))
			points, normals, colours = append(points, float32(p[k])), append(normals, float32(n[k])), append(colours, float32(picture.Linear(float64(min(1, max(0, data.Colour[k]))))))
		}
		uvs, colours = append(uvs, data.UV[0], 1-data.UV[1]), append(colours, min(1, max(0, data.Colour[3])))
		box.Add(p)
		return len(points)/3 - 1
	})
	var indices []byte
	for _, c := range corners {
		data := m.CornerData(c)
		if data.Colour = m.Colour(c); m.HasNormals() && data.Normal == (mesh.Normal{}) {
			n := m.Normal(m.FaceOf(c))
			data.Normal = mesh.Normal{float32(n[0]), float32(n[1]), float32(n[2])}
		}
		indices = little.AppendUint32(indices, uint32(numbers.Of(c, data)))
	}
	look, _ := w.scene.Material(material)
	p := &gltf.Primitive{Material: w.material(material), Attributes: gltf.PrimitiveAttributes{gltf.POSITION: w.floats(points, gltf.AccessorVec3)}}
	w.Accessors[len(w.Accessors)-1].Min, w.Accessors[len(w.Accessors)-1].Max = box.Min[:], box.Max[:]
	if m.HasNormals() {
		p.Attributes[gltf.NORMAL] = w.floats(normals, gltf.AccessorVec3)
	}
	if m.HasUVs() || look.Maps() != [3]*scene.Texture{} {
		p.Attributes[gltf.TEXCOORD_0] = w.floats(uvs, gltf.AccessorVec2)
	}
	if m.HasColours() {
		p.Attributes[gltf.COLOR_0] = w.floats(colours, gltf.AccessorVec4)
	}
	p.Indices = new(len(w.Accessors))
	w.Accessors = append(w.Accessors, &gltf.Accessor{BufferView: w.view(indices, gltf.TargetElementArrayBuffer), Count: len(corners), ComponentType: gltf.ComponentUint})
	return p
}

func (w *writer) material(n int32) *int {
	m, ok := w.scene.Material(n)
	if !ok || w.materials[n] != nil {
		return w.materials[n]
	}
	out := &gltf.Material{Name: m.Name, DoubleSided: m.TwoSided, EmissiveFactor: m.Emissive, EmissiveTexture: w.texture(m.EmissiveMap)}
	out.PBRMetallicRoughness = &gltf.PBRMetallicRoughness{
		BaseColorFactor: (*[4]float64)(new(m.Colour.Vec4(m.Opacity))), BaseColorTexture: w.texture(m.ColourMap), MetallicFactor: &m.Metallic, RoughnessFactor: &m.Roughness,
	}
	if t := w.texture(m.NormalMap); t != nil {
		out.NormalTexture = &gltf.NormalTexture{Index: &t.Index}
	}
	if m.Transparent() {
		out.AlphaMode = gltf.AlphaBlend
	} else if m.Alpha == scene.Masked {
		out.AlphaMode, out.AlphaCutoff = gltf.AlphaMask, &m.Cutoff
	}
	if plain := scene.NewMaterial(""); m.Ambient != plain.Ambient || m.Specular != plain.Specular {
		w.target.LeaveOut("ambient and specular colours")
	}
	w.materials[n], w.Materials = new(len(w.Materials)), append(w.Materials, out)
	return w.materials[n]
}

func (w *writer) texture(t *scene.Texture) *gltf.TextureInfo {
	if t == nil {
		return nil
	} else if n, ok := w.textures[t]; ok {
		return &gltf.TextureInfo{Index: n}
	}
	data, err := picture.Portable(t.Name, t.Data)
	if err != nil {
		w.target.LeaveOut(fmt.Sprintf("the texture %q, which is missing", t.Name))
		return nil
	}
	w.textures[t] = len(w.Images)
	w.Textures = append(w.Textures, &gltf.Texture{Source: new(len(w.Images))})
	w.Images = append(w.Images, &gltf.Image{Name: t.Name, MimeType: picture.MediaType(data), BufferView: w.view(data, gltf.TargetNone)})
	return &gltf.TextureInfo{Index: w.textures[t]}
}
