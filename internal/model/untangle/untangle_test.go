package untangle

import (
	"cmp"
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func turned(degrees float64) mgl64.Mat4 {
	return geom.Rotation(degrees, geom.Unit(vec{1, 2, 3})).Mat4()
}

func expectSolid(t *testing.T, m *mesh.Mesh, volume, within float64) {
	t.Helper()
	meshtest.Check(t, m)
	if got := m.Volume(mgl64.Ident4()); !m.Counts().Closed() || math.Abs(got-volume) > within {
		t.Errorf("the volume is %.12g, want %.12g, and the counts are %+v", got, volume, m.Counts())
	}
	if crossed, _ := crossing.Faces(m, meshtest.Proceed); crossed != nil {
		t.Errorf("faces %v cross", crossed)
	}
	for f := range m.Faces() {
		if edit.IsSliver(m, f) {
			t.Errorf("face %d has no area", f)
		}
	}
}

func TestEasedCutsOnlyWhatItCannotMoveClear(t *testing.T) {
	eased := func(offset vec) *mesh.Mesh {
		m := meshtest.Joined(meshtest.Cube(), mgl64.Ident4(), geom.Translation(offset))
		solid, err := Eased(m, meshtest.Proceed)
		if err != nil {
			t.Fatal(err)
		}
		return solid
	}
	const almost = 1 - 1e-13
	grazing := eased(vec{almost, almost, almost})
	expectSolid(t, grazing, 2, 1e-8)
	if faces := grazing.Counts().Faces; faces != 12 {
		t.Errorf("two cubes that graze have %d faces", faces)
	}
	expectSolid(t, eased(vec{0.5, 0.5, 0.5}), 1.875, 1e-8)
}

func TestSolid(t *testing.T) {
	cubes := func(places ...mgl64.Mat4) *mesh.Mesh { return meshtest.Joined(meshtest.Cube(), places...) }
	here := mgl64.Ident4()
	for _, c := range []struct {
		name   string
		m      *mesh.Mesh
		volume float64
	}{
		{"corners that overlap", cubes(here, mgl64.Translate3D(0.5, 0.5, 0.5)), 1.875},
		{"flush sides", cubes(here, mgl64.Translate3D(0.25, 0, 0)), 1.25},
		{"flush sides, turned", cubes(turned(31), turned(31).Mul4(mgl64.Translate3D(0.25, 0, 0))), 1.25},
		{"face to face", cubes(here, mgl64.Translate3D(1, 0, 0)), 2},
		{"edge to edge", cubes(here, mgl64.Translate3D(1, 1, 0)), 2},
		{"in one place", cubes(here, here, here), 1},
		{"one inside another", cubes(here, mgl64.Scale3D(0.5, 0.5, 0.5)), 1},
		{"an eighth of a turn", cubes(here, mgl64.HomogRotate3DY(math.Pi/4)), 4 - 2*math.Sqrt2},
		{"all but in one place", cubes(here, turned(1e-12), turned(-3e-13)), 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			solid, err := Solid(c.m, meshtest.Proceed)
			if err != nil {
				t.Fatal(err)
			}
			expectSolid(t, solid, c.volume, 1e-7)
		})
	}
}

func TestSolidLeavesSoundFacesAlone(t *testing.T) {
	torus := meshtest.Torus(30)
	if solid, err := Solid(torus, meshtest.Proceed); solid != torus {
		t.Errorf("a sound mesh does not come back as it is (%v)", err)
	}
	e := edit.Begin(torus, mgl64.Ident4())
	e.CopyAll(meshtest.Cube(), mgl64.Translate3D(1.4, 0, 0).Mul4(mgl64.Scale3D(0.1, 0.1, 0.1)))
	studded := e.Commit()
	solid, err := Solid(studded, meshtest.Proceed)
	if err != nil {
		t.Fatal(err)
	}
	changed, _ := solid.ChangedFaces(studded)
	if cut := sorted.Where(changed, torus.HasFace); len(cut) == 0 || len(cut) > 8 {
		t.Errorf("a small stud changes %d faces of the torus", len(cut))
	}
}

// skin is what is left of a mesh once a copy that has been turned a little is cut from it.
func skin(t *testing.T, m *mesh.Mesh, degrees float64) *mesh.Mesh {
	e := edit.Begin(m, mgl64.Ident4())
	e.CopyAll(m, turned(degrees))
	for _, f := range e.Added() {
		e.FlipFace(f)
	}
	solid, err := Solid(e.Commit(), meshtest.Proceed)
	if err != nil {
		t.Fatal(err)
	}
	return solid
}

