// Package gltf registers glTF 2, as text and as GLB. Import it for that effect.
package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

func init() {
	const carries = objio.Materials | objio.Textures | objio.UVs | objio.Colours |
		objio.Hierarchy | objio.Rigs | objio.Bodies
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

// A GLB file is a header of the magic, the version and the size, and then chunks that each start with a size and a
// type.
const (
	magic         = "glTF"
	glbVersion    = 2
	glbHeaderSize = 12
	chunkHeadSize = 8
	jsonChunk     = "JSON"
	binaryChunk   = "BIN\x00"
)

// The extensions that need code of their own.
const (
	textureTransform = "KHR_texture_transform"
	nodeVisibility   = "KHR_node_visibility"
	animationPointer = "KHR_animation_pointer"
)

var (
	little    = binary.LittleEndian
	supported = []string{textureTransform, nodeVisibility, animationPointer, "KHR_mesh_quantization"}
)

// file is a document being read. Every index and offset in it is checked before it is used, and a fault unwinds to
// read.
type file struct {
	document
	source *objio.Source
	draft  *scene.Draft
	chunk  []byte
	// budget is how many more numbers may be taken, since accessors can overlap, or stand for zeros that are not
	// stored.
	budget int

	buffers   map[int][]byte
	images    map[int]*scene.Texture
	materials map[int]int32
	meshes    map[int]*mesh.Mesh
	nodes     []node
}

// at returns an entry of a list, and gives up on the file if there is none.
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
		source:    source,
		draft:     d,
		budget:    1<<20 + numbersPerByte*len(data),
		buffers:   map[int][]byte{},
		images:    map[int]*scene.Texture{},
		materials: map[int]int32{},
		meshes:    map[int]*mesh.Mesh{},
	}
	return unwind.Catch(func() {
		f.parse(data)
		f.readUnit()
		f.addScene()
	})
}

func (f *file) parse(text []byte) {
	if bytes.HasPrefix(text, []byte(magic)) {
		text, f.chunk = splitGLB(text)
	}
	text = words.Text(text)
	var version struct{ Asset struct{ Version string } }
	err := json.Unmarshal(text, &version)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:min(int(syntax.Offset), len(text))]
		unwind.With(&objio.LineError{Line: 1 + bytes.Count(before, []byte{'\n'}), Cause: syntax.Error()})
	}
	if !strings.HasPrefix(version.Asset.Version, "2") {
		unwind.Fail(fmt.Sprintf("only glTF 2 can be read, and this says that it is version %q", version.Asset.Version))
	}
	if err := json.Unmarshal(text, &f.document); err != nil {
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

// splitGLB returns the first chunk of each type.
func splitGLB(data []byte) (text, chunk []byte) {
	if len(data) < glbHeaderSize {
		unwind.Fail("the file is cut short")
	}
	end := int(little.Uint32(data[8:]))
	if end > len(data) {
		unwind.Fail("the file is cut short")
	}
	if version := little.Uint32(data[4:]); version != glbVersion {
		unwind.Fail(fmt.Sprintf("only glTF 2 can be read, and this is version %d", version))
	}
	rest := data[glbHeaderSize:max(glbHeaderSize, end)]
	for len(rest) >= chunkHeadSize {
		size := int(little.Uint32(rest))
		kind := string(rest[4:chunkHeadSize])
		rest = rest[chunkHeadSize:]
		if size > len(rest) {
			unwind.Fail("the file is cut short")
		}
		if kind == jsonChunk && text == nil {
			text = rest[:size]
		}
		if kind == binaryChunk && chunk == nil {
			chunk = rest[:size]
		}
		rest = rest[size:]
	}
	return text, chunk
}
