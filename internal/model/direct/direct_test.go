package direct

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/shape"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/internal/verify/solidtest"
)

const sides = 48

// bore is the volume of a hole through a plate of some thickness.
func bore(radius, thickness float64) float64 {
	return sides / 2 * radius * radius * math.Sin(2*math.Pi/sides) * thickness
}

// drilledPlate is 20 by 4 by 10, with a hole of radius 2 in its middle.
func drilledPlate(t *testing.T) (p *Part, hole, top []*surface) {
	t.Helper()
	rod := meshtest.Build(shape.Prism(sides, 2, 10))
	plate := solidtest.Combine(t, boolean.Difference, solidtest.Box(20, 4, 10), rod, vec{})
	all, err := surfaces.Find(plate, mgl64.Ident4(), meshtest.Proceed)
	if err != nil {
		t.Fatal(err)
	}
	hole = sorted.Where(all.Surfaces, func(s *surface) bool { return s.Kind == analytic.Cylinder })
	top = sorted.Where(all.Surfaces, func(s *surface) bool { return s.Kind == analytic.Plane && s.Axis[1] > 0.99 })
	p = &Part{Part: surfaces.Part{Map: all, World: mgl64.Ident4(), Tolerance: 0.01, Progress: meshtest.Proceed}}
	return p, hole, top
}

func TestEditsChangeTheVolumeAsTheirFormulasSay(t *testing.T) {
	p, hole, top := drilledPlate(t)
	for _, c := range []struct {
		name   string
		edit   func() (Result, error)
		volume float64
		genus  int
	}{
		{"narrowed", func() (Result, error) { return p.SetDiameter(hole, 2) }, 800 - bore(1, 4), 1},
		{"moved", func() (Result, error) { return p.Move(hole, vec{5, 0, 1}) }, 800 - bore(2, 4), 1},
		{"moved half out", func() (Result, error) { return p.Move(hole, vec{10, 0, 0}) }, 800 - bore(2, 4)/2, 0},
		{"removed", func() (Result, error) { return p.Remove(hole) }, 800, 0},
		{"thickened", func() (Result, error) { return p.Offset(top, 1) }, 1000 - bore(2, 5), 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := c.edit()
			if err != nil {
				t.Fatal(err)
			}
			solidtest.Sound(t, got.Mesh, 1, c.volume, 1e-6)
			if _, genus := got.Mesh.Shells(); genus != c.genus {
				t.Errorf("its genus is %d, want %d", genus, c.genus)
			}
		})
	}
}

func TestAStretchBesideAHoleAddsASlab(t *testing.T) {
	p, _, _ := drilledPlate(t)
	m, spoilt, err := p.Stretch(3, vec{5, 0, 0}, vec{1, 0, 0})
	if err != nil || len(spoilt) > 0 {
		t.Fatalf("it spoils %d surfaces (%v)", len(spoilt), err)
	}
	solidtest.Sound(t, m, 1, 23*4*10-bore(2, 4), 1e-6)
}

func TestAnEditThatWouldLeaveNothingIsBlocked(t *testing.T) {
	p, _, top := drilledPlate(t)
	if _, err := p.Offset(top, -5); !isBlocked(err) {
		t.Errorf("it gives %v", err)
	}
}
