package brush

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/internal/verify/meshtest"
)

func TestADabIsWholeWithinItsHardnessAndFadesToItsRim(t *testing.T) {
	d := Dab{Radius: 2, Strength: 0.8, Hardness: 0.5}
	for distance, want := range map[float64]float64{0: 0.8, 1: 0.8, 1.5: 0.4, 2: 0, 3: 0} {
		if got := d.weight(vec{distance, 0, 0}); math.Abs(got-want) > 1e-12 {
			t.Errorf("at %g the weight is %g, want %g", distance, got, want)
		}
	}
}

func TestSculptingMovesWhatIsInReachByADistanceInTheWorld(t *testing.T) {
	cube := meshtest.Cube()
	placed := &nearest.Placed{Mesh: cube, World: mgl64.Scale3D(2, 2, 2)}
	d := Dab{Centre: vec{1, 1, 1}, Radius: 0.5, Strength: 1}
	got := Sculpt(placed, d, Along(vec{0, 1, 0}))
	for v := range cube.Verts() {
		want := cube.Position(v)
		if want == (vec{0.5, 0.5, 0.5}) {
			want[1] = 1
		}
		if got.Position(v) != want {
			t.Errorf("vertex %d is at %v, want %v", v, got.Position(v), want)
		}
	}
	d.Centre = vec{5, 5, 5}
	if Sculpt(placed, d, Along(vec{0, 1, 0})) != cube {
		t.Error("a dab that reaches nothing gives another mesh")
	}
}
