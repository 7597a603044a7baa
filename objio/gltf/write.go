package gltf

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

type writer struct {
	document
	target *objio.Target
	scene  *scene.Scene
	data   []byte
	scale  mgl64.Mat4 // to metres, which is worked into the vertices
	turn   mgl64.Mat4 // to the file's axes

	meshes    map[*mesh.Mesh]int
	materials map[int32]*int
	textures  map[*scene.Texture]int
	numbers   map[scene.Handle]int // of nodes
	joints    map[scene.Handle]*joints
	clips     map[string]*animation
	times     map[*float64]int // accessors, by the first time
	err       error
}

func writeText(target *objio.Target, s *scene.Scene) error {
	w := build(target, s)
	for _, b := range w.Buffers {
		b.URI = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(w.data)
	}
	out := json.NewEncoder(target)
	out.SetIndent("", " ")
	return cmp.Or(w.err, out.Encode(&w.document))
}

func writeBinary(target *objio.Target, s *scene.Scene) error {
	w := build(target, s)
	text, err := json.Marshal(&w.document)
	text = append(text, "   "[:-len(text)&3]...)
	var dataHead []byte
	if len(w.data) > 0 {
		dataHead = append(little.AppendUint32(nil, uint32(len(w.data))), binaryChunk...)
	}
	size := 20 + len(text) + len(dataHead) + len(w.data)
	if size > math.MaxUint32 {
		return errors.New("a GLB file cannot be larger than 4 GB")
	}
	head := little.AppendUint32(little.AppendUint32(little.AppendUint32([]byte(magic), 2), uint32(size)), uint32(len(text)))
	_, writeErr := target.Write(slices.Concat(head, []byte(jsonChunk), text, dataHead, w.data))
	return cmp.Or(w.err, err, writeErr)
}

func build(target *objio.Target, s *scene.Scene) *writer {
	w := &writer{
		target: target, scene: s, meshes: map[*mesh.Mesh]int{}, materials: map[int32]*int{}, textures: map[*scene.Texture]int{},
		numbers: map[scene.Handle]int{}, clips: map[string]*animation{}, times: map[*float64]int{},
	}
	size, _ := geom.UniformScale(new(target.FromScene()))
	w.Asset = gltf.Asset{Version: "2.0", Generator: "scorp"}
	w.Scene = new(0)
	w.Scenes = []*gltf.Scene{{}}
	w.scale = mgl64.Scale3D(size, size, size)
	w.turn = target.FromScene().Mat3().Mul(1 / size).Mat4()
	hasNode := w.needNodes()
	for h, o := range s.Objects() {
		if o.Skin == nil {
			w.numbers[h] = w.addNode(o.Name)
		} else if hasNode[h] {
			w.numbers[h] = w.addNode(o.Name + "_rig")
		}
	}
	for h, o := range s.Objects() {
		if _, placed := w.numbers[h]; placed {
			w.place(h, o)
		}
		w.err = cmp.Or(w.err, target.Progress(float64(w.numbers[h])/float64(s.Len())))
	}
	w.addSkinned()
	if len(w.data) > 0 { // a buffer may not be empty
		w.Buffers = []*gltf.Buffer{{ByteLength: len(w.data)}}
	}
	return w
}

func (w *writer) addNode(name string) int {
	w.Nodes = append(w.Nodes, &gltf.Node{Name: name, Scale: gltf.DefaultScale})
	return len(w.Nodes) - 1
}

// inMetres is a transform of lengths in the scene's unit, as one of lengths in metres.
func (w *writer) inMetres(m mgl64.Mat4) mgl64.Mat4 {
	m.SetCol(3, m.Col(3).Vec3().Mul(w.scale[0]).Vec4(1))
	return m
}

func (w *writer) place(h scene.Handle, o scene.Object) {
	// A node cannot shear. An object that does stands alone, and so must its children.
	number, local, parent := w.numbers[h], o.Transform, o.Parent
	if parent == scene.None || w.sheared(h) {
		local = w.turn.Mul4(w.scene.World(h))
		parent = scene.None
	}
	baked, node := w.scale, w.Nodes[number]
	if shears(local) {
		baked = w.scale.Mul4(local.Mat3().Mat4())
		local = geom.Translation(local.Col(3).Vec3())
	}
	node.Matrix = w.inMetres(squared(local))
	if o.Skin == nil {
		node.Mesh = w.mesh(o, baked, nil)
		w.animateMesh(number, o)
		setBody(node, o.Body)
	}
	o.Transform = local
	if rig.Placed(o) && (baked != w.scale || shears(rig.Offset(o))) {
		w.target.LeaveOut("the movement of sheared objects")
	} else if rig.Placed(o) {
		number = w.animatePlace(number, o)
	}
	if parent == scene.None {
		w.Scenes[0].Nodes = append(w.Scenes[0].Nodes, number)
	} else {
		w.Nodes[w.numbers[parent]].Children = append(w.Nodes[w.numbers[parent]].Children, number)
	}
}

// shears allows for matrices that came from files, which round them to six or seven digits.
func shears(m mgl64.Mat4) bool { return skew(m) > 1e-5 }

// squared takes out what shears allows, which a validator would not.
func squared(m mgl64.Mat4) mgl64.Mat4 {
	if skew(m) <= 1e-7 {
		return m
	}
	return geom.Translation(m.Col(3).Vec3()).Mul4(geom.Axes(m).Mul3(mgl64.Diag3(geom.PoseOf(m).Scale)).Mat4())
}

func skew(m mgl64.Mat4) float64 {
	x, y, z := m.Mat3().Cols()
	x, y, z = geom.Unit(x), geom.Unit(y), geom.Unit(z)
	return max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x)))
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

// accessor adds one for some numbers.
func accessor[T float32 | uint32 | uint16 | uint8](w *writer, values []T, kind gltf.AccessorType, target gltf.Target) int {
	data, _ := binary.Append(nil, little, values)
	components := map[reflect.Kind]gltf.ComponentType{reflect.Uint32: gltf.ComponentUint, reflect.Uint16: gltf.ComponentUshort, reflect.Uint8: gltf.ComponentUbyte}
	w.Accessors = append(w.Accessors, &gltf.Accessor{
		BufferView: w.view(data, target), Count: len(values) / kind.Components(), Type: kind, ComponentType: components[reflect.TypeFor[T]().Kind()],
	})
	return len(w.Accessors) - 1
}

// bounded is accessor for positions and times, which must give their least and greatest.
func (w *writer) bounded(values []float32, kind gltf.AccessorType, target gltf.Target) int {
	n := accessor(w, values, kind, target)
	width := kind.Components()
	a := w.Accessors[n]
	a.Min, a.Max = slices.Repeat([]float64{math.Inf(1)}, width), slices.Repeat([]float64{math.Inf(-1)}, width)
	for i, x := range values {
		a.Min[i%width], a.Max[i%width] = min(a.Min[i%width], float64(x)), max(a.Max[i%width], float64(x))
	}
	return n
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
	w.materials[n] = new(len(w.Materials))
	w.Materials = append(w.Materials, out)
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
