package live

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func nudged(m *mesh.Mesh, random *rand.Rand, reach float64) *mesh.Mesh {
	verts := slices.Collect(m.Verts())
	v := verts[random.IntN(len(verts))]
	d := m.Edit()
	offset := vec{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}
	d.SetPosition(v, m.Position(v).Add(offset.Mul(reach)))
	return d.Commit()
}

func TestFollowingAMoveGivesWhatSubdividingAgainDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rough := meshtest.Torus(12).Edit()
	rough.DeleteFace(5)
	rough.SetEdgeData(rough.EdgeAt(rough.FirstCorner(40)), mesh.EdgeData{Crease: 1})
	verts := rough.AppendVerts(nil, 70)
	rough.SetFace(70, verts[:3]...)
	rough.AddFace(70, verts[2], verts[3], verts[0])
	cage := rough.Commit()
	for levels := 1; levels <= 3; levels++ {
		s, err := smooth(cage, levels)
		if err != nil {
			t.Fatal(err)
		}
		for range 60 {
			before := s.result
			cage = nudged(cage, random, 0.1)
			if s, err = s.following(cage, levels); err != nil {
				t.Fatal(err)
			}
			if changed, related := s.result.ChangedFaces(before); !related || len(changed) > 40<<(2*levels) {
				t.Fatalf("one vertex changes %d faces at level %d", len(changed), levels)
			}
		}
		whole, _ := Smooth(cage, levels)
		for v := range whole.Verts() {
			if whole.Position(v).Sub(s.result.Position(v)).Len() > 1e-12 {
				t.Fatalf("at level %d vertex %d is at %v, want %v", levels, v, s.result.Position(v), whole.Position(v))
			}
		}
	}
}

func TestAnyMoveLeavesAMeshSymmetricAndClosed(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	m, err := Symmetric(meshtest.Torus(10), 0)
	if err != nil {
		t.Fatal(err)
	}
	for i := range 200 {
		if m, err = mirrorEdit(changeOf(m, nudged(m, random, 0.2)), 0); err != nil {
			t.Fatal(err)
		}
		places := vertsIn(m, m.Box())
		for p := range places {
			if places[reflected(p, 0)] == nil {
				t.Fatalf("after move %d, %v has no twin", i, p)
			}
		}
		if counts := m.Counts(); counts.BoundaryEdges+counts.NonManifoldEdges > 0 {
			t.Fatalf("after move %d it has %+v", i, counts)
		}
	}
}
