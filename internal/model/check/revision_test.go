package check_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// damaged has one small edit, of a kind that may cause any fault.
func damaged(m *mesh.Mesh, random *rand.Rand) *mesh.Mesh {
	faces := slices.Collect(m.Faces())
	f := faces[random.IntN(len(faces))]
	verts := m.AppendVerts(nil, f)
	d := m.Edit()
	switch random.IntN(8) {
	case 0:
		d.DeleteFace(f)
	case 1:
		d.FlipFace(f)
	case 2:
		d.AddFace(mesh.NoFace, verts[0], d.AddVert(vec{0, 1, 0}), d.AddVert(vec{0, 1, 0.1}))
	case 3:
		for _, v := range verts {
			d.SetPosition(v, m.Position(verts[0]))
		}
	default:
		push := m.Normal(f).Mul(1.5*random.Float64() - 1)
		for _, v := range verts {
			d.SetPosition(v, m.Position(v).Add(push))
		}
	}
	return d.Commit()
}

func TestACheckAfterAnEditFindsWhatAFreshOneDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	limits := check.Limits{Wall: 0.3, Overhang: 45, Room: mesh.Box{Min: vec{-1.5, -1, -2}, Max: vec{2, 2, 2}}}
	same := func(a, b scene.Part) bool { return slices.Equal(a.Faces, b.Faces) && slices.Equal(a.Verts, b.Verts) }
	seen := map[string]bool{}
	for _, world := range []mgl64.Mat4{mgl64.Ident4(), mgl64.HomogRotate3DZ(0.4).Mul4(mgl64.Scale3D(1, 0.6, 0.8))} {
		whole := meshtest.Torus(16)
		m := whole
		var earlier *check.Cache
		for round := range 120 {
			m = damaged(m, random)
			if round%4 == 0 {
				m = whole
			}
			s := meshtest.Scene(scene.Object{Mesh: m, Transform: world})
			pass := check.Pass{
				Scene: s, Objects: s.Handles(), Limits: limits, Progress: func(float64) error { return nil },
				Earlier: earlier, Found: new(check.Cache),
			}
			for _, c := range check.All() {
				got := pass.Run(c).Selection.Parts()
				want := c.Run(s, s.Handles(), limits, pass.Progress).Selection.Parts()
				if !slices.EqualFunc(got, want, same) {
					t.Fatalf("%s in round %d: %v, want %v", c.Name, round, got, want)
				}
				seen[c.Name] = seen[c.Name] || len(want) > 0
			}
			earlier = pass.Found
		}
	}
	for _, name := range []string{
		"nonmanifold_vertices", "degenerate_faces", "overhangs", "self_intersections", "thin_walls", "outside_bed",
	} {
		if !seen[name] {
			t.Errorf("no edit caused %s", name)
		}
	}
}

func TestEveryFaceOfAThinTubeIsThin(t *testing.T) {
	thinWalls, _ := check.Named("thin_walls")
	ring := scene.Object{Mesh: meshtest.Torus(60)} // whose tube is 0.8 across
	for wall, want := range map[float64]int{0.78: 0, 0.82: 60 * 60} {
		if got := run(thinWalls, check.Limits{Wall: wall}, ring).Count(); got != want {
			t.Errorf("%d faces are thinner than %g, want %d", got, wall, want)
		}
	}
}

func TestAFaceLeavesTheBedWhenAnEditReachesLower(t *testing.T) {
	overhangs, _ := check.Named("overhangs")
	standing := editedCube(func(e *edit.Editor) { e.CopyAll(meshtest.Torus(16), geom.Translation(vec{0, 5, 0})) }).Mesh
	d := standing.Edit()
	d.AddFace(mesh.NoFace, d.AddVert(vec{3, -2, 0}), d.AddVert(vec{4, -2, 0}), d.AddVert(vec{3, 0, 0}))
	var counts []int
	var earlier *check.Cache
	for _, m := range []*mesh.Mesh{standing, d.Commit(), standing} {
		s := meshtest.Scene(scene.Object{Mesh: m})
		pass := check.Pass{
			Scene: s, Objects: s.Handles(), Limits: check.Limits{Overhang: 45},
			Progress: func(float64) error { return nil }, Earlier: earlier, Found: new(check.Cache),
		}
		counts = append(counts, pass.Run(overhangs).Count())
		earlier = pass.Found
	}
	if counts[1] != counts[0]+1 || counts[2] != counts[0] {
		t.Errorf("the overhangs are %v, and only the cube's base should come and go", counts)
	}
}
