package screw

import (
	"math"
	"testing"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/verify/solidtest"
	"github.com/scorp/scorp/mesh"
)

func TestThreadsAreReadFromTheirNames(t *testing.T) {
	const isoDepth = 0.541266 // of the pitch, by ISO 68-1
	for name, want := range map[string][3]float64{
		"M10":        {10, 1.5, 1.5 * isoDepth},
		"m10 x 1,25": {10, 1.25, 1.25 * isoDepth},
		"Tr8x2":      {8, 2, 1},
		"1/4-28":     {6.35, 25.4 / 28, 25.4 / 28 * isoDepth},
		"#6":         {3.5052, 25.4 / 32, 25.4 / 32 * isoDepth},
	} {
		got, err := ThreadNamed(name)
		if err != nil || (vec{got.Major, got.Pitch, got.Depth}).Sub(want).Len() > 1e-5 {
			t.Errorf("%s is %+v (%v), want %v", name, got, err, want)
		}
	}
	for _, name := range []string{"", "M0", "M3x0", "M3x9", "7/8", "1/4-0"} {
		if got, err := ThreadNamed(name); err == nil {
			t.Errorf("%q is %+v", name, got)
		}
	}
}

func TestToolsHaveTheVolumesOfTheirFormulas(t *testing.T) {
	const tolerance = 1e-4
	cone := []planar.Point{{0, 0}, {2, 0}, {0, 3}}
	for _, c := range []struct {
		name   string
		make   func() (*mesh.Mesh, error)
		volume float64
	}{
		{"a cone", func() (*mesh.Mesh, error) { return Lathe(cone, tolerance) }, 4 * math.Pi},
		{"a nut", func() (*mesh.Mesh, error) { return Post(Hexagon(7), -1, 2) }, 3 * 49 * math.Sqrt(3) / 2},
		{"a teardrop", func() (*mesh.Mesh, error) { return Post(Teardrop(2, tolerance), 0, 1) }, 3*math.Pi + 4},
	} {
		t.Run(c.name, func(t *testing.T) {
			m, err := c.make()
			if err != nil {
				t.Fatal(err)
			}
			solidtest.Sound(t, m, 1, c.volume, 2e-3)
		})
	}
}

// Every section of a screw has the same area: pi times the mean square of its profile's radius.
func TestATapHasTheVolumeOfItsProfile(t *testing.T) {
	g := Groove{Thread: iso(10, 1.5), Low: -1, High: 3, IsInner: true, Wall: 3, Clearance: 0.1, Tolerance: 1e-3}
	m, err := g.Mesh()
	if err != nil {
		t.Fatal(err)
	}
	crest := 5.1
	root := crest - g.Depth
	onFlanks := (crest*crest + crest*root + root*root) / 3
	meanSquare := crest*crest/8 + root*root/4 + onFlanks*5/8
	solidtest.Sound(t, m, 1, 4*math.Pi*meanSquare, 0.15)
}
