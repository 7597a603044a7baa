package vk

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/environment"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// furnace has the same light from all round, under the knee of the tone curve, which takes toneOffset from it.
func (s *studio) furnace(light float64) {
	s.light(0.2) // the usual ambient light, which leaves an environment as bright as it is
	s.frame.Style.Environment = environment.New("furnace", func(mgl64.Vec3) mgl64.Vec3 {
		return mgl64.Vec3{light, light, light}
	})
}

const toneOffset = 0.04

// dressed gives each face of a mesh a material, and shades it smooth.
func dressed(m *mesh.Mesh, material int32) *mesh.Mesh {
	d := m.Edit()
	for f := range m.Faces() {
		d.SetFaceData(f, mesh.FaceData{Material: material, Smooth: true})
	}
	return d.Commit()
}

func TestAWhiteThingVanishesInAWhiteFurnace(t *testing.T) {
	const light = 0.6
	s := newStudio(t, 160, 120)
	s.furnace(light)
	for _, metallic := range []float64{0, 1} {
		for _, roughness := range []float64{0, 0.3, 0.7, 1} {
			m := coloured(1, 1, 1, 1)
			m.Metallic = metallic
			m.SetRoughness(roughness)
			d := new(scene.Scene).Edit(0)
			white := d.AddMaterial(m)
			ring := dressed(meshtest.Torus(40), white)
			size := 5 / ring.Box().Size()[0]
			d.Add(scene.Object{Mesh: ring, Transform: mgl64.Scale3D(size, size, size)})
			s.compare(meshtest.Commit(d), 2, func(x, y float64) (float64, bool) {
				isInside := true
				for _, beside := range []mgl64.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
					_, hits := s.cast(x+beside[0], y+beside[1])
					isInside = isInside && hits
				}
				return light - toneOffset, isInside
			})
		}
	}
}

func TestGoldColoursWhatItReflects(t *testing.T) {
	s := newStudio(t, 160, 120)
	s.furnace(0.6)
	s.camera.Yaw = 0
	s.camera.Pitch = 0
	gold := coloured(1, 0.77, 0.34, 1)
	gold.Metallic = 1
	gold.SetRoughness(0.1)
	want := gold.Colour.Mul(0.6).Sub(mgl64.Vec3{toneOffset, toneOffset, toneOffset})
	s.expectColour(s.picture(panes(gold)), 0, 0, want)
}

func TestOcclusionDimsAndUnlitDoesNot(t *testing.T) {
	s := newStudio(t, 160, 120)
	s.furnace(0.6)
	m := coloured(1, 1, 1, 1)
	m.OcclusionMap = quarters()
	picture := s.picture(panes(m))
	s.expectColour(picture, -1, 1, mgl64.Vec3{1, 1, 1}.Mul(0.6-toneOffset))
	s.expectColour(picture, 1, 1, mgl64.Vec3{})

	m = coloured(0.9, 0.5, 0.1, 1)
	m.Unlit = true
	s.expectColour(s.picture(panes(m)), 0, 0, m.Colour)
}

func TestWrapModes(t *testing.T) {
	s := newStudio(t, 160, 120)
	red := mgl64.Vec3{1, 0, 0}
	green := mgl64.Vec3{0, 1, 0}
	for wrap, want := range map[scene.Wrap][2]mgl64.Vec3{
		scene.Wrap(0): {red, green}, scene.Clamp: {green, green}, scene.Mirror: {green, red},
	} {
		m := coloured(1, 1, 1, 1)
		m.ColourMap = quarters()
		m.Sampling[0].Wrap[0] = wrap
		m.Sampling[0].Transform = mgl64.Translate2D(1, 0) // so that u runs from 1 to 2
		picture := s.picture(panes(m))
		s.expectColour(picture, -1, 1, want[0])
		s.expectColour(picture, 1, 1, want[1])
	}
}

func TestNearestKeepsPixelsSharp(t *testing.T) {
	s := newStudio(t, 160, 120)
	img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	copy(img.Pix, []byte{255, 0, 0, 255, 0, 255, 0, 255})
	m := coloured(1, 1, 1, 1)
	m.ColourMap = textureOf(img)
	m.Sampling[0].Nearest = true
	picture := s.picture(panes(m))
	s.expectColour(picture, -0.4, 0, mgl64.Vec3{1, 0, 0})
	s.expectColour(picture, 0.4, 0, mgl64.Vec3{0, 1, 0})
}

func TestTheFacesOfOneObjectBlendFromFarToNear(t *testing.T) {
	s := newStudio(t, 160, 120)
	glass := coloured(1, 1, 1, 0.5)
	glass.TwoSided = true
	d := new(scene.Scene).Edit(0)
	material := d.AddMaterial(glass)
	var data mesh.Data
	for _, pane := range []struct {
		z      float64
		colour mesh.Colour
	}{{-0.05, mesh.Colour{0, 1, 0, 1}}, {0, mesh.Colour{1, 0, 0, 1}}, {-0.1, mesh.Colour{0, 0, 1, 1}}} {
		for _, corner := range []mgl64.Vec2{{-2, -2}, {2, -2}, {2, 2}, {-2, 2}} {
			data.Corners = append(data.Corners, mesh.Vert(len(data.Positions)))
			data.Positions = append(data.Positions, corner.Vec3(pane.z))
			data.Colours = append(data.Colours, pane.colour)
		}
		data.FaceSizes = append(data.FaceSizes, 4)
		data.Faces = append(data.Faces, mesh.FaceData{Material: material})
	}
	d.Add(scene.Object{Mesh: meshtest.Build(data)})
	shown := meshtest.Commit(d)
	s.expectColour(s.picture(shown), 0, 0, mgl64.Vec3{0.5, 0.25, 0.125})
	s.camera.Yaw += math.Pi
	s.expectColour(s.picture(shown), 0, 0, mgl64.Vec3{0.125, 0.25, 0.5})
}

func TestAMaskedFaceCastsTheShadowOfWhatIsLeft(t *testing.T) {
	s := newStudio(t, 200, 150)
	s.light(0, view.Light{Colour: mgl64.Vec3{1, 1, 1}, Direction: mgl64.Vec3{0, 0, -1}})
	s.frame.Style.Shadows = true
	leaf := coloured(1, 1, 1, 1)
	leaf.ColourMap = quarters()
	leaf.Alpha = scene.Masked
	leaf.TwoSided = true
	wall := coloured(0.5, 0.5, 0.5, 1)
	wall.Specular = mgl64.Vec3{}
	d := panes(wall, leaf).Edit(0)
	d.SetWorld(2, mgl64.Translate3D(0, 0, 12)) // out of sight
	picture := s.picture(meshtest.Commit(d))
	s.expectColour(picture, -1, 1, mgl64.Vec3{})
	s.expectColour(picture, 1, -1, wall.Colour)
}
