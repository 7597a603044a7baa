package gltf

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

const (
	pbrKey           = "pbrMetallicRoughness"
	unlit            = "KHR_materials_unlit"
	emissiveStrength = "KHR_materials_emissive_strength"
)

var alphaModes = []string{scene.Ignored: "OPAQUE", scene.Masked: "MASK", scene.Blended: "BLEND"}

// The numbers that samplers have.
var wraps = []int{scene.Repeat: 10497, scene.Clamp: 33071, scene.Mirror: 33648}

const nearest, linear, nearestMipmaps, linearMipmaps = 9728, 9729, 9984, 9987

// slot is where a material has one of its maps.
type slot struct {
	key      string
	isInPBR  bool
	strength string // the key of that, if it has one
}

// slots is in the order of scene.Material.Maps.
var slots = [...]slot{
	{key: "baseColorTexture", isInPBR: true},
	{key: "normalTexture", strength: "scale"},
	{key: "emissiveTexture"},
	{key: "metallicRoughnessTexture", isInPBR: true},
	{key: "occlusionTexture", strength: "strength"},
}

func (s slot) in(m object) object {
	if s.isInPBR {
		m = m.child(pbrKey)
	}
	return m.child(s.key)
}

func (s slot) set(m, use object) {
	if !s.isInPBR {
		m.setChild(s.key, use)
		return
	}
	pbr := m.child(pbrKey)
	pbr.setChild(s.key, use)
	m.setChild(pbrKey, pbr)
}

func mapsOf(m *scene.Material) [len(slots)]**scene.Texture {
	return [...]**scene.Texture{&m.ColourMap, &m.NormalMap, &m.EmissiveMap, &m.RoughnessMap, &m.OcclusionMap}
}

// keptMaterial is in the JSON of a material's scene.Kept.
type keptMaterial struct {
	Lifted   object        `json:"lifted"`
	Number   int           `json:"number"` // in its file
	Became   string        `json:"became"` // its name in the scene
	Images   []owner       `json:"images,omitempty"`
	Mappings []keptMapping `json:"mappings,omitempty"`
}

// keptMapping is what stands in for the material in some variants.
type keptMapping struct {
	owner
	Variants []object `json:"variants"`
	Material object   `json:"material,omitempty"` // lifted; nil for itself
}

func keptOfMaterial(m scene.Material) (keptMaterial, keptImages) {
	kept := keptMaterial{Lifted: object{}, Number: -1}
	if m.Kept == nil || json.Unmarshal([]byte(m.Kept.Inside(inside.Key{}).JSON), &kept) != nil || kept.Lifted == nil {
		return keptMaterial{Lifted: object{}, Number: -1}, keptImages{}
	}
	return kept, keptImages{m.Kept.Inside(inside.Key{}).Images, kept.Images}
}

type materialKey struct {
	number   int
	mappings string
}

// readMaterial is one of the scene, and the UVs that its faces take as their first.
type readMaterial struct {
	number int32
	base   placement
}

// material is that of a primitive. Two with one material but other variants get one each.
func (f *file) material(number *int, primitive owner) readMaterial {
	mappings := primitive.Extensions[variants]
	if number == nil {
		f.leaveOutIf(mappings != nil, "the variants of a mesh that has no material")
		return readMaterial{base: placementOf(nil)}
	}
	key := materialKey{*number, string(mappings)}
	if known, isRead := f.materials[key]; isRead {
		return known
	}
	images := imageKeeper{file: f}
	kept := keptMaterial{Lifted: images.lift(*number), Number: *number}
	images.convertGlossiness(kept.Lifted)
	kept.Mappings = f.mappings(objectOf(mappings), *number, &images)
	kept.Images = images.owners
	m := materialOf(kept.Lifted, images.keptImages)
	n := f.draft.AddMaterial(m)
	m, _ = f.draft.Material(n)
	kept.Became = m.Name
	m.Kept = scene.NewKept(inside.Key{}, "", string(encode(kept)), images.all)
	f.draft.SetMaterial(n, m)
	f.materials[key] = readMaterial{n, placementOf(firstUse(kept.Lifted))}
	return f.materials[key]
}

