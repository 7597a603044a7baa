package gltf

import (
	"bytes"
	"maps"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/scene"
)

// writtenMaterial is what a primitive needs to know of its own.
type writtenMaterial struct {
	number   *int
	original int       // its number in the file that it came from, or -1
	base     placement // of the UVs that scorp edits
	sets     int       // of UVs, that it needs
	bumped   int       // the set that needs tangents, or -1
	mappings []object  // to its variants
}

func (w *writer) material(n int32) writtenMaterial {
	if known, isWritten := w.materials[n]; isWritten {
		return known
	}
	out := writtenMaterial{original: -1, bumped: -1, base: placementOf(nil)}
	m, exists := w.scene.Material(n)
	if !exists {
		return out
	}
	if plain := scene.NewMaterial(""); m.Ambient != plain.Ambient || m.Specular != plain.Specular {
		w.target.LeaveOut("ambient and specular colours")
	}
	kept, images := keptOfMaterial(m)
	out.original = kept.Number
	out.base = placementOf(firstUse(kept.Lifted))
	lifted := revised(kept, &images, m)
	out.number = new(w.addMaterial(lifted, images, &out))
	for _, mapping := range kept.Mappings {
		out.mappings = append(out.mappings, w.mapping(mapping, images, &out))
	}
	w.materials[n] = out
	return out
}

// addMaterial notes what a material needs of a primitive.
func (w *writer) addMaterial(lifted object, images keptImages, needs *writtenMaterial) int {
	m := w.lower(lifted, images)
	mapUses(m, 0, func(use object) object {
		needs.sets = max(needs.sets, placementOf(use).set+1, member(use, "texCoord", 0)%32+1)
		return use
	})
	text := encode(m)
	hasDirection := bytes.Contains(text, []byte(`ormalTexture"`)) || bytes.Contains(text, []byte(`_anisotropy"`))
	if hasDirection && needs.bumped < 0 {
		needs.bumped = placementOf(m.child("normalTexture")).set
		needs.sets = max(needs.sets, 1)
	}
	return w.materialList.add(text)
}

func (w *writer) mapping(kept keptMapping, images keptImages, of *writtenMaterial) object {
	out := objectOf(encode(kept.owner))
	out.setChild("extensions", w.numbered(kept.Extensions))
	var numbers []int
	for _, variant := range kept.Variants {
		numbers = append(numbers, w.list(variants).add(encode(variant)))
	}
	out["variants"] = encode(numbers)
	out["material"] = encode(of.number)
	if kept.Material != nil {
		out["material"] = encode(w.addMaterial(kept.Material, images, of))
	}
	return out
}

func (w *writer) restoreMappings(p *gltf.Primitive, m writtenMaterial) {
	if m.mappings != nil {
		addExtension(&p.Extensions, variants, encode(map[string][]object{"mappings": m.mappings}))
	}
}

// revised is the lifted material that was kept, if any, with all that scorp knows of it brought up to date.
func revised(kept keptMaterial, images *keptImages, m scene.Material) object {
	out := kept.Lifted
	was := materialOf(out, *images)
	first := firstUse(out)
	out["name"] = encode(keptOwner{owner{Name: was.Name}, kept.Became}.nameFor(m.Name))
	reviseNumbers(out, m)
	for i, s := range slots {
		use := s.in(out)
		if len(use) == 0 { // a new map lies as the first does
			use = maps.Clone(first)
			maps.DeleteFunc(use, func(key string, _ raw) bool { return key != "texCoord" && key != "extensions" })
		}
		t := m.Maps()[i]
		if t == nil {
			s.set(out, nil)
			continue
		}
		if t != was.Maps()[i] {
			images.add(use, t)
		}
		reviseSampling(use, s, m.Sampling[i], was.Sampling[i])
		s.set(out, use)
	}
	if surfaceOf(m) != surfaceOf(was) {
		out.setExtension(specularGlossiness, nil) // which would overrule the edit
	}
	return out
}

// surfaceOf is as much of a material as specular colours and glossiness stand for.
func surfaceOf(m scene.Material) scene.Material {
	return scene.Material{
		Colour: m.Colour, Opacity: m.Opacity, Metallic: m.Metallic, Roughness: m.Roughness,
		ColourMap: m.ColourMap, RoughnessMap: m.RoughnessMap,
	}
}

func reviseNumbers(out object, m scene.Material) {
	pbr := out.child(pbrKey)
	put(pbr, "baseColorFactor", m.Colour.Vec4(m.Opacity), mgl64.Vec4{1, 1, 1, 1})
	put(pbr, "metallicFactor", m.Metallic, 1)
	put(pbr, "roughnessFactor", m.Roughness, 1)
	out.setChild(pbrKey, pbr)
	put(out, "emissiveFactor", m.Emissive, mgl64.Vec3{})
	put(out, "doubleSided", m.TwoSided, false)
	if m.Transparent() {
		m.Alpha = scene.Blended
	}
	put(out, "alphaMode", alphaModes[m.Alpha], alphaModes[scene.Ignored])
	delete(out, "alphaCutoff")
	if m.Alpha == scene.Masked {
		out["alphaCutoff"] = encode(m.Cutoff)
	}
	if m.Unlit {
		out.setExtension(unlit, out.extension(unlit))
	} else {
		out.setExtension(unlit, nil)
	}
	strength := out.extension(emissiveStrength)
	if m.Glow > 0 && m.Glow != glowOf(out) {
		strength["emissiveStrength"] = encode(m.Glow)
		out.setExtension(emissiveStrength, strength)
	}
}

func reviseSampling(use object, in slot, now, was scene.Sampling) {
	if in.strength != "" && now.Fade != was.Fade {
		put(use, in.strength, 1-now.Fade, 1)
	}
	if now.Wrap == was.Wrap && now.Nearest == was.Nearest {
		return
	}
	texture := use.child("index")
	sampler := texture.child("sampler")
	put(sampler, "wrapS", wraps[now.Wrap[0]], wraps[scene.Repeat])
	put(sampler, "wrapT", wraps[now.Wrap[1]], wraps[scene.Repeat])
	filters := [2]int{linear, linearMipmaps}
	if now.Nearest {
		filters = [2]int{nearest, nearestMipmaps}
	}
	if now.Nearest != was.Nearest {
		sampler["magFilter"] = encode(filters[0])
		sampler["minFilter"] = encode(filters[1])
	}
	texture.setChild("sampler", sampler)
	use["index"] = encode(texture)
}
