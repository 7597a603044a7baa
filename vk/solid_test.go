package vk

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/section"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func (s *studio) colourAt(picture *image.RGBA, p mgl64.Vec3) color.RGBA {
	at, _ := s.frame.View.Project(p)
	return picture.RGBAAt(int(at[0]), int(at[1]))
}

func TestASolidIsSmoothWithinASurface(t *testing.T) {
	s := newStudio(t, 300, 100)
	s.camera = view.Camera{Distance: 1.5, Orthographic: true}
	s.light(0.1, view.Light{Colour: mgl64.Vec3{0.8, 0.8, 0.8}, Direction: mgl64.Vec3{-1, 0, -1}})
	rod := meshtest.Scene(scene.Object{Mesh: painted(shape.Prism(16, 1, 4), 1, 1, 1)})
	largestStep := func() (largest int) {
		picture := s.picture(rod)
		left, _ := s.frame.View.Project(mgl64.Vec3{-0.4, 0, 0})
		right, _ := s.frame.View.Project(mgl64.Vec3{0.8, 0, 0})
		for x := int(left[0]); x < int(right[0]); x++ {
			step := int(picture.RGBAAt(x+1, 50).G) - int(picture.RGBAAt(x, 50).G)
			largest = max(largest, step, -step)
		}
		return largest
	}
	faceted := largestStep()
	s.frame.Style.Solid = true
	if smooth := largestStep(); smooth > 3 || faceted < 10 {
		t.Errorf("neighbouring pixels differ by %d, and by %d where it is faceted", smooth, faceted)
	}
}

func TestOcclusionDarkensOnlyACrease(t *testing.T) {
	s := newStudio(t, 400, 300)
	s.camera = view.Camera{Yaw: 0.3, Pitch: 0.6, Distance: 6}
	step := meshtest.Scene(
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(0, -0.5, 0).Mul4(mgl64.Scale3D(4, 1, 4))},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(0, 0.5, -1).Mul4(mgl64.Scale3D(4, 1, 1))},
	)
	plain := s.picture(step)
	s.frame.Style.Occlusion = true
	occluded := s.picture(step)
	darkening := func(p mgl64.Vec3) int { return int(s.colourAt(plain, p).G) - int(s.colourAt(occluded, p).G) }
	crease := darkening(mgl64.Vec3{0, 0, -0.44})
	open := darkening(mgl64.Vec3{0, 0, 1.3})
	if crease < 8 || open > 1 {
		t.Errorf("the crease is darker by %d, and the open face by %d", crease, open)
	}
}

func TestASectionShowsItsCapAndNothingAbove(t *testing.T) {
	s := newStudio(t, 200, 100)
	s.camera = view.Camera{Distance: 4, Orthographic: true}
	cubes := meshtest.Scene(
		scene.Object{Mesh: meshtest.Cube()},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(1.5, 0, 1)},
	)
	s.draw(cubes)
	s.frame.View.Section = geom.Plane{Normal: mgl64.Vec3{0, 0, 1}}
	caps, _ := section.Caps(s.frame.Index, s.frame.View.Section)
	s.frame.Overlay = &view.Overlay{Caps: caps}
	if _, err := s.Draw(&s.frame); err != nil {
		t.Fatal(err)
	}
	picture, err := s.Capture()()
	if err != nil {
		t.Fatal(err)
	}
	want := color.RGBA(caps[0].Colour)
	if got := s.colourAt(picture, mgl64.Vec3{}); got != want {
		t.Errorf("the cap is %v, want %v", got, want)
	}
	gone := s.colourAt(picture, mgl64.Vec3{1.5, 0, 1})
	backdrop := s.colourAt(picture, mgl64.Vec3{-1.5, 0, 1})
	if gone != backdrop {
		t.Errorf("the cube above the plane leaves %v on %v", gone, backdrop)
	}
}

func TestASeamIsDrawnWhenItIsMarkedAndGoesWhenThatIsUndone(t *testing.T) {
	s := newStudio(t, 200, 200)
	s.camera = view.Camera{Yaw: 0.6, Pitch: 0.4, Distance: 3}
	plain := selected(meshtest.Scene(scene.Object{Mesh: meshtest.Cube()}), scene.FaceMode, scene.Part{Object: 1})
	cube := plain.Object(1).Mesh
	draft := cube.Edit()
	for c := range cube.Corners(3) {
		draft.SetEdgeData(cube.EdgeAt(c), mesh.EdgeData{Seam: true})
	}
	marking := plain.Edit(2)
	marking.SetMesh(1, draft.Commit())

	before := s.picture(plain)
	if c := s.colourAt(s.picture(meshtest.Commit(marking)), mgl64.Vec3{0, 0.5, 0.5}); c.R < 200 || c.G > 130 {
		t.Errorf("the seam is %v", c)
	}
	if left := differing(before, s.picture(plain), 0); left > 0 {
		t.Errorf("%d pixels of it are left", left)
	}
}

func TestOnlyAFewLightingsAreKept(t *testing.T) {
	s := newStudio(t, 40, 30)
	cube := meshtest.Scene(scene.Object{Mesh: meshtest.Cube()})
	first := s.picture(cube)
	for lamps := 1; lamps <= 2*mostLightings; lamps++ {
		s.light(0.1, slices.Repeat([]view.Light{{Direction: mgl64.Vec3{0, -1, 0}}}, lamps)...)
		s.draw(cube)
	}
	s.frame.Style.Lighting = view.Lighting{Ambient: 1}
	if off := differing(first, s.picture(cube), 0); off > 0 || len(s.pipelines.byLighting) > mostLightings {
		t.Errorf("%d pixels differ, and %d lightings are kept", off, len(s.pipelines.byLighting))
	}
}
