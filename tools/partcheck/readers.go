package main

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// readers share no code with scorp's. Each reads only what an export of one object holds.
var readers = map[string]func([]byte) (soup, error){"stl": readSTL, "3mf": read3MF, "glb": readGLB}

var errCutShort = errors.New("the file is cut short")

func pointAt(data []byte) (p point) {
	for axis := range p {
		p[axis] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*axis:]))
	}
	return p
}

func readSTL(data []byte) (soup, error) {
	const headerSize, recordSize = 84, 50
	if len(data) < headerSize || len(data) != headerSize+recordSize*int(binary.LittleEndian.Uint32(data[80:])) {
		return soup{}, errCutShort
	}
	s := soup{cubicMM: 1}
	for record := data[headerSize:]; len(record) > 0; record = record[recordSize:] {
		s.triangles = append(s.triangles, [3]point{pointAt(record[12:]), pointAt(record[24:]), pointAt(record[36:])})
	}
	return s, nil
}

type threeMFModel struct {
	Unit     string `xml:"unit,attr"`
	Vertices []struct {
		X float32 `xml:"x,attr"`
		Y float32 `xml:"y,attr"`
		Z float32 `xml:"z,attr"`
	} `xml:"resources>object>mesh>vertices>vertex"`
	Triangles []struct {
		A uint `xml:"v1,attr"`
		B uint `xml:"v2,attr"`
		C uint `xml:"v3,attr"`
	} `xml:"resources>object>mesh>triangles>triangle"`
	Items []struct {
		Transform string `xml:"transform,attr"`
	} `xml:"build>item"`
}

func read3MF(data []byte) (soup, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return soup{}, err
	}
	text, err := fs.ReadFile(archive, "3D/3dmodel.model")
	if err != nil {
		return soup{}, err
	}
	var model threeMFModel
	if err := xml.Unmarshal(text, &model); err != nil {
		return soup{}, err
	}
	if len(model.Items) != 1 || model.Unit != "millimeter" {
		return soup{}, fmt.Errorf("the file has %d items, in the unit %q", len(model.Items), model.Unit)
	}

	linear := mgl64.Ident3()
	numbers := strings.Fields(model.Items[0].Transform)
	for i, number := range numbers[:min(len(numbers), len(linear))] {
		if _, err := fmt.Sscan(number, &linear[i]); err != nil {
			return soup{}, err
		}
	}
	s := soup{cubicMM: math.Abs(linear.Det()), vertices: len(model.Vertices)}
	for _, t := range model.Triangles {
		s.indices = append(s.indices, [3]int32{int32(t.A), int32(t.B), int32(t.C)})
		var corners [3]point
		for k, index := range [3]uint{t.A, t.B, t.C} {
			if index >= uint(len(model.Vertices)) {
				return soup{}, fmt.Errorf("there is no vertex %d", index)
			}
			v := model.Vertices[index]
			corners[k] = point{v.X, v.Y, v.Z}
		}
		s.triangles = append(s.triangles, corners)
	}
	return s, nil
}

type glbModel struct {
	Nodes []struct {
		Matrix *mgl64.Mat4
		Scale  *mgl64.Vec3
	}
	Meshes []struct {
		Primitives []struct {
			Attributes map[string]int
			Indices    int
		}
	}
	Accessors   []struct{ BufferView, ByteOffset, ComponentType, Count int }
	BufferViews []struct{ ByteOffset, ByteStride int }

	buffer []byte
}

// element gives the bytes of one element of an accessor.
func (g *glbModel) element(accessor, index, size int) []byte {
	a := g.Accessors[accessor]
	view := g.BufferViews[a.BufferView]
	start := view.ByteOffset + a.ByteOffset + index*max(size, view.ByteStride)
	return g.buffer[start : start+size]
}

func (g *glbModel) index(accessor, i int) int {
	const unsignedByte, unsignedShort = 5121, 5123
	switch g.Accessors[accessor].ComponentType {
	case unsignedByte:
		return int(g.element(accessor, i, 1)[0])
	case unsignedShort:
		return int(binary.LittleEndian.Uint16(g.element(accessor, i, 2)))
	}
	return int(binary.LittleEndian.Uint32(g.element(accessor, i, 4)))
}

func readGLB(data []byte) (s soup, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the file refers to what it does not hold: %v", fault)
		}
	}()
	const textStart, chunkHeaderSize = 20, 8
	textEnd := textStart + int(binary.LittleEndian.Uint32(data[12:]))
	g := glbModel{buffer: data[textEnd+chunkHeaderSize:]}
	if err := json.Unmarshal(data[textStart:textEnd], &g); err != nil {
		return soup{}, err
	}
	if len(g.Meshes) != 1 {
		return soup{}, fmt.Errorf("the file has %d meshes", len(g.Meshes))
	}

	s.cubicMM = 1e9 // the file is in metres, and its nodes are a chain down to the mesh
	for _, node := range g.Nodes {
		if node.Matrix != nil {
			s.cubicMM *= math.Abs(node.Matrix.Det())
		} else if node.Scale != nil {
			s.cubicMM *= math.Abs(node.Scale[0] * node.Scale[1] * node.Scale[2])
		}
	}
	for _, primitive := range g.Meshes[0].Primitives {
		for i := 0; i < g.Accessors[primitive.Indices].Count; i += 3 {
			var corners [3]point
			for k := range corners {
				corners[k] = pointAt(g.element(primitive.Attributes["POSITION"], g.index(primitive.Indices, i+k), 12))
			}
			s.triangles = append(s.triangles, corners)
		}
	}
	return s, nil
}
