package w3d

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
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
	shadersChunk                              = 0x29
	vertexMaterialsChunk, vertexMaterialChunk = 0x2A, 0x2B
	materialNameChunk, materialValuesChunk    = 0x2C, 0x2D
	texturesChunk, textureChunk               = 0x30, 0x31
	textureNameChunk, textureSettingsChunk    = 0x32, 0x33
	effectsChunk, effectChunk, propertyChunk  = 0x50, 0x51, 0x53

	passChunk                                = 0x38
	materialIndices, shaderIndices           = 0x39, 0x3A
	diffuseChunk, bakedLightChunk            = 0x3B, 0x3C
	effectIndices                            = 0x3F
	stageChunk                               = 0x48
	textureIndices, uvsChunk, uvIndicesChunk = 0x49, 0x4A, 0x4B
)

// lightings are containers that each hold all those over again. These are in the order that suits one pass and one stage.
var lightings = []uint32{0x24, 0x23, 0x25, 0x26}

// surface is the first stage of a mesh's first pass.
type surface struct {
	*file
	name                           string
	twoSided                       bool
	shaders                        chunk
	materials, textures, effects   chunks
	uvs, uvIndices, diffuse, baked chunk
	indices                        [4]chunk // of vertex material, shader, texture and effect
	known                          map[[4]int]int32
}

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
		file: f, name: name, twoSided: twoSided, shaders: all.first(shadersChunk), known: map[[4]int]int32{},
		materials: all.first(vertexMaterialsChunk).inside().with(vertexMaterialChunk),
		textures:  all.first(texturesChunk).inside().with(textureChunk),
		effects:   all.first(effectsChunk).inside().with(effectChunk),
		uvs:       stage.first(uvsChunk), uvIndices: stage.first(uvIndicesChunk), diffuse: pass.first(diffuseChunk), baked: pass.first(bakedLightChunk),
		indices: [4]chunk{pass.first(materialIndices), pass.first(shaderIndices), stage.first(textureIndices), pass.first(effectIndices)},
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
	for _, colours := range []chunk{s.diffuse, s.baked} {
		for k := 0; k < 4 && len(colours.data) > 0; k++ {
			data.Colour = cmp.Or(data.Colour, mesh.Colour{1, 1, 1, 1})
			if k < 3 || colours.id == diffuseChunk {
				data.Colour[k] *= float32(colours.u8(4*v+k)) / 255
				data.Colour = soup.NonZeroColour(data.Colour)
			}
		}
	}
	return data
}

// material is that of a triangle, whose first vertex is v.
func (s *surface) material(triangle, v int) int32 {
	key := [4]int{s.indices[0].index(v), s.indices[1].index(triangle), s.indices[2].index(triangle), s.indices[3].index(triangle)}
	if n, known := s.known[key]; known || slices.Max(key[:]) < 0 && !s.twoSided {
		return n
	}
	m := scene.NewMaterial("")
	if key[2] >= 0 {
		m.ColourMap = s.texture(s.entry(s.textures, key, 2))
	}
	if key[0] >= 0 {
		s.light(&m, s.entry(s.materials, key, 0))
	}
	if key[1] >= 0 {
		s.shade(&m, s.shaders.bytes(16*key[1], 16))
	}
	if key[3] >= 0 {
		s.effect(&m, s.entry(s.effects, key, 3))
	}
	m.Name = cmp.Or(m.Name, s.name)
	m.TwoSided = s.twoSided
	if s.file.materials[m] == 0 {
		s.file.materials[m] = s.draft.AddMaterial(m)
	}
	s.known[key] = s.file.materials[m]
	return s.known[key]
}

func (s *surface) entry(list chunks, key [4]int, place int) chunks {
	if key[place] >= len(list) {
		s.indices[place].fail(fmt.Sprintf("uses entry %d of a list of %d", key[place], len(list)))
	}
	s.spend(len(list[key[place]].data) / chunkHead)
	return list[key[place]].inside()
}

func (s *surface) texture(all chunks) *scene.Texture {
	const clamped = 0x18
	if settings := all.first(textureSettingsChunk); len(settings.data) > 0 && settings.u8(0)&clamped != 0 {
		s.source.LeaveOut("clamping of textures")
	}
	return s.picture(all.first(textureNameChunk).text())
}

// picture prefers a DDS file, as the games do.
func (s *surface) picture(name string) *scene.Texture {
	if name == "" {
		return nil
	} else if packed := strings.TrimSuffix(name, filepath.Ext(name)) + ".dds"; s.source.Find(packed) != "" {
		name = packed
	}
	return s.source.Texture(name)
}

func (s *surface) light(m *scene.Material, all chunks) {
	values := all.first(materialValuesChunk)
	m.Name = all.first(materialNameChunk).text()
	if values.data == nil {
		return
	} else if values.u8(2) != 0 {
		s.source.LeaveOut("generated UVs")
	}
	linear := func(at int) mgl64.Vec3 { return picture.Each(picture.Linear, values.colour(at)) }
	m.Colour, m.Specular, m.Emissive, m.Opacity = linear(8), linear(12), linear(16), float64(words.Single(values.loose(24)))
	if shininess := values.loose(20); shininess > 1 { // exporters put a token there
		m.SetShininess(min(shininess, 1000))
	}
	if m.Emissive != (mgl64.Vec3{}) {
		m.EmissiveMap = m.ColourMap // the texture multiplies all the light
	}
}

func (s *surface) shade(m *scene.Material, shader []byte) {
	const destination, specular, source, texturing, alphaTest = 3, 6, 7, 8, 12
	switch blend := [2]byte{shader[source], shader[destination]}; {
	case blend == [2]byte{2, 5}:
		m.Alpha = scene.Blended
	case blend != [2]byte{1, 0}:
		s.source.LeaveOut("blending other than by alpha, which shows as half transparent")
		m.Alpha, m.Opacity = scene.Blended, m.Opacity/2
	case shader[alphaTest] != 0:
		m.Alpha, m.Cutoff = scene.Masked, 96.0/255
	default:
		m.Opacity = 1
	}
	if shader[specular] == 0 {
		m.Specular = scene.NewMaterial("").Specular
	}
	if shader[texturing] == 0 {
		m.ColourMap, m.EmissiveMap = nil, nil
	}
}

// effect takes the picture from a material of the later games.
func (s *surface) effect(m *scene.Material, all chunks) {
	const text = 1
	for _, property := range all.with(propertyChunk) {
		size := int(property.u32(4))
		name := strings.ToLower(property.name(8, size))
		if property.u32(0) == text && (name == "diffusetexture" || name == "texture_0") {
			m.ColourMap = s.picture(property.name(12+size, int(property.u32(8+size))))
		}
	}
}
