package gltf

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

const generator = "scorp"

type writer struct {
	document
	target *objio.Target
	scene  *scene.Scene
	data   []byte
	scale  mgl64.Mat4 // to metres, which is worked into the vertices
	turn   mgl64.Mat4 // to the file's axes

	materialList, textures, samplers, images, cameras list
	lists                                             map[string]*list // of extensions
	spare                                             []func()         // each adds a material that nothing has
	keptClips                                         map[string]keptOwner

	accessors    map[content]int
	meshes       map[meshKey]int
	materials    map[int32]writtenMaterial
	imageNumbers map[*scene.Texture]int
	numbers      map[scene.Handle]int // of nodes
	joints       map[scene.Handle]*joints
	clips        map[string]*animation
	times        map[*float64]int // accessors, by the first time
	err          error
}

func writeText(target *objio.Target, s *scene.Scene) error {
	w := build(target, s)
	if w.err != nil {
		return w.err
	}
	for _, b := range w.Buffers {
		b.URI = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(w.data)
	}
	out := json.NewEncoder(target)
	out.SetIndent("", " ")
	return out.Encode(&w.document)
}

func writeBinary(target *objio.Target, s *scene.Scene) error {
	w := build(target, s)
	if w.err != nil {
		return w.err
	}
	text, err := json.Marshal(&w.document)
	if err != nil {
		return err
	}
	text = padded(text, ' ')
	chunks := [][]byte{chunkHead(jsonChunk, text), text}
	if len(w.data) > 0 {
		chunks = append(chunks, chunkHead(binaryChunk, w.data), w.data)
	}
	size := glbHeaderSize
	for _, chunk := range chunks {
		size += len(chunk)
	}
	if size > math.MaxUint32 {
		return errors.New("a GLB file cannot be larger than 4 GB")
	}
	header := little.AppendUint32([]byte(magic), glbVersion)
	header = little.AppendUint32(header, uint32(size))
	for _, piece := range slices.Insert(chunks, 0, header) {
		if _, err := target.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

func chunkHead(kind string, data []byte) []byte {
	return append(little.AppendUint32(nil, uint32(len(data))), kind...)
}

// padded fills data up to a multiple of four bytes.
func padded(data []byte, filler byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, filler)
	}
	return data
}

func build(target *objio.Target, s *scene.Scene) *writer {
	w := &writer{
		target:       target,
		scene:        s,
		lists:        map[string]*list{},
		keptClips:    map[string]keptOwner{},
		accessors:    map[content]int{},
		meshes:       map[meshKey]int{},
		materials:    map[int32]writtenMaterial{},
		imageNumbers: map[*scene.Texture]int{},
		numbers:      map[scene.Handle]int{},
		clips:        map[string]*animation{},
		times:        map[*float64]int{},
	}
	size, _ := geom.UniformScale(new(target.FromScene()))
	w.Asset = gltf.Asset{Version: "2.0", Generator: generator}
	w.Scene = new(0)
	w.Scenes = []*gltf.Scene{{}}
	w.scale = mgl64.Scale3D(size, size, size)
	w.turn = target.FromScene().Mat3().Mul(1 / size).Mat4()
	w.restoreFiles()
	hasNode := w.needNodes()
	folds := w.foldable(hasNode)
	for h, o := range s.Objects() {
		if sorted.Has(folds[o.Parent], h) {
			continue
		}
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
		if folds[h] != nil {
			w.fold(w.Nodes[w.numbers[h]], folds[h])
		}
		err := target.Progress(float64(w.numbers[h]) / float64(s.Len()))
		if w.err == nil {
			w.err = err
		}
	}
	w.addSkinned()
	w.finishLists()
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
	number := w.numbers[h]
	local, parent := o.Transform, o.Parent
	if parent == scene.None || w.sheared(h) {
		local = w.turn.Mul4(w.scene.World(h))
		parent = scene.None
	}
	node := w.Nodes[number]
	baked := w.scale
	if shears(local) {
		baked = w.scale.Mul4(local.Mat3().Mat4())
		local = geom.Translation(local.Col(3).Vec3())
	}
	node.Matrix = w.inMetres(orthogonalised(local))
	if o.Skin == nil {
		node.Mesh = w.mesh(o, baked, nil)
		w.animateMesh(number, o)
		w.restoreNode(number, o)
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

// orthogonalised takes out what shears allows, which a validator would not.
func orthogonalised(m mgl64.Mat4) mgl64.Mat4 {
	if skew(m) <= 1e-7 {
		return m
	}
	return geom.Translation(m.Col(3).Vec3()).Mul4(geom.Axes(m).Mul3(mgl64.Diag3(geom.PoseOf(m).Scale)).Mat4())
}

func skew(m mgl64.Mat4) float64 {
	x, y, z := m.Mat3().Cols()
	x = geom.Unit(x)
	y = geom.Unit(y)
	z = geom.Unit(z)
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
