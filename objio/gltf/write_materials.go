package gltf

import (
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/scene"
)

func (w *writer) material(n int32) *int {
	m, ok := w.scene.Material(n)
	if !ok || w.materials[n] != nil {
		return w.materials[n]
	}
	out := &gltf.Material{
		Name:            m.Name,
		DoubleSided:     m.TwoSided,
		EmissiveFactor:  m.Emissive,
		EmissiveTexture: w.texture(m.EmissiveMap),
	}
	colour := [4]float64(m.Colour.Vec4(m.Opacity))
	out.PBRMetallicRoughness = &gltf.PBRMetallicRoughness{
		BaseColorFactor:  &colour,
		BaseColorTexture: w.texture(m.ColourMap),
		MetallicFactor:   &m.Metallic,
		RoughnessFactor:  &m.Roughness,
	}
	if t := w.texture(m.NormalMap); t != nil {
		out.NormalTexture = &gltf.NormalTexture{Index: &t.Index}
	}
	if m.Transparent() {
		out.AlphaMode = gltf.AlphaBlend
	} else if m.Alpha == scene.Masked {
		out.AlphaMode = gltf.AlphaMask
		out.AlphaCutoff = &m.Cutoff
	}
	if plain := scene.NewMaterial(""); m.Ambient != plain.Ambient || m.Specular != plain.Specular {
		w.target.LeaveOut("ambient and specular colours")
	}
	w.materials[n] = new(len(w.Materials))
	w.Materials = append(w.Materials, out)
	return w.materials[n]
}

func (w *writer) texture(t *scene.Texture) *gltf.TextureInfo {
	if t == nil {
		return nil
	}
	if n, ok := w.textures[t]; ok {
		return &gltf.TextureInfo{Index: n}
	}
	data, err := picture.Portable(t.Name, t.Data)
	if err != nil {
		w.target.LeaveOut(fmt.Sprintf("the texture %q, which is missing", t.Name))
		return nil
	}
	w.textures[t] = len(w.Images)
	w.Textures = append(w.Textures, &gltf.Texture{Source: new(len(w.Images))})
	image := &gltf.Image{Name: t.Name, MimeType: picture.MediaType(data), BufferView: w.view(data, gltf.TargetNone)}
	w.Images = append(w.Images, image)
	return &gltf.TextureInfo{Index: w.textures[t]}
}
