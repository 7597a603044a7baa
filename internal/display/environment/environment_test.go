package environment

import (
	"image"
	"math"
	"testing"

	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/scene"
)

// A matt surface under a sky of one gets (1 + cos θ) / 2.
func TestTheLightOnAMattSurfaceFollowsTheSkyThatItSees(t *testing.T) {
	sky := &picture.Light{Width: 64, Height: 32, Pixels: make([][3]float32, 64*32)}
	for i := range len(sky.Pixels) / 2 {
		sky.Pixels[i] = [3]float32{1, 1, 1}
	}
	e := FromPanorama("sky", sky)
	for degrees := 10.0; degrees < 180; degrees += 20 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		toward := vec{0.6 * sin, cos, 0.8 * sin}
		got := e.Reflected(toward, 1)[0]
		if want := (1 + cos) / 2; math.Abs(got-want) > 0.02 {
			t.Errorf("%v° from the top it gets %.3f, want %.3f", degrees, got, want)
		}
	}
	above := e.Reflected(vec{0.98, 0.2, 0}, 0)[0]
	below := e.Reflected(vec{0.98, -0.2, 0}, 0)[0]
	if above < 0.99 || below > 0.01 {
		t.Errorf("a mirror sees %v over the horizon, and %v under it", above, below)
	}
}

func TestABallIsRoundAndHasTheColour(t *testing.T) {
	m := scene.NewMaterial("red")
	m.Colour = vec{0.8, 0, 0}
	ball := Studios[0].Ball(m, func(*scene.Texture) *image.NRGBA { return nil }, 32)
	middle := ball.NRGBAAt(16, 16)
	if ball.NRGBAAt(0, 0).A != 0 || middle.A != 255 || middle.R/2 < middle.G {
		t.Errorf("its corner is %v, and its middle %v", ball.NRGBAAt(0, 0), middle)
	}
}
