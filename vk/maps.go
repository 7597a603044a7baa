package vk

import (
	"cmp"
	"encoding/binary"
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/environment"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/scene"
	"github.com/scorp/scorp/vk/internal/gpu"
)

// The places of two of a material's maps, in scene.Material.Maps.
const (
	colourMap = 0
	normalMap = 1
)

// mapsKey is all that a set of maps is made from. Materials that differ only in their numbers share one.
type mapsKey struct {
	textures [gpu.MapCount]*texture
	sampling [gpu.MapCount]scene.Sampling
}

type mapSet struct {
	set      gpu.Set
	uniforms *gpu.Buffer
}

// mapUniforms mirrors the block in shaders/maps.glsl.
type mapUniforms [gpu.MapCount]struct{ u, v [4]float32 }

// mapsOf makes a set when it is first needed.
func (r *Renderer) mapsOf(m *scene.Material, checker bool) gpu.Set {
	t := &r.textures
	key := mapsKey{sampling: m.Sampling}
	for i, source := range m.Maps() {
		key.textures[i] = t.standingFor(source, i == colourMap)
	}
	if key.textures[normalMap] == t.white {
		key.sampling[normalMap].Fade = 1
	}
	if checker {
		key.textures[colourMap] = t.checker
	}
	if _, isMade := t.maps[key]; !isMade && len(t.maps) >= gpu.MostMapSets-1 {
		key = mapsKey{textures: [...]*texture{t.missing, t.white, t.white, t.white, t.white}}
	}
	if _, isMade := t.maps[key]; !isMade {
		t.maps[key] = r.newMapSet(&key)
	}
	return t.maps[key].set
}

func (r *Renderer) newMapSet(key *mapsKey) mapSet {
	var uniforms mapUniforms
	var images [gpu.MapCount]*gpu.Image
	var how [gpu.MapCount]gpu.Sampling
	for i, s := range key.sampling {
		transform := cmp.Or(s.Transform, mgl64.Ident3())
		uniforms[i].u = vec4(transform.Row(0), float64(oneIf(s.SecondUVs)))
		uniforms[i].v = vec4(transform.Row(1), 1-s.Fade)
		images[i] = key.textures[i].image
		how[i] = gpu.Sampling{Wrap: [2]int{int(s.Wrap[0]), int(s.Wrap[1])}, Nearest: s.Nearest}
	}
	buffer := r.device.NewBuffer(int(unsafe.Sizeof(uniforms)), gpu.ForUpload)
	if r.device.Err() != nil {
		return mapSet{uniforms: buffer}
	}
	copy(buffer.Bytes, bytesOf(uniforms[:]))
	return mapSet{r.layout.NewMapSet(buffer, images, how), buffer}
}

func (r *Renderer) forgetMaps() {
	if len(r.textures.maps) > 0 {
		r.device.Idle()
	}
	for _, each := range r.textures.maps {
		r.layout.FreeSet(each.set)
		r.device.FreeBuffer(each.uniforms)
	}
	r.textures.maps = map[mapsKey]mapSet{}
}

// fitEnvironment waits until there is a material to light, since working the levels out takes a tenth of a second.
func (r *Renderer) fitEnvironment(wanted *environment.Environment, isNeeded bool) {
	t := &r.textures
	if wanted == nil || wanted == t.environment || !isNeeded {
		return
	}
	r.device.Idle()
	r.free(t.panorama)
	var levels []*image.NRGBA
	for _, level := range wanted.Levels() {
		levels = append(levels, withSharedExponents(level))
	}
	t.environment = wanted
	t.panorama = &texture{image: r.device.NewTexture(levels[0].Rect.Size(), gpu.Light, len(levels))}
	t.panorama.set = r.layout.NewPanoramaSet(t.panorama.image)
	r.fill(t.panorama.image, levels...)
}

// withSharedExponents packs each pixel as gpu.Light has it.
func withSharedExponents(l *picture.Light) *image.NRGBA {
	const mantissaBits, bias, brightest = 9, 15, 60000
	packed := image.NewNRGBA(image.Rect(0, 0, l.Width, l.Height))
	for i, p := range l.Pixels {
		_, exponent := math.Frexp(float64(min(max(p[0], p[1], p[2]), brightest)))
		exponent = max(exponent, -bias)
		word := uint32(exponent+bias) << (3 * mantissaBits)
		for k, x := range p {
			mantissa := math.Round(math.Ldexp(float64(x), mantissaBits-exponent))
			word |= uint32(min(mantissa, 1<<mantissaBits-1)) << (k * mantissaBits)
		}
		binary.NativeEndian.PutUint32(packed.Pix[4*i:], word)
	}
	return packed
}
