package picking

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

func TestPickingObeysASection(t *testing.T) {
	s := meshtest.Scene(
		scene.Object{Mesh: meshtest.Cube()},
		scene.Object{Mesh: meshtest.Cube(), Transform: mgl64.Translate3D(0, 0, -3)},
	)
	index := (*cluster.Index)(nil).Refit(s)
	ray := pick.Ray{Origin: mgl64.Vec3{0.1, 0.2, 5}, Direction: mgl64.Vec3{0, 0, -1}}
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
		hit, ok := pick.CastIn(index, ray.Sectioned(plane))
		if ok != (c.hits != scene.None) || ok && hit.Object != c.hits {
			t.Errorf("%s: the ray meets %+v (%v)", c.name, hit, ok)
		}
		window.Section = plane
		parts, err := window.Select(s, scene.VertexMode)
		vertices := 0
		for _, part := range parts {
			vertices += len(part.Verts)
		}
		if err != nil || vertices != c.vertices {
			t.Errorf("%s: the box takes %d vertices (%v), want %d", c.name, vertices, err, c.vertices)
		}
	}
}
