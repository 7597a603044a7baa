package pick

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// twoInLine has a unit cube at the origin, and another 3 behind it.
func twoInLine(front *mesh.Mesh) *scene.Scene {
	return meshtest.Scene(
		scene.Object{Mesh: front},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(0, 0, -3)},
	)
}

func TestPickingObeysASection(t *testing.T) {
	s := twoInLine(meshtest.Cube())
	index := (*cluster.Index)(nil).Refit(s)
	ray := Ray{Origin: mgl64.Vec3{0.1, 0.2, 5}, Direction: mgl64.Vec3{0, 0, -1}}
	window := Window{
		Eye: mgl64.Vec3{0, 0, 9}, Corner: mgl64.Vec3{-2, -2, 5}, Across: mgl64.Vec3{4, 0, 0}, Up: mgl64.Vec3{0, 4, 0},
		Parallel: true, Through: true,
	}
	for _, c := range []struct {
		name     string
		z        float64
		hits     scene.Handle
		vertices int // that a box takes
	}{
		{"in front of both", 2, 1, 16},
		{"through the first, whose cap hides the second", 0, scene.None, 12},
		{"between them", -1, 2, 8},
		{"behind both", -9, scene.None, 0},
	} {
		plane := geom.Plane{Point: mgl64.Vec3{0, 0, c.z}, Normal: mgl64.Vec3{0, 0, 1}}
		if hit, ok := CastIn(index, ray.Sectioned(plane)); ok != (c.hits != scene.None) || ok && hit.Object != c.hits {
			t.Errorf("%s: the ray meets %+v (%v)", c.name, hit, ok)
		}
		parts, err := window.Sectioned(plane).Select(s, scene.VertexMode)
		vertices := 0
		for _, part := range parts {
			vertices += len(part.Verts)
		}
		if err != nil || vertices != c.vertices {
			t.Errorf("%s: the box takes %d vertices (%v), want %d", c.name, vertices, err, c.vertices)
		}
	}
}

func TestARayPassesThroughHiddenFaces(t *testing.T) {
	data := meshtest.Cube().Data()
	data.Faces = slices.Repeat([]mesh.FaceData{{Hidden: true}}, 6)
	ray := Ray{Origin: mgl64.Vec3{0.1, 0.2, 5}, Direction: mgl64.Vec3{0, 0, -1}}
	if hit, _ := Cast(twoInLine(meshtest.Build(data)), ray); hit.Object != 2 {
		t.Errorf("it meets %+v", hit)
	}
}