func (f *file) mappings(extension object, own int, images *imageKeeper) (kept []keptMapping) {
	type mapping struct {
		owner
		Material int
		Variants []int
	}
	for _, from := range member[[]mapping](extension, "mappings", nil) {
		m := keptMapping{owner: f.keep(from.owner)}
		for _, i := range from.Variants {
			m.Variants = append(m.Variants, f.variants[within(float64(i), len(f.variants), "a variant")])
			f.spend(len(f.variants[i]["name"]))
		}
		if from.Material != own {
			m.Material = images.lift(from.Material)
		}
		kept = append(kept, m)
	}
	return kept
}

func materialOf(lifted object, images keptImages) scene.Material {
	m := scene.NewMaterial(member(lifted, "name", ""))
	pbr := lifted.child(pbrKey)
	colour := member(pbr, "baseColorFactor", mgl64.Vec4{1, 1, 1, 1})
	m.Colour = colour.Vec3()
	m.Metallic = member(pbr, "metallicFactor", 1.0)
	m.SetRoughness(member(pbr, "roughnessFactor", 1.0))
	m.Emissive = member(lifted, "emissiveFactor", mgl64.Vec3{})
	m.TwoSided = member(lifted, "doubleSided", false)
	m.Alpha = scene.Alpha(max(0, slices.Index(alphaModes, member(lifted, "alphaMode", ""))))
	m.Cutoff = member(lifted, "alphaCutoff", 0.5)
	m.Unlit = lifted.child("extensions")[unlit] != nil
	m.Glow = glowOf(lifted)
	if m.Alpha != scene.Ignored {
		m.Opacity = colour[3]
	}
	base := placementOf(firstUse(lifted))
	for i, s := range slots {
		use := s.in(lifted)
		*mapsOf(&m)[i] = images.shown(use)
		if len(use) > 0 {
			m.Sampling[i] = samplingOf(use, s, base)
		}
	}
	return m
}

// glowOf is never quite zero if it is given, since that stands for none.
func glowOf(lifted object) float64 {
	if strength := member[*float64](lifted.extension(emissiveStrength), "emissiveStrength", nil); strength != nil {
		return max(*strength, 1e-30)
	}
	return 0
}

func samplingOf(use object, in slot, base placement) (s scene.Sampling) {
	sampler := use.child("index").child("sampler")
	for k, key := range []string{"wrapS", "wrapT"} {
		s.Wrap[k] = scene.Wrap(max(0, slices.Index(wraps, member(sampler, key, 0))))
	}
	s.Nearest = member(sampler, "magFilter", linear) == nearest
	s.Fade = 1 - member(use, in.strength, 1.0)
	own := placementOf(use)
	s.SecondUVs = own.set != base.set
	if s.SecondUVs {
		s.Transform = own.transform
	} else if own != base {
		s.Transform = own.transform.Mul3(base.transform.Inv())
	}
	return s
}

// firstUse is that of the first texture, or is empty. scorp edits its UVs, with its transform worked in.
func firstUse(lifted object) object {
	for _, i := range []int{0, 2, 1, 3, 4} {
		if use := slots[i].in(lifted); len(use) > 0 {
			return use
		}
	}
	return object{}
}

// placement is how a texture lies on a mesh.
type placement struct {
	set       int
	transform mgl64.Mat3 // invertible
}

func placementOf(use object) placement {
	const mostSets = 31
	t := use.extension(textureTransform)
	offset := member(t, "offset", mgl64.Vec2{})
	scale := member(t, "scale", mgl64.Vec2{1, 1})
	move := mgl64.Translate2D(offset[0], offset[1])
	turn := mgl64.HomogRotate2D(-member(t, "rotation", 0.0))
	set := member(t, "texCoord", member(use, "texCoord", 0))
	stretch := mgl64.Scale2D(cmp.Or(scale[0], 1), cmp.Or(scale[1], 1))
	return placement{min(max(set, 0), mostSets), move.Mul3(turn).Mul3(stretch)}
}
