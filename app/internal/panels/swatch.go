package panels

import (
	"cmp"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/display/environment"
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
	drawMosaic(ball, corner, side)
}

// drawMosaic fills a square with a small picture, as a rectangle for each pixel, since panels have only one texture.
func drawMosaic(img *image.NRGBA, corner imgui.Vec2, side float32) {
	list := imgui.WindowDrawList()
	pixel := xy(side/float32(img.Rect.Dx()), side/float32(img.Rect.Dy()))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			at := corner.Add(xy(float32(x)*pixel.X, float32(y)*pixel.Y))
			list.AddRectFilled(at, at.Add(pixel), packed(img.NRGBAAt(x, y)))
		}
	}
}

func (s *swatch) paint(key swatchKey) *image.NRGBA {
	earlier := s.images
	s.images = map[*scene.Texture]*image.NRGBA{}
	small := func(t *scene.Texture) *image.NRGBA {
		s.images[t] = earlier[t]
		if earlier[t] == nil {
			s.images[t] = thumbnail(t, 2*key.side)
		}
		return s.images[t]
	}
	return key.light.Ball(key.material, small, key.side)
}