func TestRoundedSolidsStaySolidOnceEqualPointsAreJoined(t *testing.T) {
	far := mgl64.Translate3D(40, -30, 20).Mul4(turned(50))
	for _, c := range []struct {
		name string
		m    *mesh.Mesh
	}{
		{"edge to edge", meshtest.Joined(meshtest.Cube(), mgl64.Ident4(), mgl64.Translate3D(1, 1, 0))},
		{"corner to corner", meshtest.Joined(meshtest.Cube(), mgl64.Ident4(), mgl64.Translate3D(1, 1, 1))},
		{"a gap too narrow to keep", meshtest.Joined(meshtest.Cube(), mgl64.Ident4(), mgl64.Translate3D(1+1e-9, 0, 0))},
		{"paper-thin", skin(t, meshtest.Torus(8), 0.01)},
		{"thinner than the precision", skin(t, meshtest.Torus(6), 0.0003)},
	} {
		t.Run(c.name, func(t *testing.T) {
			rounded, err := new(Rounder).Round(c.m, far)
			if err != nil {
				t.Fatal(err)
			}
			if rounded == nil {
				t.Fatal("it needs no mending, so it tests nothing")
			}
			d := rounded.Edit()
			places := map[vec]bool{}
			for v := range rounded.Verts() {
				d.SetPosition(v, Single.round(rounded.Position(v)))
				places[d.Position(v)] = true
			}
			if len(places) != rounded.Counts().Verts {
				t.Errorf("%d vertices have %d places", rounded.Counts().Verts, len(places))
			}
			expectSolid(t, d.Commit(), c.m.Volume(mgl64.Ident4()), 1e-5*c.m.Area(mgl64.Ident4()))
		})
	}
}

func TestAMeshThatRoundsWellIsWrittenAsItIs(t *testing.T) {
	if rounded, err := new(Rounder).Round(meshtest.Torus(20), turned(31)); rounded != nil || err != nil {
		t.Errorf("got %v (%v)", rounded, err)
	}
}

func TestOverlapsThatTheUserMadeAreKept(t *testing.T) {
	m := meshtest.Joined(meshtest.Cube(), mgl64.Ident4(), mgl64.Translate3D(0.5, 0.5, 0.5))
	rounded, err := new(Rounder).Round(m, mgl64.Ident4())
	if got := cmp.Or(rounded, m).Volume(mgl64.Ident4()); err != nil || math.Abs(got-2) > 1e-6 {
		t.Errorf("the volume is %g (%v)", got, err)
	}
}

func TestMeshesOfOneFileShareNoPoint(t *testing.T) {
	var r Rounder
	if first, err := r.Round(meshtest.Cube(), mgl64.Ident4()); first != nil || err != nil {
		t.Fatalf("the first is changed (%v)", err)
	}
	second, err := r.Round(meshtest.Cube(), mgl64.Translate3D(1, 0, 0))
	if err != nil || second == nil {
		t.Fatalf("the second is unchanged (%v)", err)
	}
	for v := range second.Verts() {
		if p := second.Position(v); p[0] == 0.5 && math.Abs(p[1]) == 0.5 && math.Abs(p[2]) == 0.5 {
			t.Errorf("%v is a corner of the first", p)
		}
	}
	expectSolid(t, second, 1, 1e-5)
}

func TestTooCoarseAPrecisionIsToldOf(t *testing.T) {
	if _, err := new(Rounder).Round(meshtest.Torus(20), mgl64.Translate3D(3e7, 0, 0)); !errors.Is(err, ErrUnsettled) {
		t.Errorf("got %v", err)
	}
}

func TestAFlakeThatRoundingTurnsInsideOutIsDropped(t *testing.T) {
	// The apex is just above a sloping base, and rounds to just below it.
	const unit = 0x1p-22
	e := edit.Begin(meshtest.Cube(), mgl64.Ident4())
	a, b, c := e.AddVert(vec{2, 2, 2}), e.AddVert(vec{3, 2, 2 + unit}), e.AddVert(vec{2, 3, 2})
	apex := e.AddVert(vec{2.25, 2.25, 2 + 0.4*unit})
	for _, face := range [][]mesh.Vert{{a, c, b}, {a, b, apex}, {b, c, apex}, {c, a, apex}} {
		e.AddFace(mesh.NoFace, face...)
	}
	rounded, err := new(Rounder).Round(e.Commit(), mgl64.Ident4())
	if err != nil || rounded == nil || rounded.Counts().Verts != 8 {
		t.Fatalf("got %v (%v)", rounded, err)
	}
	expectSolid(t, rounded, 1, 0)
}

func TestAPinchedVertexIsPartedInAFile(t *testing.T) {
	pinched := meshtest.Build(mesh.Data{
		Positions: []vec{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
		FaceSizes: []int32{3, 3, 3, 3, 3, 3, 3, 3},
		Corners:   []mesh.Vert{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, 0, 4, 5, 0, 6, 4, 0, 5, 6, 4, 6, 5},
	})
	rounded, err := new(Rounder).Round(pinched, mgl64.Ident4())
	if err != nil || rounded == nil || rounded.Counts().Verts != 8 {
		t.Fatalf("the two tetrahedra still share a vertex (%v)", err)
	}
	expectSolid(t, rounded, 1.0/3, 1e-6)
}
