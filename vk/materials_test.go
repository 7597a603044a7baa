package vk

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// quarters is red and green above, and blue and clear below.
func quarters() *scene.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	colours := [2][2]color.NRGBA{{{255, 0, 0, 255}, {0, 255, 0, 255}}, {{0, 0, 255, 255}, {255, 255, 255, 0}}}
	for y := range 64 {
		for x := range 64 {
			img.SetNRGBA(x, y, colours[y/32][x/32])
		}
	}
	return textureOf(img)
}

func textureOf(img image.Image) *scene.Texture {
	var b bytes.Buffer
	png.Encode(&b, img)
	return &scene.Texture{Name: "a.png", Data: b.Bytes()}
}

// panes stands a square of each material behind the one before.
func panes(materials ...scene.Material) *scene.Scene {
	d := new(scene.Scene).Edit(0)
	for i, m := range materials {
		z := -0.05 * float64(i)
		d.Add(scene.Object{Mesh: meshtest.Build(mesh.Data{
			Positions: []mgl64.Vec3{{-2, -2, z}, {2, -2, z}, {2, 2, z}, {-2, 2, z}},
			FaceSizes: []int32{4},
			Corners:   []mesh.Vert{0, 1, 2, 3},
			UVs:       []mesh.UV{{0, 0}, {1, 0}, {1, 1}, {0, 1}},
			Faces:     []mesh.FaceData{{Material: d.AddMaterial(m)}},
		})})
	}
	return meshtest.Commit(d)
}

func coloured(r, g, b, opacity float64) scene.Material {
	m := scene.NewMaterial("")
	m.Colour = mgl64.Vec3{r, g, b}
	m.Opacity = opacity
	return m
}

// expectColour checks the pixels that see the front pane near a point, against a linear colour.
func (s *studio) expectColour(picture *image.RGBA, x, y float64, want mgl64.Vec3) {
	s.t.Helper()
	seen := 0
	for i := range len(picture.Pix) / 4 {
		width := picture.Rect.Dx()
		hit, ok := s.cast(float64(i%width)+0.5, float64(i/width)+0.5)
		if ok && hit.Point.Sub(mgl64.Vec3{x, y, 0}).Len() < 0.3 {
			seen++
			for k := range want {
				if math.Abs(float64(picture.Pix[4*i+k])-encode(want[k])) > 3 {
					s.t.Fatalf("near (%v, %v) it is %v, want %v before encoding", x, y, picture.Pix[4*i:][:3], want)
				}
			}
		}
	}
	if seen == 0 {
		s.t.Fatalf("(%v, %v) is out of sight", x, y)
	}
}

func TestATextureIsUprightAndAMaskShowsWhatIsBehind(t *testing.T) {
	s := newStudio(t, 160, 120)
	m := coloured(1, 1, 1, 1)
	m.ColourMap = quarters()
	m.Alpha = scene.Masked
	picture := s.picture(panes(m, coloured(0.5, 0.5, 0, 1)))
	s.expectColour(picture, -1, 1, mgl64.Vec3{1, 0, 0})
	s.expectColour(picture, 1, 1, mgl64.Vec3{0, 1, 0})
	s.expectColour(picture, -1, -1, mgl64.Vec3{0, 0, 1})
	s.expectColour(picture, 1, -1, mgl64.Vec3{0.5, 0.5, 0})
}

func TestTransparentFacesBlendFromFarToNear(t *testing.T) {
	s := newStudio(t, 160, 120)
	shown := panes(coloured(1, 0, 0, 0.5), coloured(0, 1, 0, 0.5), coloured(0, 0, 1, 1))
	s.expectColour(s.picture(shown), 0, 0, mgl64.Vec3{0.5, 0.25, 0.25})
}

func TestAnEmissiveTextureShinesInTheDark(t *testing.T) {
	s := newStudio(t, 160, 120)
	m := coloured(1, 1, 1, 1)
	s.light(0)
	m.EmissiveMap = quarters()
	m.Emissive = mgl64.Vec3{0.5, 0.5, 0.5}
	s.expectColour(s.picture(panes(m)), 1, 1, mgl64.Vec3{0, 0.5, 0})
}

func TestANormalMapTiltsTheSurfaceAlongItsUVs(t *testing.T) {
	s := newStudio(t, 160, 120)
	m := coloured(1, 1, 1, 1)
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, color.NRGBA{189, 204, 209, 255})
	m.NormalMap = textureOf(img)
	m.Specular = mgl64.Vec3{}
	for _, toLight := range []mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
		s.light(0, view.Light{Colour: mgl64.Vec3{1, 1, 1}, Direction: toLight.Mul(-1)})
		s.expectColour(s.picture(panes(m)), 0, 0, mgl64.Vec3{1, 1, 1}.Mul(toLight.Dot(mgl64.Vec3{0.48, 0.6, 0.64})))
	}
}

func TestAMissingTextureShowsAPlaceholder(t *testing.T) {
	s := newStudio(t, 160, 120)
	m := coloured(1, 1, 1, 1)
	plain := s.picture(panes(m))
	m.ColourMap = &scene.Texture{Name: "gone.png"}
	if changed := differing(plain, s.picture(panes(m)), 50); changed < 1000 {
		t.Errorf("only %d pixels differ from those with no texture", changed)
	}
}

func TestPaintIsDrawnAsItsMergedTextureIs(t *testing.T) {
	s := newStudio(t, 96, 96)
	m := scene.NewMaterial("")
	m.ColourMap = textureOf(image.NewGray(image.Rect(0, 0, 700, 333)))
	shown := panes(m)
	plain := s.picture(shown)
	var merged []*scene.Texture
	var pictures []*image.RGBA
	for _, at := range []string{"0, 0, 0", "1.9, -1.9, 0", "-1, 1, 0"} {
		shown = after(t, shown, "select_all(); paint([("+at+")], radius=0.8)")
		pictures = append(pictures, s.picture(shown))
		m, _ = shown.Material(1)
		texture, _ := m.ColourMap.Inside(inside.Key{}).Merged()
		merged = append(merged, texture)
	}
	for i, texture := range merged {
		d := shown.Edit(0)
		m.ColourMap = texture
		d.SetMaterial(1, m)
		wrong := differing(pictures[i], s.picture(meshtest.Commit(d)), 0)
		if wrong > 0 || differing(plain, pictures[i], 9) < 50 {
			t.Errorf("after dab %d, %d pixels differ", i+1, wrong)
		}
	}
}
