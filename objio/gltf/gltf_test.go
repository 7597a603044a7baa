package gltf

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/objio/internal/formattest"
)

// tetrahedron lacks the URI of its buffer, which is tetrahedronBuffer.
const tetrahedron = `{"asset":{"version":"2.0"},
"nodes":[{"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
"accessors":[
{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
{"bufferView":1,"componentType":5121,"count":12,"type":"SCALAR"},
{"bufferView":2,"componentType":5126,"count":2,"type":"SCALAR"},
{"bufferView":0,"componentType":5126,"count":2,"type":"VEC3"}],
"bufferViews":[
{"buffer":0,"byteLength":48},
{"buffer":0,"byteOffset":48,"byteLength":12},
{"buffer":0,"byteOffset":60,"byteLength":8},
{"buffer":0,"byteOffset":68,"byteLength":12}],
"buffers":[{"byteLength":80}]}`

// tetrahedronBuffer has the points, the indices, the times of two keys, and the points again as bytes.
func tetrahedronBuffer() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1})
	data = append(data, 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3)
	data, _ = binary.Append(data, binary.LittleEndian, []float32{0, 2})
	return append(data, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255)
}

// changed is the tetrahedron with some of its text replaced, and its buffer inline.
func changed(t *testing.T, pairs ...string) string {
	uri := "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(tetrahedronBuffer())
	return strings.Replace(formattest.Replaced(t, tetrahedron, pairs...), `80}`, `80,"uri":"`+uri+`"}`, 1)
}

func glb(version uint32) string {
	text := tetrahedron + strings.Repeat(" ", 4-len(tetrahedron)%4)
	word := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	chunks := word(len(text)) + "JSON" + text + word(80) + "BIN\x00" + string(tetrahedronBuffer())
	return "glTF" + word(int(version)) + word(12+len(chunks)) + chunks
}

const (
	oneNode = `{"mesh":0}`
	points  = `"bufferView":0,"componentType":5126,"count":4`
)

func TestRead(t *testing.T) {
	one := formattest.Tetrahedron
	boxed := func(low, high mgl64.Vec3) formattest.Figures {
		f := one
		f.Min, f.Max = low, high
		return f
	}
	moved := boxed(mgl64.Vec3{1, 2, 3}, mgl64.Vec3{2, 3, 4})
	turned := boxed(mgl64.Vec3{-1, -1, 0}, mgl64.Vec3{0, 0, 1})
	doubled := formattest.Figures{
		Verts:  4,
		Faces:  4,
		Area:   4 * one.Area,
		Volume: 8 * one.Volume,
		Max:    mgl64.Vec3{2, 2, 2},
	}
	const sparse = `"componentType":5126,"count":4,"sparse":{"count":3,
"indices":{"bufferView":1,"byteOffset":9,"componentType":5121},"values":{"bufferView":0,"byteOffset":12}}`
	const secondScene = `"scene":1,"scenes":[{"nodes":[0]},{"nodes":[1]}],"nodes":[{"mesh":0,"scale":[5,5,5]},`
	formattest.Read(t, "a.gltf", []formattest.Case{
		{Name: "plain", File: changed(t), Want: one},
		{Name: "GLB", File: glb(2), Want: one},
		{Name: "no nodes", File: changed(t, oneNode, ""), Want: one},
		{
			Name: "moved by a parent",
			File: changed(t, oneNode, oneNode+`,{"children":[0],"translation":[1,2,3]}`),
			Want: moved,
		},
		{
			Name: "matrix",
			File: changed(t, oneNode, `{"mesh":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,1,2,3,1]}`),
			Want: moved,
		},
		{Name: "half a turn about z", File: changed(t, oneNode, `{"mesh":0,"rotation":[0,0,1,0]}`), Want: turned},
		{Name: "scaled", File: changed(t, oneNode, `{"mesh":0,"scale":[2,2,2]}`), Want: doubled},
		{
			Name: "normalised bytes",
			File: changed(t, points, `"bufferView":3,"componentType":5121,"normalized":true,"count":4`),
			Want: one,
		},
		{Name: "sparse over zeros", File: changed(t, points, sparse), Want: one},
		{
			Name: "morphed at rest",
			File: changed(t, `"indices":1}]`, `"indices":1,"targets":[{"POSITION":0}]}],"weights":[1]`),
			Want: doubled,
		},
		{
			Name:    "second scene",
			File:    changed(t, `"nodes":[`, secondScene),
			Want:    one,
			Warning: "left out its other scenes",
		},
	})
}

