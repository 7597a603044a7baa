package vk

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func (s *studio) lightWithShadows() {
	s.light(0.2, view.Light{Colour: mgl64.Vec3{0.8, 0.8, 0.8}, Direction: mgl64.Vec3{-1, -2, -1}})
	s.frame.Style.Shadows = true
}

func after(t testing.TB, s *scene.Scene, code string) *scene.Scene {
	session := command.NewSession(&command.Builtin, s, 1<<30)
	if err := script.Exec(t.Context(), session, code); err != nil {
		t.Fatal(err)
	}
	return session.Scene()
}

func TestASimplifiedPictureMatchesTheFullOneThroughEdits(t *testing.T) {
	full, simple := newStudio(t, 160, 120), newStudio(t, 160, 120)
	simple.frame.Style.Simplify = true
	start := meshtest.Scene(scene.Object{Mesh: meshtest.Torus(256), Transform: mgl64.Scale3D(-1, 1.5, 1)})
	pulled := after(t, start, "select_all(); select_faces(inside=((-0.1, 0.5, 0.9), (0.1, 1, 1.1))); extrude(0.5)")
	painted := after(t, pulled, `set_material("red", colour=(1, 0, 0)); assign_material("red"); deselect()`)
	for i, shown := range []*scene.Scene{start, pulled, painted, start} {
		for _, s := range []*studio{full, simple} {
			s.lightWithShadows()
			s.camera.Target = mgl64.Vec3{}
			s.camera.Distance = 5
			s.camera.Orthographic = shown == painted
		}
		want, got := full.picture(shown), simple.picture(shown)
		if n := differing(want, got, 40); n > 20 || 2*simple.stats.Triangles > full.stats.Triangles {
			t.Errorf("scene %d: %d pixels differ, with %d triangles of %d",
				i, n, simple.stats.Triangles, full.stats.Triangles)
		}
	}
}

func TestAnEditRebuildsOnlyThePatchesOverIt(t *testing.T) {
	s := newStudio(t, 32, 24)
	s.frame.Style.Simplify = true
	start := meshtest.Scene(scene.Object{Mesh: meshtest.Torus(256)})
	s.draw(start)
	tiers := s.geometry.residents[1].pyramid.tiers
	before := slices.Concat(tiers...)
	s.frame.Hurry = true
	const pull = "select_all(); select_faces(near=(1.1, 0.4, 0.3)); extrude(0.5); deselect()"
	s.draw(after(t, start, pull))
	s.draw(after(t, s.geometry.index.Scene(), pull))
	s.frame.Hurry = false
	s.draw(s.geometry.index.Scene())
	rebuilt := 0
	for i, p := range slices.Concat(tiers...) {
		if p.chunk.bank == nil {
			t.Errorf("patch %d is missing", i)
		} else if p.coarseMesh != before[i].coarseMesh {
			rebuilt++
		}
	}
	if rebuilt < len(tiers) || rebuilt > len(tiers)+2 {
		t.Errorf("%d of %d patches were rebuilt, in %d tiers", rebuilt, len(before), len(tiers))
	}
}

func TestPatchesThatAreNeverMadeKeepNoOldMeshes(t *testing.T) {
	s := newStudio(t, 32, 24)
	s.frame.Style.Wireframe = true
	for range 3 {
		s.draw(meshtest.Scene(scene.Object{Mesh: meshtest.Torus(200)}))
		s.draw(new(scene.Scene))
	}
	if n := len(s.geometry.simplifier.waiting); n != 1 {
		t.Errorf("%d meshes wait to be simplified", n)
	}
}

func TestCullingByFacingDropsOnlyBackFaces(t *testing.T) {
	s := newStudio(t, 160, 120)
	shown := meshtest.Scene(scene.Object{Mesh: meshtest.Torus(200), Transform: mgl64.Scale3D(1, -2, 0.5)})
	for _, orthographic := range []bool{false, true} {
		s.camera.Orthographic = orthographic
		s.camera.Target = mgl64.Vec3{}
		s.camera.Distance = 5
		s.frame.Style.BackFaces = true
		want := s.picture(shown)
		s.frame.Style.BackFaces = false
		if n := differing(want, s.picture(shown), 70); n > 0 || s.stats.Triangles > 80000*9/10 {
			t.Errorf("%d pixels differ, with %d triangles drawn", n, s.stats.Triangles)
		}
	}
}

func TestInstancesLookLikeObjectsDrawnAlone(t *testing.T) {
	far := mgl64.Vec3{1e7, 0, -3e6}
	ring := meshtest.Torus(12)
	var objects []scene.Object
	for i := range 24 {
		at := far.Add(mgl64.Vec3{float64(i%6) - 2.5, 0, float64(i/6) - 1.5})
		stretch := mgl64.Scale3D(0.3, 0.5-float64(i%3)*0.4, 0.3) // every third is mirrored
		place := geom.Translation(at).Mul4(mgl64.HomogRotate3DX(float64(i))).Mul4(stretch)
		objects = append(objects, scene.Object{Name: fmt.Sprint("o", i), Mesh: ring, Transform: place})
	}
	padding := slices.Repeat([]scene.Object{{Mesh: meshtest.Build(mesh.Data{})}}, pageSize-10)
	scenes := [2]*scene.Scene{meshtest.Scene(objects...), meshtest.Scene(append(padding, objects...)...)}
	studios := [2]*studio{newStudio(t, 160, 120), newStudio(t, 160, 120)}
	for _, code := range []string{
		"",
		`select("o3", "o14")`,
		"move((0, 0.5, 0))",
		`set_material("paint", colour=(1, 0, 0)); assign_material("paint")`,
		`set_material("paint", opacity=0.5)`,
		`select("o9"); hide()`,
		`select("o15"); select_faces(); extrude(0.1)`,
		`select("o15", "o16"); delete()`,
	} {
		var pictures [2]*image.RGBA
		for i, s := range studios {
			s.lightWithShadows()
			s.camera.Target = far
			s.camera.Distance = 7
			s.frame.Style.Smooth = true
			s.frame.Style.SmoothAngle = 80
			scenes[i] = after(t, scenes[i], code)
			pictures[i] = s.picture(scenes[i])
		}
		// The instances' edges fade together, and not object by object.
		drawsAlone, drawsInstanced := studios[0].stats.Draws, studios[1].stats.Draws
		if n := differing(pictures[0], pictures[1], 50); n > 15 || drawsInstanced >= drawsAlone {
			t.Errorf("after %q, %d pixels differ, in %d draws against %d", code, n, drawsInstanced, drawsAlone)
		}
	}
	studios[1].draw(new(scene.Scene))
	if len(studios[1].geometry.instancing.models) > 0 {
		t.Error("an empty scene keeps models")
	}
}
