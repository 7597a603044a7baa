package feature_test

import (
	"math"
	"testing"

	"github.com/scorp/scorp/internal/verify/solidtest"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func disc(diameter float64) float64 { return math.Pi * diameter * diameter / 4 }

func TestFeaturesTakeOutTheVolumesOfTheirFormulas(t *testing.T) {
	const (
		plate = `set_unit("mm"); set_tolerance(0.001); add_cube((40, 10, 40))` + "\n"
		hole  = `drill((10, 5, 0), diameter=4); select_surfaces(kind="cylinder"); `
	)
	// An M4 has a bore of 4.5, a head of 7 by 4, a countersink of 9.4 at 90 degrees, and a nut of 7 by 3.2.
	bore := 10 * disc(4.5)
	cone := math.Pi / 3 * (math.Pow(4.7, 3) - math.Pow(2.25, 3))
	for _, c := range []struct {
		name, script string
		volume       float64
	}{
		{"through", `drill((0, 5, 0), size="M4")`, bore},
		{"blind, from the side", `drill((20, 0, 0), diameter=6, depth=7)`, 7 * disc(6)},
		{"counterbore", `drill((0, 5, 0), size="M4", head="counterbore")`, bore + 4.4*(disc(8)-disc(4.5))},
		{"countersink", `drill((0, 5, 0), size="M4", head="countersink")`, bore + cone - 2.45*disc(4.5)},
		{"nut", `drill((0, 5, 0), size="M4", head="nut")`, bore + 3.5*(7.3*7.3*math.Sqrt(3)/2-disc(4.5))},
		{"grid", hole + `pattern(3, (-8, 0, 0), rows=2, row_offset=(0, 0, 8))`, 6 * 10 * disc(4)},
		{"bolt circle", hole + `radial_pattern(5)`, 5 * 10 * disc(4)},
		{"sunk outline", `sketch(["circle c origin 3"]); emboss_outline((0, 5, 0), depth=-2)`, 2 * disc(6)},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := opstest.Run(t, plate+c.script).Scene().Object(1).Mesh
			solidtest.Sound(t, m, 1, 40*10*40-c.volume, 1e-3*c.volume)
		})
	}
}