func TestAClipMovesItsNode(t *testing.T) {
	const clip = `"animations":[{"name":"slide","samplers":[{"input":2,"output":3}],
"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}]}],"nodes"`
	s, _ := formattest.Load(t, "a.gltf", changed(t, `"nodes"`, clip))
	// It goes 1 along x in 2 seconds.
	got := meshtest.Posed(t, s, "slide", 0.5).Bounds(s.Handles()...)
	meshtest.Within(t, "the box", got, mgl64.Vec3{0.25, 0, 0}, mgl64.Vec3{1.25, 1, 1}, 1e-9)
}

func TestRefusals(t *testing.T) {
	formattest.Refuse(t, "a.gltf", []formattest.Refusal{
		{Name: "version 1", File: changed(t, "2.0", "1.0"), Error: `it is version "1.0"`},
		{Name: "GLB of version 1", File: glb(1), Error: "this is version 1"},
		{Name: "GLB cut short", File: glb(2)[:100], Error: "the file is cut short"},
		{Name: "no such mesh", File: changed(t, oneNode, `{"mesh":1}`), Error: "there is no mesh 1"},
		{Name: "no such vertex", File: changed(t, `"count":4`, `"count":3`), Error: "is 3, and there are only 3"},
		{Name: "accessor too long", File: changed(t, `"count":4`, `"count":5`), Error: "lies outside buffer view 0"},
		{
			Name:  "view too long",
			File:  changed(t, `"byteLength":48`, `"byteLength":81`),
			Error: "view 0 lies outside its buffer",
		},
		{
			Name:  "wrong type",
			File:  changed(t, `"POSITION":0`, `"POSITION":1`),
			Error: "accessor 1 is of the wrong type",
		},
		{
			Name:  "missing buffer",
			File:  changed(t, `80}`, `80,"uri":"gone.bin"}`),
			Error: `its buffer "gone.bin" is missing`,
		},
		{Name: "nothing at all", File: `{"asset":{"version":"2.0"}}`, Error: "holds no faces"},
		{
			Name:  "two parents",
			File:  changed(t, oneNode, oneNode+`,{"children":[0]},{"children":[0]}`),
			Error: "node 0 has two parents",
		},
	})
}

func TestWrite(t *testing.T) {
	for _, name := range []string{"a.gltf", "a.glb"} {
		data := formattest.Written(t, name, formattest.Triangle(t), "")
		var d gltf.Document // the library's reader shares no code with ours
		if err := gltf.NewDecoder(strings.NewReader(data)).Decode(&d); err != nil {
			t.Fatal(err)
		}
		node := d.Nodes[d.Scenes[0].Nodes[0]]
		primitive := d.Meshes[*node.Mesh].Primitives[0]
		positions := d.Accessors[primitive.Attributes[gltf.POSITION]]
		points, err := modeler.ReadPosition(&d, positions, nil)
		if err != nil || !slices.Equal(points, [][3]float32{{0, 0, 0}, {2, 0, 0}, {0, 0.5, 0}}) {
			t.Errorf("%s has the points %v (%v)", name, points, err)
		}
		indices, err := modeler.ReadIndices(&d, d.Accessors[*primitive.Indices], nil)
		if err != nil || !slices.Equal(indices, []uint32{0, 1, 2}) {
			t.Errorf("%s has the indices %v (%v)", name, indices, err)
		}
		if node.Name != "sail" || !slices.Equal(positions.Max, []float64{2, 0.5, 0}) {
			t.Errorf("%s has %q, up to %v", name, node.Name, positions.Max)
		}
	}
}
