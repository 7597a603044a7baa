package boolean

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/crossing"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
)

func TestTheExactFallbackAgreesWithTheMargin(t *testing.T) {
	slanted := geom.Rotation(31, geom.Unit(vec{1, 2, 3})).Mat4()
	for name, op := range map[string]Op{"union": Union, "difference": Difference, "intersection": Intersection} {
		operands := []Operand{
			{Mesh: meshtest.Torus(12)},
			{Mesh: meshtest.Cube(), Place: mgl64.Translate3D(1, 0, 0).Mul4(slanted)},
			{Mesh: meshtest.Cube(), Place: mgl64.Translate3D(1, 0.25, 0.25)},
		}
		want, err := Of(op, operands, meshtest.Proceed)
		if err != nil {
			t.Fatal(err)
		}
		got, err := exactly(op, operands, meshtest.Proceed)
		if err != nil || !got.Counts().Closed() {
			t.Fatalf("%s: %v", name, err)
		}
		meshtest.Near(t, name, got.Volume(mgl64.Ident4()), want.Mesh.Volume(mgl64.Ident4()))
	}
}

// Turning a convex solid by a small angle sweeps a volume in proportion to the angle.
func TestANearCopyLeavesASoundSkin(t *testing.T) {
	ball := meshtest.Build(shape.UVSphere(10, 16, 8))
	skin := func(degrees float64) float64 {
		copied := Operand{Mesh: ball, Place: geom.Rotation(degrees, geom.Unit(vec{1, 2, 3})).Mat4()}
		result, err := Sound(Difference, []Operand{{Mesh: ball}, copied}, meshtest.Proceed)
		if err != nil {
			t.Fatal(err)
		}
		crossed, _ := crossing.Faces(result.Mesh, meshtest.Proceed)
		if crossed != nil || !result.Mesh.Counts().Closed() {
			t.Errorf("at %g degrees it is open, or faces %v cross", degrees, crossed)
		}
		return result.Mesh.Volume(mgl64.Ident4())
	}
	if ratio := skin(0.1) / skin(0.01); math.Abs(ratio-10) > 0.1 {
		t.Errorf("ten times the angle gives %g times the volume", ratio)
	}
}
