package joint

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/fit"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func cutAcross(d mesh.Data) *Cut {
	return &Cut{
		Body:       fit.NewBody(meshtest.Build(d), mgl64.Ident4()),
		Plane:      planar.FrameOf(vec{}, vec{1, 0, 0}),
		Clearance:  0.2,
		Millimetre: 1,
		Tolerance:  0.01,
	}
}

func TestARingGetsAPinInEachSide(t *testing.T) {
	const radius, tube = 30, 6
	pins := cutAcross(shape.Torus(radius, tube, 96, 48)).Pins(2, 0)
	if len(pins.At) != 2 || pins.At[0][2]*pins.At[1][2] > 0 {
		t.Fatalf("the pins are %+v", pins)
	}
	for _, at := range pins.At {
		fromCore := math.Hypot(math.Hypot(pins.Length, at[2])-radius, at[1])
		if wall := tube - fromCore - pins.Diameter/2 - 0.2; wall < thinnestWall {
			t.Errorf("the wall at the end of the socket at %v is %g", at, wall)
		}
	}
}

func TestABarGetsAsManyPinsAsFit(t *testing.T) {
	// With its clearance and its walls, a pin of 2 takes 4.
	if pins := cutAcross(shape.Box(vec{40, 4.5, 9})).Pins(5, 2); len(pins.At) != 2 {
		t.Errorf("the pins are %+v", pins)
	}
}

func TestADovetailInAPlateRunsThroughIt(t *testing.T) {
	d, found := cutAcross(shape.Box(vec{60, 2, 40})).Dovetail(0)
	if !found || math.Abs(d.Width-16) > 1e-9 || math.Abs(d.frame.Normal[1]) < 1-1e-9 {
		t.Errorf("it is %+v", d)
	}
}
