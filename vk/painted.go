package vk

import (
	"image"
	"slices"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// paintedTexture takes over the image of other paint on the same picture, if none of some textures still wants it.
// It never works in the background, or a stroke would flicker.
func (r *Renderer) paintedTexture(source *scene.Texture, wanted []*scene.Texture) *texture {
	own := source.Inside(inside.Key{})
	for old, t := range r.textures.known {
		if t.kept != nil && old.Inside(inside.Key{}).Unpainted() == own.Unpainted() && !slices.Contains(wanted, old) {
			delete(r.textures.known, old)
			r.repaint(t, source)
			return t
		}
	}
	pixels, err := own.Pixels()
	if err != nil {
		return r.upload(new(texture), nil)
	}
	t := &texture{painted: source, kept: picture.Mipmaps(pixels, picture.LargestSide)}
	return r.upload(t, t.kept[r.firstLevel(t):])
}

// firstLevel is the one of those kept that is the largest on the device.
func (r *Renderer) firstLevel(t *texture) int {
	return slices.IndexFunc(t.kept, func(level *image.NRGBA) bool {
		return max(level.Rect.Dx(), level.Rect.Dy()) <= r.economy.LargestTexture()
	})
}

// repaint sends the tiles that differ.
func (r *Renderer) repaint(t *texture, source *scene.Texture) {
	paint := source.Inside(inside.Key{}).Paint()
	changed := paint.Changed(t.painted.Inside(inside.Key{}).Paint())
	t.painted = source
	if paint.Draw(t.kept[0], changed) != nil {
		return
	}
	var areas []image.Rectangle
	for _, i := range changed {
		areas = append(areas, paint.Area(i))
	}
	var parts []levelPart
	for level, pixels := range t.kept {
		for i, area := range areas {
			if level > 0 {
				areas[i] = picture.HalveInto(pixels, t.kept[level-1], area)
			}
			if level >= r.firstLevel(t) && !areas[i].Empty() {
				parts = append(parts, levelPart{level - r.firstLevel(t), pixels.SubImage(areas[i]).(*image.NRGBA)})
			}
		}
		areas = slices.Compact(areas)
	}
	r.fillParts(t.image, parts)
}
