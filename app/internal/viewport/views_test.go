package viewport

import (
	"image"
	"image/color"
	"testing"
)

func TestASavedCameraOutlastsItsDocument(t *testing.T) {
	h := newHost(plainCube())
	h.run(t, "look_from('right', orthographic=True); save_camera('side'); look_from('top'); shading('clay')")
	reopened := newHost(plainCube())
	reopened.Restore(h.Saved())
	reopened.run(t, "use_camera('side')")
	checkNear(t, "the eye", reopened.Camera.Eye(), vec{10, 0, 0})
	if !reopened.Camera.Orthographic || reopened.Style.Matcap != h.Style.Matcap {
		t.Error("the projection or the matcap is lost")
	}
}

func TestFourViewsKeepACameraEach(t *testing.T) {
	h := newHost(plainCube())
	h.run(t, "four_views()")
	h.Activate(0)
	h.run(t, "zoom(2)")
	for pane, eye := range []vec{{0, 5, 0}, {0, 0, 10}, {0, 0, 10}, {10, 0, 0}} {
		checkNear(t, "an eye", h.ViewOf(pane).Eye, eye)
	}
	h.run(t, "four_views()")
	checkNear(t, "the eye afterwards", h.Camera.Eye(), vec{0, 0, 10})
}

func TestASectionTakesAwayTheNearerHalf(t *testing.T) {
	h := newHost(plainCube())
	h.run(t, "orbit(-130, 0); section()")
	checkNear(t, "the normal", h.View().Section.Normal, vec{1, 0, 0})
	h.run(t, "flip_section()")
	checkNear(t, "the flipped normal", h.View().Section.Normal, vec{-1, 0, 0})
	h.run(t, "section()")
	if h.View().Section.Exists() {
		t.Error("it is still cut")
	}
}

func TestAMatteRecoversColourAndOpacity(t *testing.T) {
	const half = 188 // of the light, in sRGB
	onBlack := &image.RGBA{Pix: []byte{0, 0, 0, 255, 9, 99, 199, 255, half, 0, 0, 255}, Rect: image.Rect(0, 0, 3, 1)}
	onWhite := &image.RGBA{Pix: []byte{255, 255, 255, 255, 9, 99, 199, 255, 255, half, half, 255}, Rect: onBlack.Rect}
	got := matte(onBlack, onWhite)
	for x, want := range []color.NRGBA{{}, {9, 99, 199, 255}, {255, 0, 0, 127}} {
		if got.NRGBAAt(x, 0) != want {
			t.Errorf("pixel %d is %v, want %v", x, got.NRGBAAt(x, 0), want)
		}
	}
}
