package vk

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"runtime"
	"slices"

	"github.com/scorp/scorp/internal/display/environment"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
	"github.com/scorp/scorp/vk/internal/gpu"
)

// textures is the one cache of the scene's images on the device. They are decoded in the background.
type textures struct {
	scene    *scene.Scene
	known    map[*scene.Texture]*texture
	waiting  []*texture
	pictures []scene.Handle // the objects that are reference images
	// white stands in while an image is on its way, and missing for one that never will be.
	white, missing, checker *texture
	sealed                  *texture // for one that is kept, but cannot be shown
	maps                    map[mapsKey]mapSet

	environment *environment.Environment
	panorama    *texture // of that
}

type texture struct {
	levels chan []*image.NRGBA // yields nil if it cannot be decoded
	image  *gpu.Image
	set    gpu.Set
	broken bool
	// A painted one keeps all its levels, even those too large for the device, so that a stroke costs its tiles.
	painted *scene.Texture
	kept    []*image.NRGBA
}

// decoders bounds the images that are unpacked at once, and so their memory.
var decoders = make(chan struct{}, runtime.NumCPU())

// fitTextures brings the cache up to a scene. It reports whether a texture has arrived, and whether all have.
func (r *Renderer) fitTextures(f *view.Frame) (arrived, complete bool) {
	t := &r.textures
	s := f.Index.Scene()
	if t.white == nil {
		r.makeStandIns()
	}
	materialsChanged := t.scene != s &&
		(t.followPictures(s) || t.scene == nil || !s.Inside(inside.Key{}).SameMaterials(t.scene))
	if materialsChanged {
		r.changeTextures(s)
		arrived = true
	}
	r.fitEnvironment(f.Style.Environment, s.Materials() > 0 || f.Style.Checker)
	t.scene = s
	t.waiting = slices.DeleteFunc(t.waiting, func(each *texture) bool {
		if f.Hurry && len(each.levels) == 0 {
			return false
		}
		r.upload(each, <-each.levels)
		arrived = true
		return true
	})
	if len(t.maps) > min(gpu.MostMapSets/2, 64+2*int(s.Materials())) && (arrived || materialsChanged) {
		r.forgetMaps()
	}
	return arrived, len(t.waiting) == 0
}

// followPictures reports whether any object that is or was a picture has changed.
func (t *textures) followPictures(s *scene.Scene) (changed bool) {
	for _, h := range s.Changed(cmp.Or(t.scene, new(scene.Scene))) {
		if at := slices.Index(t.pictures, h); at >= 0 {
			t.pictures = slices.Delete(t.pictures, at, at+1)
			changed = true
		}
		if s.Has(h) && s.Object(h).Picture != nil {
			t.pictures = append(t.pictures, h)
			changed = true
		}
	}
	return changed
}

func (r *Renderer) makeStandIns() {
	grey := color.NRGBA{90, 90, 100, 255}
	checkered := func(squares int, light color.NRGBA) *texture {
		return r.upload(new(texture), checker(squares, light, grey))
	}
	r.textures.white = checkered(1, color.NRGBA{255, 255, 255, 255})
	r.textures.missing = checkered(8, color.NRGBA{255, 0, 200, 255})
	r.textures.sealed = checkered(8, color.NRGBA{150, 150, 160, 255})
	r.textures.maps = map[mapsKey]mapSet{}
	r.textures.checker = checkered(16, color.NRGBA{235, 235, 235, 255})
}

