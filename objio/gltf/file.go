// Package gltf registers glTF 2, as text and as GLB. Import it for that effect.
package gltf

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

func init() {
	const carries = objio.Materials | objio.Textures | objio.UVs | objio.Colours |
		objio.Hierarchy | objio.Rigs | objio.Bodies | objio.Extras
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
	instancing       = "EXT_mesh_gpu_instancing"
	lights           = "KHR_lights_punctual"
	variants         = "KHR_materials_variants"
)

var little = binary.LittleEndian

// document is the library's, with our animations, and with what is kept as it was written.
type document struct {
	gltf.Document
	Animations []*animation `json:"animations,omitempty"`
	Materials  []raw        `json:"materials,omitempty"`
	Textures   []raw        `json:"textures,omitempty"`
	Samplers   []raw        `json:"samplers,omitempty"`
	Images     []raw        `json:"images,omitempty"`
	Cameras    []raw        `json:"cameras,omitempty"`
}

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
	views     map[int][]byte    // that have been unpacked
	decoded   map[int][]float64 // accessors, likewise
	images    map[int]readImage
	materials map[materialKey]readMaterial
	meshes    map[int]*mesh.Mesh
	nodes     []node

	owners                     owners
	lists                      map[string][]raw // of the indexed extensions
	variants                   []object
	clips                      map[string]keptOwner
	usedMaterials, usedCameras map[int]bool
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
	data, err := source.Inside(inside.Key{}).ReadAll()
	if err != nil {
		return err
	}
	f := file{
		source:    source,
		draft:     d,
		budget:    1<<20 + numbersPerByte*len(data),
		buffers:   map[int][]byte{},
		views:     map[int][]byte{},
		decoded:   map[int][]float64{},
		images:    map[int]readImage{},
		materials: map[materialKey]readMaterial{},
		meshes:    map[int]*mesh.Mesh{},

		lists:         map[string][]raw{},
		clips:         map[string]keptOwner{},
		usedMaterials: map[int]bool{},
		usedCameras:   map[int]bool{},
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
	var version struct {
		Asset struct{ Version, MinVersion string }
	}
	err := json.Unmarshal(text, &version)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:min(int(syntax.Offset), len(text))]
		unwind.With(&objio.LineError{Line: 1 + bytes.Count(before, []byte{'\n'}), Cause: syntax.Error()})
	}
	if !strings.HasPrefix(version.Asset.Version, "2") {
		unwind.Fail(fmt.Sprintf("only glTF 2 can be read, and this says that it is version %q", version.Asset.Version))
	}
	if least := version.Asset.MinVersion; least > "2.0" {
		unwind.Fail(fmt.Sprintf("it needs version %q of glTF, and scorp knows 2.0", least))
	}
	text = withPlainIntegers(text)
	if err := cmp.Or(json.Unmarshal(text, &f.document), json.Unmarshal(text, &f.owners)); err != nil {
		unwind.Fail(strings.TrimPrefix(err.Error(), "json: "))
	}
	f.refuseUnknownGeometry()
	f.variants = member[[]object](f.owners.Extensions.child(variants), "variants", nil)
	f.leaveOutIf(len(f.Scenes) > 1, "its other scenes")
}

// refuseUnknownGeometry looks for an extension that is required where the vertices are.
func (f *file) refuseUnknownGeometry() {
	holders := slices.Concat(f.owners.Accessors, f.owners.BufferViews, f.owners.Buffers)
	for _, m := range f.owners.Meshes {
		holders = append(holders, m.Primitives...)
	}
	for _, holder := range holders {
		for _, name := range holder.Extensions.keys() {
			if slices.Contains(f.ExtensionsRequired, name) && !slices.Contains(understood, name) {
				unwind.Fail(fmt.Sprintf("its meshes need the extension %q, which scorp lacks", name))
			}
		}
	}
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
