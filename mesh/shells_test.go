package mesh_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func TestShellsAfterAnyEditAreThoseOfAFreshMesh(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	m := meshtest.Torus(20)
	most := 0
	for round := range 400 {
		m = scramble(m, random)
		if round%3 == 0 {
			continue // so that some counts are two edits old
		}
		shells, genus := m.Shells()
		wantShells, wantGenus := meshtest.Build(m.Data()).Shells()
		if shells != wantShells || genus != wantGenus {
			t.Fatalf("round %d: %d shells and genus %d, want %d and %d", round, shells, genus, wantShells, wantGenus)
		}
		most = max(most, shells)
	}
	if most < 3 {
		t.Errorf("the edits made only %d shells", most)
	}
}

func TestCuttingARingTwicePartsIt(t *testing.T) {
	const side = 40
	m := meshtest.Torus(side)
	m.Shells()
	for cut, want := range []int{1, 2, 3} {
		d := m.Edit()
		for f := range side {
			d.DeleteFace(mesh.Face(10*side*cut + f))
		}
		m = d.Commit()
		if shells, _ := m.Shells(); shells != want {
			t.Errorf("after cut %d there are %d shells", cut+1, shells)
		}
	}
}

func TestSolidsThatShareAVertexAreTwoShells(t *testing.T) {
	for _, shared := range []mesh.Vert{0, 4} { // the first one's tip, or one of its own
		d := mesh.Data{Positions: make([]mgl64.Vec3, 8)}
		for _, v := range [][4]mesh.Vert{{0, 1, 2, 3}, {shared, 5, 6, 7}} {
			d.AddFace(v[0], v[2], v[1])
			d.AddFace(v[0], v[1], v[3])
			d.AddFace(v[1], v[2], v[3])
			d.AddFace(v[2], v[0], v[3])
		}
		if shells, genus := meshtest.Build(d).Shells(); shells != 2 || genus != 0 {
			t.Errorf("with vertex %d there are %d shells, of genus %d", shared, shells, genus)
		}
	}
}
