package gltf

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// What scorp has no use for is kept as JSON, with each index replaced by what it points to. So it stays right whatever
// is added to the scene or taken from it.

// owner is what any part of a file may have.
type owner struct {
	Name       string `json:"name,omitempty"`
	Extras     raw    `json:"extras,omitempty"`
	Extensions object `json:"extensions,omitempty"`
}

// owners are those of a file, with their extras as they were written.
type owners struct {
	owner
	Asset                            owner
	Scenes, Nodes, Skins, Animations []owner
	Meshes                           []struct {
		owner
		Primitives []owner
	}
	Accessors, BufferViews, Buffers []owner
}

// keptOwner has its name only if scorp would write another.
type keptOwner struct {
	owner
	Became string `json:"became,omitempty"` // its name in the scene
}

// nameFor is the file's own name, unless the user has given another since.
func (k keptOwner) nameFor(present string) string {
	if k.Name != "" && present == k.Became {
		return k.Name
	}
	return present
}

// keptFile is in the JSON of a scene.Kept of the whole scene.
type keptFile struct {
	Root      owner                `json:"root,omitzero"`
	Asset     owner                `json:"asset,omitzero"`
	Scene     owner                `json:"scene,omitzero"`
	Clips     map[string]keptOwner `json:"clips,omitempty"`
	Variants  []object             `json:"variants,omitempty"`
	Materials []object             `json:"materials,omitempty"` // that nothing has
	Cameras   []raw                `json:"cameras,omitempty"`   // likewise
	Images    []owner              `json:"images,omitempty"`
	LeftOut   []string             `json:"left_out,omitempty"`
}

// keptNode is in an object's data.
type keptNode struct {
	Node   keptOwner `json:"node,omitzero"`
	Mesh   keptMesh  `json:"mesh,omitzero"`
	Skin   owner     `json:"skin,omitzero"`
	Camera raw       `json:"camera,omitempty"`
	// Instanced marks a node that had instances, and Instance each of those.
	Instanced bool `json:"instanced,omitempty"`
	Instance  bool `json:"instance,omitempty"`
}

type keptMesh struct {
	owner
	Primitives map[int]owner `json:"primitives,omitempty"` // by the number of their material, or -1
	Morphed    []string      `json:"morphed,omitempty"`    // the attributes that its targets have
}

const dataName = "scorp.gltf"

func keptOf(o scene.Object) (kept keptNode) {
	_ = json.Unmarshal(o.Data.Value(dataName), &kept) // most have none
	return kept
}

// indexed are the extensions that point into a list at the root: its key, and that of the index.
var indexed = map[string][2]string{
	lights:            {"lights", "light"},
	"KHR_xmp_json_ld": {"packets", "packet"},
}

// understood are those that the reader itself acts on.
var understood = []string{
	nodeVisibility, instancing, variants, dracoMeshes, animationPointer, meshoptNames[0], meshoptNames[1],
}

// The extras that scorp reads and writes itself.
const (
	bodyKey        = "scorp_body"
	unitKey        = "scorp_unit" // of the scene that was written; empty if that had none
	rateKey        = "fps"
	targetNamesKey = "targetNames" // by custom
)

// keep takes all of an owner but some of those, and any unknown extension, which may hold indices.
func (f *file) keep(from owner, ownExtras ...string) (kept owner) {
	kept = owner{Name: from.Name, Extras: from.Extras, Extensions: f.resolved(from.Extensions)}
	extras := objectOf(from.Extras)
	for _, key := range ownExtras {
		if extras[key] != nil {
			delete(extras, key)
			kept.Extras = nil
			if len(extras) > 0 {
				kept.Extras = encode(extras)
			}
		}
	}
	for _, name := range kept.Extensions.keys() {
		if _, isIndexed := indexed[name]; !isIndexed {
			f.leaveOutIf(!slices.Contains(understood, name), fmt.Sprintf("the extension %q", name))
			delete(kept.Extensions, name)
		}
	}
	if len(kept.Extensions) == 0 {
		kept.Extensions = nil
	}
	return kept
}

