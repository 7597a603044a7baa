package view

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

var size = image.Pt(200, 100)

// tenHigh is the distance from which the view spans 10 units, which in size is 10 pixels to the unit.
var tenHigh = 5 / math.Tan(FieldOfView/2)

func at(t *testing.T, what string, got, want vec) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-9) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestProjectAndRay(t *testing.T) {
	front := Camera{Distance: tenHigh}
	flat := Camera{Distance: tenHigh, Orthographic: true}
	side := Camera{Distance: tenHigh, Yaw: math.Pi / 2}
	for _, c := range []struct {
		name   string
		camera Camera
		point  vec
		pixel  mgl64.Vec2
	}{
		{name: "the target", camera: front, point: vec{}, pixel: mgl64.Vec2{100, 50}},
		{name: "up and right", camera: front, point: vec{2, 1, 0}, pixel: mgl64.Vec2{120, 40}},
		{name: "twice as far", camera: front, point: vec{2, 1, -tenHigh}, pixel: mgl64.Vec2{110, 45}},
		{name: "orthographic", camera: flat, point: vec{2, 1, -tenHigh}, pixel: mgl64.Vec2{120, 40}},
		{name: "behind an orthographic eye", camera: flat, point: vec{2, 1, 2 * tenHigh}, pixel: mgl64.Vec2{120, 40}},
		{name: "from +x", camera: side, point: vec{0, 0, -3}, pixel: mgl64.Vec2{130, 50}},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := c.camera.View(size, mesh.EmptyBox())
			pixel, ok := v.Project(c.point)
			if !ok {
				t.Error("the point counts as behind the eye")
			}
			at(t, "the pixel", pixel.Vec3(0), c.pixel.Vec3(0))
			ray := v.Ray(c.pixel)
			at(t, "the ray's direction", ray.Direction, c.point.Sub(ray.Origin).Normalize())
		})
	}
	v := front.View(size, mesh.EmptyBox())
	if _, ok := v.Project(vec{0, 0, 2 * tenHigh}); ok {
		t.Error("a point behind the eye is projected")
	}
}

func TestDepthIsOneAtTheNearPlaneAndFalls(t *testing.T) {
	for _, orthographic := range []bool{false, true} {
		v := Camera{Distance: 5, Orthographic: orthographic}.View(size, mesh.EmptyBox())
		depth := func(distance float64) float64 {
			clip := v.Projection.Mul4x1(mgl64.Vec4{0, 0, -distance, 1})
			return clip[2] / clip[3]
		}
		meshtest.Near(t, "the depth at the near plane", depth(v.Near), 1)
		if !(depth(5) > depth(50) && depth(50) > 0) {
			t.Errorf("the depths at 5 and 50 are %g and %g", depth(5), depth(50))
		}
	}
}

func TestMeasures(t *testing.T) {
	v := Camera{Distance: tenHigh}.View(size, mesh.EmptyBox())
	meshtest.Near(t, "a pixel at the target", v.PixelSize(vec{}), 0.1)
	meshtest.Near(t, "a pixel twice as far", v.PixelSize(vec{0, 0, -tenHigh}), 0.2)

	box := mesh.Box{Min: vec{-1, -2, -2}, Max: vec{1, 2, 2}} // of radius 3, which is 30 pixels
	meshtest.Near(t, "the share of a box", v.Share(box, new(mgl64.Ident4())), math.Pi*30*30/(200*100))
	at(t, "an origin in eye space", v.ModelView(mgl64.Translate3D(1, 2, 0)).Col(3).Vec3(), vec{1, 2, -tenHigh})

	v = Camera{Distance: 200 * math.Sqrt(10)}.View(size, mesh.EmptyBox()) // half way from one spacing to the next
	spacing, strength := v.GridSpacing()
	meshtest.Near(t, "the grid's spacing", spacing, 10)
	meshtest.Near(t, "its strength", strength, 0.5)
}

func TestCameraMoves(t *testing.T) {
	const d = 10
	height := 2 * d * math.Tan(FieldOfView/2)
	for _, c := range []struct {
		name        string
		move        func(*Camera)
		target, eye vec
	}{
		{name: "orbit", move: func(c *Camera) { c.Orbit(math.Pi/2, 0) }, eye: vec{d, 0, 0}},
		{
			name: "orbit stops short of the pole", move: func(c *Camera) { c.Orbit(0, 9) },
			eye: vec{0, d * math.Cos(0.01), d * math.Sin(0.01)},
		},
		{name: "look", move: func(c *Camera) { c.Look(math.Pi/2, 0) }, target: vec{-d, 0, d}, eye: vec{0, 0, d}},
		{name: "pan", move: func(c *Camera) { c.Pan(1, 0) }, target: vec{height, 0, 0}, eye: vec{height, 0, d}},
		{name: "zoom", move: func(c *Camera) { c.Zoom(0.5, vec{2, 0, 0}, 1) }, target: vec{1, 0, 0}, eye: vec{1, 0, 5}},
		{name: "zoom to the limit", move: func(c *Camera) { c.Zoom(1e9, vec{}, 1) }, eye: vec{0, 0, 200}},
		{name: "frame nothing", move: func(c *Camera) { c.Frame(mesh.EmptyBox(), 1) }, eye: vec{0, 0, d}},
	} {
		t.Run(c.name, func(t *testing.T) {
			camera := Camera{Distance: d}
			c.move(&camera)
			at(t, "the target", camera.Target, c.target)
			at(t, "the eye", camera.Eye(), c.eye)
		})
	}
}

func TestAFramedBoxIsInViewFromAnyAngle(t *testing.T) {
	box := mesh.Box{Min: vec{1, 2, 3}, Max: vec{9, 3, 5}}
	for _, size := range []image.Point{{200, 100}, {50, 300}} {
		camera := StarterCamera()
		camera.Frame(box, float64(size.X)/float64(size.Y))
		for range 20 {
			camera.Orbit(0.7, -0.08)
			v := camera.View(size, box)
			for i := range 8 {
				p, ok := v.Project(box.Corner(i))
				if !ok || min(p[0], p[1]) < 0 || p[0] > float64(size.X) || p[1] > float64(size.Y) {
					t.Fatalf("in %v, corner %d is at %v", size, i, p)
				}
			}
		}
	}
}

func TestLightsInEyeSpace(t *testing.T) {
	v := Camera{Distance: 2, Pitch: math.Pi / 2}.View(size, mesh.EmptyBox()) // straight down, from (0, 2, 0)
	for _, c := range []struct {
		name                             string
		anchor                           Anchor
		position, direction, attenuation vec
	}{
		{name: "world", anchor: World, position: vec{0, 0, -1}, direction: vec{0, 0, -1}, attenuation: vec{1, 4, 4}},
		{name: "eye", anchor: Eye, position: vec{0, 2, 0}, direction: vec{0, -1, 0}, attenuation: vec{1, 2, 1}},
		{name: "heading", anchor: Heading, position: vec{0, 0, 2}, direction: vec{0, 0, -1}, attenuation: vec{1, 2, 1}},
	} {
		t.Run(c.name, func(t *testing.T) {
			light := Light{
				Anchor:      c.anchor,
				Position:    vec{0, 1, 0},
				Direction:   vec{0, -1, 0},
				Attenuation: vec{1, 4, 4},
			}
			got := light.InEyeSpace(&v)
			at(t, "the position", got.Position, c.position)
			at(t, "the direction", got.Direction, c.direction)
			at(t, "the attenuation", got.Attenuation, c.attenuation)
		})
	}
}
