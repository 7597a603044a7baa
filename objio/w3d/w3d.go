// Package w3d registers a reader for Westwood 3D, the format of Command & Conquer. Import it for that effect.
package w3d

import (
	"bytes"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/objio/internal/unwind"
	"github.com/scorp/scorp/scene"
)

func init() {
	objio.Register(objio.Format{
		Name:       "W3D",
		Extensions: []string{".w3d"},
		ZUp:        true,
		Read:       read,
	})
}

// The chunks at the top of a file.
const (
	meshChunk       = 0x000
	hierarchyChunk  = 0x100
	plainClipChunk  = 0x200
	packedClipChunk = 0x280
	oldModelChunk   = 0x300
	modelChunk      = 0x700
	boxChunk        = 0x740
)

var skipped = map[uint32]string{
	0x2C0:    "morph animations",
	0x400:    "old LOD models",
	0x420:    "collections",
	0x440:    "points",
	0x460:    "lights",
	0x500:    "emitters",
	0x600:    "aggregates",
	boxChunk: "collision boxes",
	0x741:    "spheres",
	0x742:    "rings",
	0x800:    "lightscapes",
	0x900:    "dazzles",
	0xA00:    "sounds",
	0xB00:    "shader meshes",
}

// file is one being read. Its maps go by names in lower case.
type file struct {
	source *objio.Source
	draft  *scene.Draft
	// budget is how many more corners and bones may be made, since a few bytes can name a mesh or a skeleton again.
	budget      int
	parts       map[string]*part
	shortNames  map[string]bool // of the meshes
	hierarchies map[string]chunk
	skeletons   map[string][]*skeleton // those in the scene
	materials   map[scene.Material]int32
}

func read(source *objio.Source, d *scene.Draft) error {
	data, err := source.Inside(inside.Key{}).ReadAll()
	if err != nil {
		return err
	}
	f := file{
		source:      source,
		draft:       d,
		budget:      1<<20 + 4*len(data),
		parts:       map[string]*part{},
		shortNames:  map[string]bool{},
		hierarchies: map[string]chunk{},
		skeletons:   skeletonsIn(d),
		materials:   map[scene.Material]int32{},
	}
	return unwind.Catch(func() { f.add(topOf(data)) })
}

func topOf(data []byte) chunks {
	top := chunk{data: data}.inside()
	end := 0
	for _, c := range top {
		end = c.at + len(c.data)
	}
	if len(bytes.Trim(data[end:], "\x00")) > 0 {
		unwind.Fail("the file is cut short")
	}
	return slices.DeleteFunc(top, func(c chunk) bool { return len(c.data) == 0 })
}

func (f *file) spend(cost int) {
	unwind.With(f.source.Progress(1))
	f.budget -= cost
	if f.budget < 0 {
		unwind.Fail("it uses its meshes or skeletons more often than its size can account for")
	}
}

func (f *file) add(top chunks) {
	if len(top.with(meshChunk, hierarchyChunk, plainClipChunk, packedClipChunk)) == 0 {
		unwind.Fail("the file holds no mesh, skeleton or animation")
	}
	for _, c := range top {
		if what, known := skipped[c.id]; known {
			f.source.LeaveOut(what)
		}
	}

	// Index what the models refer to.
	var parts []*part
	for _, c := range top.with(meshChunk) {
		p := f.readPart(c)
		parts = append(parts, p)
		f.parts[strings.ToLower(p.fullName)] = p
		f.shortNames[strings.ToLower(p.name)] = true
	}
	for _, c := range top.with(boxChunk) {
		f.parts[strings.ToLower(c.name(8, longName))] = nil // known, and with nothing to show
	}
	for _, c := range top.with(hierarchyChunk) {
		f.hierarchies[strings.ToLower(hierarchyName(c))] = c
	}

	// Add the models, or else the meshes by themselves.
	for _, c := range top.with(modelChunk) {
		f.addModel(readModel(c))
	}
	for _, c := range top.with(oldModelChunk) {
		f.addModel(readOldModel(c))
	}
	modelled := slices.ContainsFunc(parts, func(p *part) bool { return p.used })
	for _, p := range parts {
		if !modelled {
			m := f.build(p, nil)
			f.draft.Add(scene.Object{Name: p.name, Mesh: m, Transform: f.source.ToScene(), Hidden: p.hidden})
		} else if !p.used {
			f.source.LeaveOut("meshes that its model does not use")
		}
	}

	// Add the skeletons that no model has, and then the clips.
	for _, c := range top.with(hierarchyChunk) {
		f.skeletonsNamed(hierarchyName(c))
	}
	for _, c := range top.with(plainClipChunk) {
		f.addClip(readPlainClip(c))
	}
	for _, c := range top.with(packedClipChunk) {
		f.addClip(readPackedClip(c))
	}
}
