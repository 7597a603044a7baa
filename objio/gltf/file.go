// Package gltf registers glTF 2, as text and as GLB. Import it for that effect.
package gltf

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

func init() {
	const carries = objio.Materials | objio.Textures | objio.UVs | objio.Colours | objio.Hierarchy | objio.Rigs | objio.Bodies
	objio.Register(objio.Format{
		Name:       "glTF",
		Extensions: []string{".gltf"},
		Unit:       "m",
		Carries:    carries,
		Read:       read,
		Write:      writeText,
	})
	objio.Register(objio.Format{
		Name:       "GLB",
		Extensions: []string{".glb"},
		Unit:       "m",
		Carries:    carries,
		Read:       read,
		Write:      writeBinary,
	})
}

const (
	magic, jsonChunk, binaryChunk    = "glTF", "JSON", "BIN\x00"
	textureTransform                 = "KHR_texture_transform"
	nodeVisibility, animationPointer = "KHR_node_visibility", "KHR_animation_pointer"
)

var (
	little    = binary.LittleEndian
	supported = []string{textureTransform, nodeVisibility, animationPointer, "KHR_mesh_quantization"}
)

// file is a document being read. Every index and offset in it is checked before it is used, and a fault unwinds to read.
type file struct {
	document
	source *objio.Source
	draft  *scene.Draft
	chunk  []byte
	// budget is how many more numbers may be taken, since accessors can overlap, or stand for zeros that are not stored.
	budget int

	buffers   map[int][]byte
	images    map[int]*scene.Texture
	materials map[int]int32
	meshes    map[int]*mesh.Mesh
	nodes     []node
}

func at[T any](list []*T, i int, what string) *T {
	if i < 0 || i >= len(list) || list[i] == nil {
		unwind.Fail(fmt.Sprintf("there is no %s %d", what, i))
	}
	return list[i]
}

const numbersPerByte = 64

func read(source *objio.Source, d *scene.Draft) error {
	data, err := io.ReadAll(source)
	if err != nil {
		return err
	}
	f := file{
		source: source, draft: d, budget: 1<<20 + numbersPerByte*len(data), buffers: map[int][]byte{}, images: map[int]*scene.Texture{},
		materials: map[int]int32{}, meshes: map[int]*mesh.Mesh{},
	}
	return unwind.Catch(func() {
		f.parse(data)
		f.addScene()
	})
}

func (f *file) parse(text []byte) {
	if bytes.HasPrefix(text, []byte(magic)) {
		text, f.chunk = unpack(text)
	}
	text = words.Text(text)
	var version struct{ Asset struct{ Version string } }
	err := json.Unmarshal(text, &version)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		unwind.With(&objio.LineError{Line: 1 + bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte{'\n'}), Cause: syntax.Error()})
	} else if !strings.HasPrefix(version.Asset.Version, "2") {
		unwind.Fail(fmt.Sprintf("only glTF 2 can be read, and this says that it is version %q", version.Asset.Version))
	} else if err := json.Unmarshal(text, &f.document); err != nil {
		unwind.Fail(strings.TrimPrefix(err.Error(), "json: "))
	}
	for _, name := range f.ExtensionsRequired {
		if !slices.Contains(supported, name) {
			unwind.Fail(fmt.Sprintf("it needs the extension %q, which scorp lacks", name))
		}
	}
	for _, name := range f.ExtensionsUsed {
		f.leaveOutIf(!slices.Contains(supported, name), fmt.Sprintf("the extension %q", name))
	}
	f.leaveOutIf(len(f.Cameras) > 0, "cameras")
	f.leaveOutIf(len(f.Scenes) > 1, "its other scenes")
}

func (f *file) leaveOutIf(present bool, what string) {
	if present {
		f.source.LeaveOut(what)
	}
}

func unpack(data []byte) (text, chunk []byte) {
	if len(data) < 12 || int(little.Uint32(data[8:])) > len(data) {
		unwind.Fail("the file is cut short")
	} else if version := little.Uint32(data[4:]); version != 2 {
		unwind.Fail(fmt.Sprintf("only glTF 2 can be read, and this is version %d", version))
	}
	for rest := data[12:max(12, little.Uint32(data[8:]))]; len(rest) >= 8; {
		size := int(little.Uint32(rest))
		if size > len(rest)-8 {
			unwind.Fail("the file is cut short")
		} else if kind := string(rest[4:8]); kind == jsonChunk && text == nil {
			text = rest[8 : 8+size]
		} else if kind == binaryChunk && chunk == nil {
			chunk = rest[8 : 8+size]
		}
		rest = rest[8+size:]
	}
	return text, chunk
}

// inline returns the bytes of a data URI.
func inline(uri string) (data []byte, ok bool) {
	if !strings.HasPrefix(uri, "data:") {
		return nil, false
	}
	_, encoded, _ := strings.Cut(uri, ";base64,")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil {
		unwind.Fail("a data URI is not base64")
	}
	return data, true
}

