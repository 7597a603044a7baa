package w3d

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/objio/internal/soup"
	"github.com/scorp/scorp/objio/internal/words"
	"github.com/scorp/scorp/scene"
)

// The chunks of a mesh's materials.
const (
	shadersChunk         = 0x29
	vertexMaterialsChunk = 0x2A
	vertexMaterialChunk  = 0x2B
	materialNameChunk    = 0x2C
	materialValuesChunk  = 0x2D
	texturesChunk        = 0x30
	textureChunk         = 0x31
	textureNameChunk     = 0x32
	textureSettingsChunk = 0x33
	effectsChunk         = 0x50
	effectChunk          = 0x51
	propertyChunk        = 0x53

	passChunk       = 0x38
	materialIndices = 0x39
	shaderIndices   = 0x3A
	diffuseChunk    = 0x3B
	bakedLightChunk = 0x3C
	effectIndices   = 0x3F
	stageChunk      = 0x48
	textureIndices  = 0x49
	uvsChunk        = 0x4A
	uvIndicesChunk  = 0x4B
)

// lightings are containers that each hold all those over again. These are in the order that suits one pass and one
// stage.
var lightings = []uint32{0x24, 0x23, 0x25, 0x26}

// surface is the first stage of a mesh's first pass.
type surface struct {
	*file
	name                           string
	twoSided                       bool
	shaders                        chunk
	materials, textures, effects   chunks
	uvs, uvIndices, diffuse, baked chunk
	known                          map[surfaceKey]int32

	// Lists of indices: the first by vertex, and the others by triangle.
	materialList, shaderList, textureList, effectList chunk
}

// surfaceKey is the indices that make up the material of a triangle. Each is negative for none.
type surfaceKey struct{ material, shader, texture, effect int }

func (f *file) surfaceOf(name string, all chunks, twoSided bool) *surface {
	for _, id := range lightings {
		if all.first(passChunk).data == nil {
			all = append(all, all.first(id).inside()...)
		}
	}
	pass := all.first(passChunk).inside()
	stage := append(pass.first(stageChunk).inside(), pass.with(uvsChunk)...)
	if len(all.with(passChunk)) > 1 || len(pass.with(stageChunk)) > 1 {
		f.source.LeaveOut("further passes and texture stages")
	}
	return &surface{
		file:         f,
		name:         name,
		twoSided:     twoSided,
		shaders:      all.first(shadersChunk),
		materials:    all.first(vertexMaterialsChunk).inside().with(vertexMaterialChunk),
		textures:     all.first(texturesChunk).inside().with(textureChunk),
		effects:      all.first(effectsChunk).inside().with(effectChunk),
		uvs:          stage.first(uvsChunk),
		uvIndices:    stage.first(uvIndicesChunk),
		diffuse:      pass.first(diffuseChunk),
		baked:        pass.first(bakedLightChunk),
		known:        map[surfaceKey]int32{},
		materialList: pass.first(materialIndices),
		shaderList:   pass.first(shaderIndices),
		textureList:  stage.first(textureIndices),
		effectList:   pass.first(effectIndices),
	}
}

// corner is what the corner c of the mesh carries, which is at the vertex v.
func (s *surface) corner(c, v int) (data mesh.CornerData) {
	pair := v
	if len(s.uvIndices.data) > 0 {
		pair = int(s.uvIndices.u32(4 * c))
	}
	if len(s.uvs.data) > 0 {
		data.UV = mesh.UV{words.Single(s.uvs.loose(8 * pair)), words.Single(s.uvs.loose(8*pair + 4))}
	}
	if len(s.diffuse.data) > 0 {
		data.Colour = tinted(data.Colour, s.diffuse, v, 4)
	}
	if len(s.baked.data) > 0 {
		data.Colour = tinted(data.Colour, s.baked, v, 3) // its alpha means nothing
	}
	return data
}

// tinted multiplies the first channels of a colour by those that a list has for the vertex v.
func tinted(colour mesh.Colour, list chunk, v, channels int) mesh.Colour {
	colour = cmp.Or(colour, mesh.Colour{1, 1, 1, 1})
	for k := range channels {
		colour[k] *= float32(list.u8(4*v+k)) / 255
	}
	return soup.NonZeroColour(colour)
}

