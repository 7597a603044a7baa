package shape_test

import (
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestInsetting(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "concave sheet",
			Script: opstest.Ell + "inset(0.25); extrude(1)",
			Check:  "m.area",
			Want:   "9", // the sheet, and walls 6 long
		},
		{
			Name:   "mirrored and stretched object",
			Script: "add_cube(); scale((2, 1, -3)); " + opstest.SelectTop + "inset(0.5); extrude(1)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(6 + 2),
		},
		{
			Name:   "face of many quads",
			Script: "add_cube(); subdivide(3); " + opstest.SelectTop + "inset(0.3); extrude(1)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(1.16),
		},
		{
			Name: "face with rounded corners",
			Script: "add_cube(); select_edges(direction=(0,1,0)); bevel(0.1, 5); " + opstest.SelectTop +
				"inset(0.3); extrude(1)",
			Check: "m.closed, m.volume",
			Want:  opstest.Closed(0.96 + opstest.PolygonArea(20, 0.1) + 0.16),
		},
		{
			Name:   "wider than there is room for",
			Script: "add_cube(); " + opstest.SelectTop + "inset(9); extrude(1)",
			Check:  "m.closed, m.volume > 1, m.volume < 1.001",
			Want:   "(True, True, True)",
		},
	})
}
