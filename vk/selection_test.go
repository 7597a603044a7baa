package vk

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// threeCubes stands them side by side, after some empty objects.
func threeCubes(empties int) (s *scene.Scene, cubes [3]scene.Handle) {
	objects := slices.Repeat([]scene.Object{{Mesh: meshtest.Build(mesh.Data{})}}, empties)
	for i := range cubes {
		place := mgl64.Translate3D(2*float64(i-1), 0, 0)
		objects = append(objects, scene.Object{Mesh: meshtest.Cube(), Transform: place})
		cubes[i] = scene.Handle(len(objects))
	}
	return meshtest.Scene(objects...), cubes
}

func withSelection(s *scene.Scene, objects ...scene.Handle) *scene.Scene {
	d := s.Edit(1)
	d.Select(scene.SelectObjects(objects...))
	return meshtest.Commit(d)
}

func TestEveryOrderOfSelectionGivesTheSameOutlines(t *testing.T) {
	const width, height = 150, 60
	for _, c := range []struct {
		name    string
		empties int
	}{
		{name: "drawn one by one", empties: 0},
		{name: "drawn as instances", empties: firstInstanced},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStudio(t, width, height)
			s.camera = view.Camera{Distance: 3, Orthographic: true} // each cube is in its own third of the view
			unselected, cubes := threeCubes(c.empties)
			plain := s.picture(unselected)
			want := s.picture(withSelection(unselected, cubes[:]...))

			var outlinePixels [3]int
			for y := range height {
				for x := range width {
					pixel := want.RGBAAt(x, y)
					if pixel.R == view.Accent.R && pixel.G == view.Accent.G && pixel.B == view.Accent.B {
						outlinePixels[3*x/width]++
					}
				}
			}
			if slices.Min(outlinePixels[:]) < 50 {
				t.Fatalf("the cubes have outlines of %v pixels", outlinePixels)
			}

			for _, order := range [][3]int{{0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
				shown := withSelection(unselected, cubes[order[0]], cubes[order[1]], cubes[order[2]])
				if n := differing(want, s.picture(shown), 0); n > 0 {
					t.Errorf("selecting in the order %v changes %d pixels", order, n)
				}
				if n := differing(plain, s.picture(unselected), 0); n > 0 {
					t.Errorf("deselecting after the order %v leaves %d pixels changed", order, n)
				}
			}
		})
	}
}
