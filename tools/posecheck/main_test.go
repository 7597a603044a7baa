package main

import (
	"context"
	"math"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

func TestEachClipIsPlayedBeforeAndAfterTheEdit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "post.glb")
	s := command.NewSession(&command.Builtin, meshtest.Character(), 1<<30)
	if _, err := s.Caller(context.Background()).DoBuiltin("export", command.Value(path)); err != nil {
		t.Fatal(err)
	}
	jobs, err := jobsFor(path, filepath.Join(t.TempDir(), "edited.glb"))
	if err != nil || len(jobs) != 4 {
		t.Errorf("two clips give %d jobs (%v)", len(jobs), err)
	}
}

func TestDifferencesAreAgainstTheSize(t *testing.T) {
	cube := meshtest.Cube()
	var theirs []mgl64.Vec3
	for v := range cube.Verts() {
		theirs = append(theirs, cube.Position(v).Add(mgl64.Vec3{0.1, 0, 0}))
	}
	ours := meshtest.Scene(scene.Object{Name: "cube", Mesh: cube, Transform: mgl64.Ident4()})
	bounds, vertex := differences(ours, theirs)
	meshtest.Near(t, "the bounds", bounds, 0.1/math.Sqrt(3))
	meshtest.Near(t, "the worst vertex", vertex, 0.1/math.Sqrt(3))
}
