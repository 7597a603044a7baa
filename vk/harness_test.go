package vk

import (
	"image"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
	"github.com/scorp/scorp/vk/internal/gpu"
)

// studio draws offscreen, and fails its test on any message from validation.
type studio struct {
	*Renderer
	t      testing.TB
	camera view.Camera
	frame  view.Frame
}

func newStudio(t testing.TB, width, height int) *studio {
	return newStudioWith(t, gpu.Options{Complain: func(message string) { t.Error(message) }}, width, height)
}

// holdDriver keeps one device open. NVIDIA's driver cannot be loaded more than some thirty times in a process.
var holdDriver = sync.OnceFunc(func() { gpu.Open(gpu.Options{}) })

func newStudioWith(t testing.TB, options gpu.Options, width, height int) *studio {
	holdDriver()
	r, err := open(options, true)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	s := &studio{Renderer: r, t: t, camera: view.StarterCamera()}
	s.frame.Window = image.Pt(width, height)
	s.frame.Style = view.Style{Lighting: view.Lighting{Ambient: 1}, Scale: 1}
	return s
}

func (s *studio) light(ambient float64, lights ...view.Light) {
	lighting := &s.frame.Style.Lighting
	lighting.Ambient = ambient
	lighting.Count = copy(lighting.Lights[:], lights)
}

func (s *studio) draw(shown *scene.Scene) view.Stats {
	s.frame.Index = s.frame.Index.Refit(shown)
	s.frame.View = s.camera.View(s.frame.Window, s.frame.Index.Box())
	stats, err := s.Draw(&s.frame)
	if err != nil {
		s.t.Fatal(err)
	}
	return stats
}

func (s *studio) picture(shown *scene.Scene) *image.RGBA {
	s.draw(shown)
	picture, err := s.Capture()()
	if err != nil {
		s.t.Fatal(err)
	}
	return picture
}

func (s *studio) cast(x, y float64) (pick.Hit, bool) {
	return pick.CastIn(s.frame.Index, s.frame.View.Ray(mgl64.Vec2{x, y}))
}

func painted(d mesh.Data, r, g, b float32) *mesh.Mesh {
	d.Colours = slices.Repeat([]mesh.Colour{{r, g, b, 1}}, len(d.Corners))
	return meshtest.Build(d)
}

func withFloor(s *scene.Scene) *scene.Scene {
	d := s.Edit(0)
	d.SetFloor(true)
	return meshtest.Commit(d)
}

// encode is the sRGB transfer function, to 255.
func encode(x float64) float64 {
	x = min(x, 1)
	if x <= 0.0031308 {
		return 255 * 12.92 * x
	}
	return 255 * (1.055*math.Pow(x, 1/2.4) - 0.055)
}

// differing counts the pixels at which two pictures are more than tolerance apart.
func differing(a, b *image.RGBA, tolerance int) (pixels int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for k := range 3 {
			if d := int(a.Pix[i+k]) - int(b.Pix[i+k]); max(d, -d) > tolerance {
				pixels++
				break
			}
		}
	}
	return pixels
}