// resolved puts what each indexed extension points to in the place of its index.
func (f *file) resolved(extensions object) object {
	out := object{}
	for name, text := range extensions {
		keys, isIndexed := indexed[name]
		if !isIndexed {
			out[name] = text
			continue
		}
		if f.lists[name] == nil {
			f.lists[name] = member[[]raw](f.owners.Extensions.child(name), keys[0], nil)
		}
		own := objectOf(text)
		if i := member(own, keys[1], -1); i >= 0 && i < len(f.lists[name]) {
			f.spend(len(f.lists[name][i]))
			own[keys[1]] = f.lists[name][i]
			out[name] = encode(own)
		}
	}
	return out
}

// numbered undoes that.
func (w *writer) numbered(extensions object) object {
	out := object{}
	for _, name := range extensions.keys() {
		w.uses(name)
		out[name] = extensions[name]
		if keys, isIndexed := indexed[name]; isIndexed {
			own := extensions.child(name)
			own[keys[1]] = encode(w.list(name).add(encode(own.child(keys[1]))))
			out[name] = encode(own)
		}
	}
	return out
}

// restore gives a part of the file what was kept of it, and some extras of our own, which may be nil.
func (w *writer) restore(kept owner, own object, extras *any, extensions *gltf.Extensions) {
	all := objectOf(kept.Extras)
	for key, value := range own {
		all[key] = value
	}
	if kept.Extras != nil && (len(own) == 0 || kept.Extras[0] != '{') {
		*extras = kept.Extras
	} else if len(all) > 0 {
		*extras = all
	}
	for name, value := range w.numbered(kept.Extensions) {
		addExtension(extensions, name, value)
	}
}

func addExtension(to *gltf.Extensions, name string, value raw) {
	if *to == nil {
		*to = gltf.Extensions{}
	}
	(*to)[name] = value
}

// keepFile comes last, once all is known that has been left out.
func (f *file) keepFile() {
	kept := keptFile{Root: f.keep(f.owners.owner), Asset: f.keep(f.owners.Asset, unitKey), Clips: f.clips}
	if shown := f.shownScene(); shown < len(f.owners.Scenes) {
		kept.Scene = f.keep(f.owners.Scenes[shown])
	}
	kept.Variants = f.variants
	images := imageKeeper{file: f}
	for i := range f.Materials {
		if !f.usedMaterials[i] {
			kept.Materials = append(kept.Materials, images.lift(i))
		}
	}
	kept.Images = images.owners
	for i, camera := range f.Cameras {
		if !f.usedCameras[i] {
			kept.Cameras = append(kept.Cameras, camera)
		}
	}
	for _, each := range slices.Concat(f.owners.Accessors, f.owners.BufferViews, f.owners.Buffers) {
		f.leaveOutIf(f.keep(each).Extras != nil, "the extras of accessors and buffers")
	}
	if all := f.source.Inside(inside.Key{}).LeftOut(); all != nil {
		kept.LeftOut = []string{fmt.Sprintf("what was not read from %s (%s)", f.source.Stem(), strings.Join(all, ", "))}
	}
	text := string(encode(kept))
	if text != "{}" || f.Asset.Copyright != "" {
		f.draft.Inside(inside.Key{}).Keep(scene.NewKept(inside.Key{}, f.Asset.Copyright, text, images.all))
	}
}

// readUnit brings back the unit of one of our own files. Many others are not in metres as they should be, so that is
// only presumed.
func (f *file) readUnit() {
	source := f.source.Inside(inside.Key{})
	switch unit := member[*scene.Unit](objectOf(f.owners.Asset.Extras), unitKey, nil); {
	case unit == nil:
		source.ShouldBeIn("m")
	case unit.Millimetres() > 0:
		source.WasConverted(*unit, "m")
	}
}

type body struct {
	Static   bool        `json:"static"`
	Shape    scene.Shape `json:"shape"`
	Mass     float64     `json:"mass"`
	Friction float64     `json:"friction"`
	Bounce   float64     `json:"bounce"`
}

func (f *file) bodyOf(node int) *scene.Body {
	return (*scene.Body)(member[*body](objectOf(f.owners.Nodes[node].Extras), bodyKey, nil))
}
