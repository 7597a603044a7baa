package convex

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

func partsOf(t *testing.T, m *mesh.Mesh, depth int) (parts []*mesh.Mesh, volume float64) {
	parts, err := Parts(m, depth, meshtest.Proceed)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		totals := meshtest.Scene(scene.Object{Mesh: part}).Totals(1)
		if !totals.Closed() {
			t.Error("a part is open")
		}
		volume += totals.Volume
	}
	return parts, volume
}

func TestAConvexSolidStaysWhole(t *testing.T) {
	parts, volume := partsOf(t, meshtest.Cube(), 4)
	if len(parts) != 1 {
		t.Errorf("it has %d parts", len(parts))
	}
	meshtest.Near(t, "the volume", volume, 1)
}

func TestTheAirBetweenTwoBlocksIsTakenOut(t *testing.T) {
	pair := meshtest.Joined(meshtest.Cube(), mgl64.Ident4(), mgl64.Translate3D(4, 0, 0))
	_, hull := partsOf(t, pair, 0)
	meshtest.Near(t, "the hull", hull, 5)
	_, volume := partsOf(t, pair, 4)
	meshtest.Near(t, "the parts", volume, 2)
}

func TestTheHoleOfARingStaysOpen(t *testing.T) {
	ring := meshtest.Torus(24)
	solid := meshtest.Scene(scene.Object{Mesh: ring}).Totals(1).Volume
	parts, volume := partsOf(t, ring, 4)
	if len(parts) < 4 || len(parts) > 16 || volume < 0.95*solid || volume > 1.25*solid {
		t.Errorf("%d parts take %v, and the ring %v", len(parts), volume, solid)
	}
}

func TestASheetGetsABoxWithVolume(t *testing.T) {
	box := meshtest.Scene(scene.Object{Mesh: Box(meshtest.Polygon(0, 0, 2, 0, 2, 1, 0, 1))})
	if totals := box.Totals(1); !totals.Closed() || totals.Volume <= 0 || totals.Volume > 0.1 {
		t.Errorf("it has %+v", totals)
	}
}
