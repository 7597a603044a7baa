package panels

import (
	"cmp"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/display/environment"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/scene"
)

// swatch previews a material on a ball.
type swatch struct {
	ball   background[swatchKey, *image.NRGBA]
	images map[*scene.Texture]*image.NRGBA // of the latest material, small; only the background uses it
}

type swatchKey struct {
	material scene.Material
	light    *environment.Environment
	side     int
}

func (s *swatch) draw(u *ui, m scene.Material, side float32) {
	const mostPixels = 72 // across, each of which is a rectangle
	key := swatchKey{m, cmp.Or(u.bench.View.Style.Environment, environment.Studios[0]), min(int(side), mostPixels)}
	ball, _ := s.ball.get(key, u.bench.Wake, func() *image.NRGBA { return s.paint(key) })
	corner := imgui.CursorScreenPos()
	imgui.Dummy(xy(side, side))
	if ball == nil {
		return
	}
	u.controls.name("preview")
	list := imgui.WindowDrawList()
	pixel := side / float32(ball.Rect.Dx())
	for y := range ball.Rect.Dy() {
		for x := range ball.Rect.Dx() {
			at := corner.Add(xy(float32(x), float32(y)).Mul(pixel))
			list.AddRectFilled(at, at.Add(xy(pixel, pixel)), packed(ball.NRGBAAt(x, y)))
		}
	}
}

func (s *swatch) paint(key swatchKey) *image.NRGBA {
	earlier := s.images
	s.images = map[*scene.Texture]*image.NRGBA{}
	small := func(t *scene.Texture) *image.NRGBA {
		if t == nil {
			return nil
		}
		s.images[t] = earlier[t]
		if earlier[t] != nil {
			return earlier[t]
		}
		if decoded, err := picture.Decode(t.Name, t.Data); err == nil {
			s.images[t] = picture.Mipmaps(decoded, 2*key.side)[0]
		}
		return s.images[t]
	}
	return key.light.Ball(key.material, small, key.side)
}