// material is that of a triangle, whose first vertex is v.
func (s *surface) material(triangle, v int) int32 {
	const shaderSize = 16
	key := surfaceKey{
		material: s.materialList.index(v),
		shader:   s.shaderList.index(triangle),
		texture:  s.textureList.index(triangle),
		effect:   s.effectList.index(triangle),
	}
	if n, known := s.known[key]; known {
		return n
	}
	if max(key.material, key.shader, key.texture, key.effect) < 0 && !s.twoSided {
		return 0
	}
	m := scene.NewMaterial("")
	if key.texture >= 0 {
		s.texture(&m, s.entry(s.textures, key.texture, s.textureList))
	}
	if key.material >= 0 {
		s.light(&m, s.entry(s.materials, key.material, s.materialList))
	}
	if key.shader >= 0 {
		s.shade(&m, s.shaders.bytes(shaderSize*key.shader, shaderSize))
	}
	if key.effect >= 0 {
		s.effect(&m, s.entry(s.effects, key.effect, s.effectList))
	}
	m.Name = cmp.Or(m.Name, s.name)
	m.TwoSided = s.twoSided
	if s.file.materials[m] == 0 {
		s.file.materials[m] = s.draft.AddMaterial(m)
	}
	s.known[key] = s.file.materials[m]
	return s.known[key]
}

// entry opens the ith of a list. from is the chunk that the index came from.
func (s *surface) entry(list chunks, i int, from chunk) chunks {
	if i >= len(list) {
		from.fail(fmt.Sprintf("uses entry %d of a list of %d", i, len(list)))
	}
	s.spend(len(list[i].data) / chunkHead)
	return list[i].inside()
}

func (s *surface) texture(m *scene.Material, all chunks) {
	settings := all.first(textureSettingsChunk)
	for k, clamped := range []uint8{0x08, 0x10} {
		if len(settings.data) > 0 && uint8(settings.u8(0))&clamped != 0 {
			m.Sampling[0].Wrap[k] = scene.Clamp
		}
	}
	m.ColourMap = s.picture(all.first(textureNameChunk).text())
}

// picture prefers a DDS file, as the games do.
func (s *surface) picture(name string) *scene.Texture {
	if name == "" {
		return nil
	}
	if packed := strings.TrimSuffix(name, filepath.Ext(name)) + ".dds"; s.source.Find(packed) != "" {
		name = packed
	}
	return s.source.Texture(name)
}

func (s *surface) light(m *scene.Material, all chunks) {
	const mappingAt, diffuseAt, specularAt, emissiveAt, shininessAt, opacityAt = 2, 8, 12, 16, 20, 24
	values := all.first(materialValuesChunk)
	m.Name = all.first(materialNameChunk).text()
	if values.data == nil {
		return
	}
	if values.u8(mappingAt) != 0 {
		s.source.LeaveOut("generated UVs")
	}
	linear := func(at int) mgl64.Vec3 { return picture.Each(picture.Linear, values.colour(at)) }
	m.Colour = linear(diffuseAt)
	m.Specular = linear(specularAt)
	m.Emissive = linear(emissiveAt)
	m.Opacity = float64(words.Single(values.loose(opacityAt)))
	if shininess := values.loose(shininessAt); shininess > 1 { // exporters put a token there
		m.SetShininess(min(shininess, 1000))
	}
	if m.Emissive != (mgl64.Vec3{}) {
		m.EmissiveMap = m.ColourMap // the texture multiplies all the light
	}
}

func (s *surface) shade(m *scene.Material, shader []byte) {
	const destination, specular, source, texturing, alphaTest = 3, 6, 7, 8, 12
	// The factors of the source and of the destination.
	opaque := [2]byte{1, 0}
	byAlpha := [2]byte{2, 5}
	switch blend := [2]byte{shader[source], shader[destination]}; {
	case blend == byAlpha:
		m.Alpha = scene.Blended
	case blend != opaque:
		s.source.LeaveOut("blending other than by alpha, which shows as half transparent")
		m.Alpha = scene.Blended
		m.Opacity /= 2
	case shader[alphaTest] != 0:
		m.Alpha = scene.Masked
		m.Cutoff = 96.0 / 255
	default:
		m.Opacity = 1
	}
	if shader[specular] == 0 {
		m.Specular = scene.NewMaterial("").Specular
	}
	if shader[texturing] == 0 {
		m.ColourMap = nil
		m.EmissiveMap = nil
	}
}

// effect takes the picture and the normal map from a material of the later games.
func (s *surface) effect(m *scene.Material, all chunks) {
	const text = 1
	places := map[string]**scene.Texture{
		"diffusetexture": &m.ColourMap, "texture_0": &m.ColourMap, "normalmap": &m.NormalMap,
	}
	for _, property := range all.with(propertyChunk) {
		size := int(property.u32(4))
		name := strings.ToLower(property.name(8, size))
		if property.u32(0) != text {
			continue
		}
		value := property.name(12+size, int(property.u32(8+size)))
		if place := places[name]; place != nil {
			*place = s.picture(value)
		} else if value != "" {
			s.source.LeaveOut(fmt.Sprintf("the texture %q", value))
		}
	}
}
