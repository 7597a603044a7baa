package tiles

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/scorp/scorp/internal/files/picture"
)

func TestPaintCopiesOnlyTheTilesThatItTouches(t *testing.T) {
	under := image.NewNRGBA(image.Rect(0, 0, 150, 70))
	for i := range under.Pix {
		under.Pix[i] = byte(i * 7)
	}
	clean := Over("a.png", picture.PNG(under))
	red := color.NRGBA{255, 0, 0, 255}
	painted := func(p *Paint, at image.Point) *Paint {
		d, err := p.Edit()
		if err != nil {
			t.Fatal(err)
		}
		copy(d.Pixel(at), []byte{255, 0, 0, 255})
		return d.Commit()
	}
	first := painted(clean, image.Pt(149, 69))
	second := painted(first, image.Pt(64, 0))
	if got := second.Changed(first); clean.Count() != 6 || !slices.Equal(got, []int{1}) || clean.Changed(nil) != nil {
		t.Errorf("of %d tiles, the second dab changed %v", clean.Count(), got)
	}
	under.SetNRGBA(149, 69, red)
	if got, _ := first.Merged(); !slices.Equal(got.Pix, under.Pix) {
		t.Error("the first dab is not alone on the picture")
	}
	under.SetNRGBA(64, 0, red)
	if got, _ := second.Merged(); !slices.Equal(got.Pix, under.Pix) {
		t.Error("the two dabs are not alone on the picture")
	}
}
