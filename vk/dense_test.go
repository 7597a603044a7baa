package vk

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/scene"
)

func denseStudio(t *testing.T) *studio {
	s := newStudio(t, 2600, 1601)
	s.frame.Style.Simplify = true
	return s
}

func TestADenseViewHasTheSameOcclusion(t *testing.T) {
	s := denseStudio(t)
	s.camera = view.Camera{Yaw: 0.3, Pitch: 0.6, Distance: 12}
	s.frame.Style.Occlusion = true
	step := meshtest.Scene(
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(0, -0.5, 0).Mul4(mgl64.Scale3D(4, 1, 4))},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(0, 0.5, -1).Mul4(mgl64.Scale3D(4, 1, 1))},
	)
	dense := s.picture(step)
	if size := s.occlusion.raw.Result().Size; size != image.Pt(1300, 800) {
		t.Errorf("its occlusion is %v", size)
	}
	s.frame.Style.Simplify = false
	kept := s.picture(step)
	crease := mgl64.Vec3{0, 0, -0.44}
	open := mgl64.Vec3{0, 0, 1.3}
	got := s.colourAt(dense, crease).G
	want := s.colourAt(kept, crease).G
	if max(got, want)-min(got, want) > 3 {
		t.Errorf("the crease is %d, and %d in full", got, want)
	}
	if s.colourAt(dense, crease).G+8 > s.colourAt(dense, open).G {
		t.Error("the crease is no darker")
	}
	if off := differing(dense, kept, 16); off > 2600*1601/500 {
		t.Errorf("%d pixels differ", off)
	}
}

func TestADenseViewIsCoarserOnlyWhileItMoves(t *testing.T) {
	s := denseStudio(t)
	s.camera.Distance = 16
	torus := meshtest.Scene(scene.Object{Mesh: meshtest.Torus(400)})
	still := s.draw(torus).Triangles
	s.frame.Moving = true
	s.camera.Distance += 1e-9
	moving := s.draw(torus).Triangles
	s.frame.Moving = false
	if stopped := s.draw(torus).Triangles; 3*moving > 2*still || stopped != still {
		t.Errorf("it draws %d triangles, %d while it moves, and %d once it stops", still, moving, stopped)
	}
}

func TestChunksAreSortedIntoSlicesOfDepth(t *testing.T) {
	var chunks []plannedChunk
	for i := range 63 {
		chunks = append(chunks, plannedChunk{depth: float32(i * 11 % 63)})
	}
	new(stagePlan).sortNearFirst(chunks)
	if !slices.IsSortedFunc(chunks, func(a, b plannedChunk) int { return int(a.depth - b.depth) }) {
		t.Errorf("they are %v", chunks)
	}
}
