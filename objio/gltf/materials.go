package gltf

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/scene"
)

var alphaModes = map[gltf.AlphaMode]scene.Alpha{
	gltf.AlphaOpaque: scene.Ignored,
	gltf.AlphaMask:   scene.Masked,
	gltf.AlphaBlend:  scene.Blended,
}

func (f *file) material(i *int) int32 {
	if i == nil {
		return 0
	}
	if n, ok := f.materials[*i]; ok {
		return n
	}
	from := at(f.Materials, *i, "material")
	m := scene.NewMaterial(from.Name)
	pbr := from.PBRMetallicRoughness
	if pbr == nil {
		pbr = new(gltf.PBRMetallicRoughness)
	}
	base := pbr.BaseColorFactorOrDefault()
	m.Colour = mgl64.Vec3(base[:3])
	m.Emissive = from.EmissiveFactor
	m.Metallic = pbr.MetallicFactorOrDefault()
	m.TwoSided = from.DoubleSided
	m.Alpha = alphaModes[from.AlphaMode]
	m.Cutoff = from.AlphaCutoffOrDefault()
	m.SetRoughness(pbr.RoughnessFactorOrDefault())
	if m.Alpha != scene.Ignored {
		m.Opacity = base[3]
	}
	if t := pbr.BaseColorTexture; t != nil {
		m.ColourMap = f.texture(t.Index)
	}
	if t := from.NormalTexture; t != nil && t.Index != nil {
		m.NormalMap = f.texture(*t.Index)
		f.leaveOutIf(t.ScaleOrDefault() != 1, "the strength of normal maps")
	}
	if t := from.EmissiveTexture; t != nil {
		m.EmissiveMap = f.texture(t.Index)
	}
	if pbr.MetallicRoughnessTexture != nil { // the factors are then usually 1, and mean nothing by themselves
		f.source.LeaveOut("metallic and roughness textures")
		m.Metallic = 0
		m.SetRoughness(0.7 * m.Roughness)
	}
	f.leaveOutIf(from.OcclusionTexture != nil, "occlusion textures")
	f.materials[*i] = f.draft.AddMaterial(m)
	return f.materials[*i]
}

func (f *file) texture(i int) *scene.Texture {
	t := at(f.Textures, i, "texture")
	if t.Source == nil {
		return nil
	}
	if t.Sampler != nil {
		s := at(f.Samplers, *t.Sampler, "sampler")
		f.leaveOutIf(s.WrapS != gltf.WrapRepeat || s.WrapT != gltf.WrapRepeat, "clamping and mirroring of textures")
		f.leaveOutIf(s.MagFilter == gltf.MagNearest, "the sharp pixels of textures")
	}
	if f.images[*t.Source] != nil {
		return f.images[*t.Source]
	}
	image := at(f.Images, *t.Source, "image")
	data, held := inline(image.URI)
	if image.BufferView != nil {
		data, _ = f.view(*image.BufferView)
	}
	if held || image.BufferView != nil {
		f.images[*t.Source] = f.source.Embedded(cmp.Or(image.Name, fmt.Sprint("image", *t.Source)), data)
	} else {
		f.images[*t.Source] = f.source.Texture(f.nameIn(image.URI))
	}
	return f.images[*t.Source]
}

// placement is how a texture lies on a mesh.
type placement struct {
	Offset, Scale [2]float64
	Rotation      float64
	TexCoord      int
}

// mapping gives the set of UVs that a material's first texture uses, and the transform that they go through.
func (f *file) mapping(material *int) (set int, transform mgl64.Mat3) {
	if material == nil {
		return 0, mgl64.Ident3()
	}
	var all []placement
	add := func(set int, extensions gltf.Extensions) {
		all = append(all, placement{Scale: [2]float64{1, 1}, TexCoord: set})
		decodeExtension(extensions, textureTransform, &all[len(all)-1])
		f.leaveOutIf(all[len(all)-1] != all[0], "the separate UVs of normal and emissive textures")
	}
	m := at(f.Materials, *material, "material")
	if pbr := m.PBRMetallicRoughness; pbr != nil && pbr.BaseColorTexture != nil {
		add(pbr.BaseColorTexture.TexCoord, pbr.BaseColorTexture.Extensions)
	}
	if t := m.EmissiveTexture; t != nil {
		add(t.TexCoord, t.Extensions)
	}
	if t := m.NormalTexture; t != nil {
		add(t.TexCoord, t.Extensions)
	}
	if all == nil {
		return 0, mgl64.Ident3()
	}
	t := all[0]
	move := mgl64.Translate2D(t.Offset[0], t.Offset[1])
	turn := mgl64.HomogRotate2D(-t.Rotation)
	scale := mgl64.Scale2D(t.Scale[0], t.Scale[1])
	return t.TexCoord, move.Mul3(turn).Mul3(scale)
}