// changeTextures starts to decode the images that are new in s, and frees those that it no longer has.
func (r *Renderer) changeTextures(s *scene.Scene) {
	t := &r.textures
	wanted := map[*scene.Texture]*texture{}
	var sources []*scene.Texture
	for _, h := range t.pictures {
		sources = append(sources, s.Object(h).Picture)
	}
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		sources = append(sources, m.Maps()...)
	}
	for _, source := range sources {
		if source == nil || wanted[source] != nil || len(wanted) == gpu.MostTextures {
			continue
		}
		cached := t.known[source]
		if cached == nil && source.Inside(inside.Key{}).IsPainted() {
			cached = r.paintedTexture(source, sources)
		}
		if cached == nil {
			cached = &texture{levels: make(chan []*image.NRGBA, 1)}
			t.waiting = append(t.waiting, cached)
			go cached.decode(source, r.economy.LargestTexture())
		}
		wanted[source] = cached
	}
	for source, old := range t.known {
		if wanted[source] == nil {
			r.forgetMaps()
			r.device.Idle()
			r.free(old)
			t.waiting = slices.DeleteFunc(t.waiting, func(each *texture) bool { return each == old })
		}
	}
	t.known = wanted
}

func (t *texture) decode(source *scene.Texture, largest int) {
	decoders <- struct{}{}
	defer func() { <-decoders }()
	var levels []*image.NRGBA
	if decoded, err := picture.Decode(source.Name, source.Data); err == nil {
		levels = picture.Mipmaps(decoded, largest)
	}
	t.levels <- levels
}

func checker(squares int, light, dark color.NRGBA) []*image.NRGBA {
	const square = 32
	img := image.NewNRGBA(image.Rect(0, 0, squares*square, squares*square))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if (x/square+y/square)%2 == 0 {
				img.SetNRGBA(x, y, light)
			} else {
				img.SetNRGBA(x, y, dark)
			}
		}
	}
	return picture.Mipmaps(img, picture.LargestSide)
}

func (r *Renderer) upload(t *texture, levels []*image.NRGBA) *texture {
	t.broken = levels == nil
	if !t.broken {
		t.image = r.device.NewTexture(levels[0].Rect.Size(), gpu.RGBA, len(levels))
		t.set = r.layout.NewTextureSet(t.image)
		r.fill(t.image, levels...)
	}
	return t
}

// fill waits for the device, which is simplest for something that happens once for each image, or is small.
func (r *Renderer) fill(img *gpu.Image, levels ...*image.NRGBA) {
	var parts []levelPart
	for i, level := range levels {
		parts = append(parts, levelPart{i, level})
	}
	r.fillParts(img, parts)
}

// levelPart is some pixels of one level.
type levelPart struct {
	level  int
	pixels *image.NRGBA
}

func (r *Renderer) fillParts(img *gpu.Image, parts []levelPart) {
	size := 0
	for _, part := range parts {
		size += 4 * part.pixels.Rect.Dx() * part.pixels.Rect.Dy()
	}
	if size == 0 {
		return
	}
	commands := r.layout.NewCommands()
	buffer := r.device.NewBuffer(size, gpu.ForUpload)
	defer r.device.FreeBuffer(buffer)
	defer commands.Free()
	if commands.Begin() != nil {
		return
	}
	offset := 0
	for _, part := range parts {
		area := part.pixels.Rect
		commands.Upload(buffer, offset, img, part.level, area)
		for y := range area.Dy() {
			offset += copy(buffer.Bytes[offset:], part.pixels.Pix[y*part.pixels.Stride:][:4*area.Dx()])
		}
	}
	commands.PrepareToSample(img)
	commands.Submit()
}

func (r *Renderer) free(t *texture) {
	if t != nil {
		r.layout.FreeSet(t.set)
		r.device.FreeImage(t.image)
	}
}

func (r *Renderer) freeTextures() {
	t := &r.textures
	r.forgetMaps()
	standIns := []*texture{t.white, t.missing, t.checker, t.sealed, t.panorama}
	for _, each := range slices.AppendSeq(standIns, maps.Values(t.known)) {
		r.free(each)
	}
}

// standingFor gives an image, or a stand-in. Only a colour's is patterned; white does nothing to the rest.
func (t *textures) standingFor(source *scene.Texture, isColour bool) *texture {
	switch known := t.known[source]; {
	case known != nil && known.image != nil:
		return known
	case source == nil || !isColour || known != nil && !known.broken:
		return t.white
	case picture.IsSealed(source.Data):
		return t.sealed
	}
	return t.missing
}
