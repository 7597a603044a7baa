package uvs

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

// pair is two unit squares side by side. The second is an island that is turned, and is smaller.
func pair() *mesh.Mesh {
	return meshtest.Build(mesh.Data{
		Positions: []mgl64.Vec3{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {2, 0, 0}, {2, 1, 0}},
		FaceSizes: []int32{4, 4},
		Corners:   []mesh.Vert{0, 1, 2, 3, 1, 4, 5, 2},
		UVs: []mesh.UV{
			{0, 0}, {0.25, 0}, {0.25, 0.25}, {0, 0.25},
			{0.5, 0.5}, {0.625, 0.53125}, {0.59375, 0.65625}, {0.46875, 0.625},
		},
	})
}

func TestStitchingLaysOneIslandBesideTheOther(t *testing.T) {
	m := Stitch(pair(), []mesh.Edge{mesh.EdgeOf(1, 2)})
	for i, want := range []planar.Point{{0.25, 0}, {0.5, 0}, {0.5, 0.25}, {0.25, 0.25}} {
		if got := Of(m, 1)[i]; got.Sub(want).Len() > 1e-6 {
			t.Errorf("corner %d is at %v, want %v", i, got, want)
		}
	}
	if islands := Islands(m, []mesh.Face{0, 1}); len(islands) != 1 {
		t.Errorf("there are the islands %v", islands)
	}
}

func TestStraighteningMakesAnEdgeLevel(t *testing.T) {
	got := Of(Straighten(pair(), []mesh.Edge{mesh.EdgeOf(1, 4)}), 1)
	if along := got[1].Sub(got[0]); along.Sub(planar.Point{along.Len(), 0}).Len() > 1e-6 {
		t.Errorf("it runs along %v", along)
	}
}

func TestStretchAndOverlap(t *testing.T) {
	m := pair()
	meshtest.Near(t, "the stretch", Stretch(m, 0, new(mgl64.Scale3D(3, 1, 1)), 0.25), 3)
	neighbour := Of(Stitch(m, []mesh.Edge{mesh.EdgeOf(1, 2)}), 1)
	got := Overlapping([][]planar.Point{Of(m, 0), neighbour, Of(m, 1), {{0.55, 0.55}, {1, 0.55}, {1, 1}}})
	if !slices.Equal(got, []bool{false, false, true, true}) {
		t.Errorf("these overlap: %v", got)
	}
}