// nameIn undoes the escapes of a URI, unless the name with them is that of a file.
func (f *file) nameIn(uri string) string {
	if plain, err := url.PathUnescape(uri); err == nil && f.source.Find(uri) == "" {
		return plain
	}
	return uri
}

func (f *file) buffer(i int) []byte {
	b := at(f.Buffers, i, "buffer")
	if data, ok := f.buffers[i]; ok {
		return data
	}
	data, ok := inline(b.URI)
	if b.URI == "" {
		data = f.chunk
	} else if !ok {
		// Any bytes decode as a buffer, so only a file that was plainly made as one is taken.
		path := f.source.Find(f.nameIn(b.URI))
		err := error(nil)
		if extension := strings.ToLower(filepath.Ext(path)); extension != ".bin" && extension != ".glbin" && extension != ".glbuf" {
			unwind.Fail(fmt.Sprintf("its buffer %q is missing, or is not a .bin file; URLs are never fetched", b.URI))
		} else if data, err = os.ReadFile(path); err != nil {
			unwind.With(safefile.Explain(path, err))
		}
		f.budget += numbersPerByte * len(data)
	}
	if len(data) < b.ByteLength {
		unwind.Fail(fmt.Sprintf("buffer %d is cut short: it has %d bytes of %d", i, len(data), b.ByteLength))
	}
	f.buffers[i] = data
	return data
}

func (f *file) view(i int) (data []byte, stride int) {
	v := at(f.BufferViews, i, "buffer view")
	data = f.buffer(v.Buffer)
	if v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteOffset > len(data) || v.ByteLength > len(data)-v.ByteOffset || v.ByteStride < 0 || v.ByteStride > 252 {
		unwind.Fail(fmt.Sprintf("buffer view %d lies outside its buffer", i))
	}
	return data[v.ByteOffset:][:v.ByteLength], v.ByteStride
}

// numbers returns the elements of an accessor, one after another, and how many numbers each has.
func (f *file) numbers(i int, widths ...int) (values []float64, width int) {
	a := at(f.Accessors, i, "accessor")
	width = a.Type.Components()
	if !slices.Contains(widths, width) {
		unwind.Fail(fmt.Sprintf("accessor %d is of the wrong type", i))
	} else if a.Count < 0 || a.Count > f.budget/width {
		unwind.Fail(fmt.Sprintf("accessor %d has a count of %d, which the size of the file cannot account for", i, a.Count))
	}
	f.budget -= a.Count * width
	if a.BufferView != nil {
		values = f.decode(*a.BufferView, a.ByteOffset, a.Count, width, a.ComponentType, a.Normalized)
	} else {
		values = make([]float64, a.Count*width)
	}
	if s := a.Sparse; s != nil {
		patches := f.decode(s.Values.BufferView, s.Values.ByteOffset, s.Count, width, a.ComponentType, a.Normalized)
		for k, index := range f.decode(s.Indices.BufferView, s.Indices.ByteOffset, s.Count, 1, s.Indices.ComponentType, false) {
			copy(values[within(index, a.Count, "a sparse index")*width:], patches[k*width:][:width])
		}
	}
	return values, width
}

// spend takes from the budget for work that a few bytes can ask for again and again.
func (f *file) spend(numbers int) {
	f.budget -= numbers
	if f.budget < 0 {
		unwind.Fail("it uses its skins or morph targets more often than its size can account for")
	}
}

func within(index float64, count int, what string) int {
	if !(index >= 0 && index < float64(count)) {
		unwind.Fail(fmt.Sprintf("%s is %g, and there are only %d", what, index, count))
	}
	return int(index)
}

func (f *file) decode(view, offset, count, width int, kind gltf.ComponentType, normalised bool) []float64 {
	data, stride := f.view(view)
	size := kind.ByteSize()
	stride = cmp.Or(stride, size*width)
	if offset < 0 || offset > len(data) || count < 0 || count > len(data) || count > 0 && (count-1)*stride+size*width > len(data)-offset {
		unwind.Fail(fmt.Sprintf("an accessor lies outside buffer view %d", view))
	}
	values := make([]float64, count*width)
	for i := range values {
		b, most := data[offset+i/width*stride+i%width*size:], 1.0
		switch kind {
		case gltf.ComponentByte:
			values[i] = float64(int8(b[0]))
			most = math.MaxInt8
		case gltf.ComponentUbyte:
			values[i] = float64(b[0])
			most = math.MaxUint8
		case gltf.ComponentShort:
			values[i] = float64(int16(little.Uint16(b)))
			most = math.MaxInt16
		case gltf.ComponentUshort:
			values[i] = float64(little.Uint16(b))
			most = math.MaxUint16
		case gltf.ComponentUint:
			values[i] = float64(little.Uint32(b))
		default:
			values[i] = float64(math.Float32frombits(little.Uint32(b))) + 0
		}
		if normalised {
			values[i] = max(-1, values[i]/most)
		}
	}
	return values
}
