package viewport

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// caged is a torus at level 2, with a vertex selected.
func caged(side int) *scene.Scene {
	d := meshtest.Scene(live.With(scene.Object{Mesh: meshtest.Torus(side)}, live.Settings{Levels: 2})).Edit(1)
	d.Select(scene.Select(scene.VertexMode, scene.Part{Object: 1, Verts: []mesh.Vert{7}}))
	return meshtest.Commit(d)
}

func TestACageHasTheSelectionAndItsObjectTheSmoothMesh(t *testing.T) {
	shot := Snapshot{}.Of(caged(6))
	shown := shot.Shown.Scene()
	cage := shown.Selection().Parts()[0].Object
	if shown.Totals(1).Faces != 16*36 || shown.Totals(cage).Faces != 36 || shot.Index.Scene().Totals(1).Faces != 36 {
		t.Errorf("it shows %d faces, in a cage of %d", shown.Totals(1).Faces, shown.Totals(cage).Faces)
	}
}

// BenchmarkMovingAVertexOfACage runs from the edit to what the renderer is given, on 100,000 faces at level 2.
func BenchmarkMovingAVertexOfACage(b *testing.B) {
	s := caged(316)
	shot := Snapshot{}.Of(s)
	for b.Loop() {
		cage := s.Object(1).Mesh.Edit()
		cage.SetPosition(7, cage.Position(7).Add(mgl64.Vec3{0, 1e-6, 0}))
		d := s.Edit(s.Step() + 1)
		d.SetMesh(1, cage.Commit())
		s = meshtest.Commit(d)
		shot = shot.Of(s)
	}
}
