package nearest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/internal/verify/solidtest"
)

func TestTheClosestPointIsThatOfAScanOfEveryTriangle(t *testing.T) {
	m := solidtest.Downloaded(meshtest.Build(shape.Torus(9, 3, 11, 7)))
	space := edit.SpaceOf(mgl64.Scale3D(1, 2, 0.5))
	index := New(m, &space, slices.Collect(m.Faces()))
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		offset := vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(8)
		p := space.FromLocal(m.Box().Centre()).Add(offset)
		want := math.Inf(1)
		for f := range m.Faces() {
			at := m.AppendPoints(nil, f)
			want = min(want, geom.DistanceToTriangle(
				p, space.FromLocal(at[0]), space.FromLocal(at[1]), space.FromLocal(at[2])))
		}
		hit := index.Closest(p)
		var weighted vec
		for k, v := range hit.Verts {
			weighted = weighted.Add(space.FromLocal(m.Position(v)).Mul(hit.Weights[k]))
		}
		if math.Abs(hit.Distance-want) > 1e-6 || math.Abs(weighted.Sub(p).Len()-want) > 1e-6 {
			t.Fatalf("from %v it finds %+v, want a distance of %g", p, hit, want)
		}
		if _, found := index.Within(p, 0.99*want); found {
			t.Fatalf("from %v it finds something nearer than the nearest", p)
		}
	}
}

func TestBothFindersAgreeOnAMirroredMesh(t *testing.T) {
	world := mgl64.Translate3D(5, -2, 1).Mul4(mgl64.Scale3D(-1, 2, 0.5))
	placed := Placed{Mesh: meshtest.Build(shape.Torus(9, 3, 11, 7)), World: world}
	few, many := placed.Finder(1), placed.Finder(1e6)
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		p := vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(8)
		want, _ := few(p)
		if got, found := many(p); !found || got.Sub(want).Len() > 1e-9 {
			t.Fatalf("from %v it finds %v, want %v", p, got, want)
		}
	}
}
