package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/paged"
)

// Wrap is what a texture does beyond its edge.
type Wrap int

// The ways of wrapping.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Sampling is how one of a material's maps is read. The zero value is the usual way.
type Sampling struct {
	Wrap    [2]Wrap // across, and up
	Nearest bool    // its pixels are sharp
	Fade    float64 // of a normal or an occlusion map: one less its strength
	// These are as a glTF file had them. Transform is of UVs whose v runs down, and is zero for none.
	SecondUVs bool
	Transform mgl64.Mat3
}

// Alpha says what a material does with the alpha of its colours.
type Alpha int

// The ways of using alpha.
const (
	Ignored Alpha = iota // but an Opacity under 1 still blends
	Masked               // the surface is not there where alpha is under Cutoff
	Blended
)

// Material is how faces look. Its colours are linear. Start from [NewMaterial].
type Material struct {
	Name string // unique in its scene
	// Colour is the diffuse or base colour. Ambient multiplies it where no lamp reaches.
	Colour, Ambient, Specular, Emissive mgl64.Vec3
	// Shininess is Blinn's exponent. It and Roughness are two measures of one thing: see [Material.SetRoughness].
	Shininess, Roughness, Metallic float64
	Opacity, Cutoff                float64
	Alpha                          Alpha
	TwoSided                       bool

	ColourMap, NormalMap, EmissiveMap *Texture // any may be nil
	// RoughnessMap multiplies Roughness by its green, and Metallic by its blue. The red of OcclusionMap dims the light
	// from all round.
	RoughnessMap, OcclusionMap *Texture
	Sampling                   [5]Sampling // in the order of Maps
	Unlit                      bool        // it shows its colour as it is
	Glow                       float64     // multiplies Emissive, unless it is zero
	Kept                       *Kept
}

// NewMaterial is matt, opaque and white.
func NewMaterial(name string) Material {
	m := Material{
		Name:     name,
		Colour:   mgl64.Vec3{1, 1, 1},
		Ambient:  mgl64.Vec3{1, 1, 1},
		Specular: mgl64.Vec3{0.12, 0.12, 0.12},
		Opacity:  1,
		Cutoff:   0.5,
	}
	m.SetRoughness(0.8)
	return m
}

// mostShininess goes with a roughness of zero.
const mostShininess = 1000

// SetRoughness sets the shininess to match, as Blender does.
func (m *Material) SetRoughness(r float64) {
	m.Roughness = r
	m.Shininess = mostShininess * (1 - r) * (1 - r)
}

// SetShininess is the inverse of SetRoughness.
func (m *Material) SetShininess(s float64) {
	m.Shininess = s
	m.Roughness = 1 - math.Sqrt(mgl64.Clamp(s/mostShininess, 0, 1))
}

// Transparent reports whether what is behind shows through.
func (m *Material) Transparent() bool {
	return m.Alpha == Blended || (m.Alpha == Ignored && m.Opacity < 1)
}

// Maps lists the colour, normal, emissive, roughness and occlusion textures.
func (m *Material) Maps() []*Texture {
	return []*Texture{m.ColourMap, m.NormalMap, m.EmissiveMap, m.RoughnessMap, m.OcclusionMap}
}

// Textured reports whether it has any texture.
func (m *Material) Textured() bool {
	return cmp.Or(m.ColourMap, m.NormalMap, m.EmissiveMap, m.RoughnessMap, m.OcclusionMap) != nil
}

// bounded brings every number into its range, and makes zero of one that is not a number.
func (m Material) bounded() Material {
	bound := func(x, most float64) float64 {
		if x < 0 || math.IsNaN(x) {
			return 0
		}
		return min(x, most)
	}
	for k := range 3 {
		m.Colour[k] = bound(m.Colour[k], 1)
		m.Ambient[k] = bound(m.Ambient[k], 1)
		m.Specular[k] = bound(m.Specular[k], 1)
		m.Emissive[k] = bound(m.Emissive[k], 1)
	}
	m.Roughness = bound(m.Roughness, 1)
	m.Metallic = bound(m.Metallic, 1)
	m.Opacity = bound(m.Opacity, 1)
	m.Cutoff = bound(m.Cutoff, 1)
	m.Shininess = bound(m.Shininess, mostShininess)
	m.Alpha = min(max(m.Alpha, Ignored), Blended)
	m.Glow = bound(m.Glow, math.MaxFloat32)
	for i := range m.Sampling {
		s := &m.Sampling[i]
		for k, wrap := range s.Wrap {
			s.Wrap[k] = min(max(wrap, Repeat), Mirror)
		}
		if !finite(s.Fade) || !finite(s.Transform[:]...) {
			*s = Sampling{}
		}
	}
	return m
}

// Materials counts them. A face refers to one by a number from 1 to that, or to none by zero.
func (s *state) Materials() int32 { return int32(s.materials.Len()) }

// Material returns the one with a number, and reports whether there is one.
func (s *state) Material(n int32) (Material, bool) {
	if n < 1 || n > s.Materials() {
		return Material{}, false
	}
	return *s.materials.At(int(n - 1)), true
}

// FindMaterial returns the number of the material with a name, or zero.
func (s *state) FindMaterial(name string) int32 { return s.materialNames.Get(bucket(name), name) }

// SameMaterials reports whether two scenes have the very same ones.
func (in sceneInternals) SameMaterials(other *Scene) bool {
	s := in.s
	same := true
	s.materials.Changed(&other.materials, func(int) { same = false })
	return same
}

// AddMaterial returns the number of a new material. A name that is taken gains a number.
func (d *Draft) AddMaterial(m Material) int32 {
	d.materials.Append(&d.base.materials, new(Material))
	d.SetMaterial(d.Materials(), m)
	return d.Materials()
}

// SetMaterial replaces a material, which must exist. Its numbers are brought into range.
func (d *Draft) SetMaterial(n int32, m Material) {
	old := d.materials.At(int(n - 1)).Name
	d.materialNames.Set(&d.base.materialNames, bucket(old), old, 0)
	taken := func(name string) bool { return d.FindMaterial(name) != 0 }
	m.Name = d.unused(cmp.Or(oneLine(m.Name), "material"), taken)
	d.materialNames.Set(&d.base.materialNames, bucket(m.Name), m.Name, n)
	d.materials.Set(&d.base.materials, int(n-1), new(m.bounded()))
}

// RemoveLastMaterial is for one that no face has.
func (in draftInternals) RemoveLastMaterial() {
	d := in.d
	name := d.materials.At(d.materials.Len() - 1).Name
	d.materialNames.Set(&d.base.materialNames, bucket(name), name, 0)
	d.materials = paged.Adopt(d.materials.AppendRange(nil, 0, d.materials.Len()-1))
}

// materialBytesOver counts the textures of changed materials that base does not have in the same place.
func (s *Scene) materialBytesOver(base *Scene) (bytes int) {
	s.materials.Changed(&base.materials, func(i int) {
		now, _ := s.Material(int32(i + 1))
		was, _ := base.Material(int32(i + 1))
		for k, t := range now.Maps() {
			bytes += t.bytesOver(was.Maps()[k])
		}
	})
	return bytes + s.materials.BytesOver(&base.materials)
}
