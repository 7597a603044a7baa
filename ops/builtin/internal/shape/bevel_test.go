package shape_test

import (
	"fmt"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestBevelling(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "parallel edges of a stretched box",
			Script: "add_cube(); scale((2, 1, 3)); select_edges(direction=(0,0,1)); bevel(0.2)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(6 - 4*0.02*3),
		},
		{
			Name:   "edge between triangles",
			Script: "add_cube(); triangulate(); select_edges(near=(.5,.5,0)); bevel(0.2)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(0.98),
		},
		{
			Name:   "outline of a face",
			Script: "add_cube(); " + opstest.SelectTop + "bevel(0.2)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(0.8 + 0.2/3*(1+0.36+0.6)),
		},
		{
			Name:   "subdivided cube",
			Script: "add_cube(); subdivide(); bevel(0.1)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(0.945333333333333),
		},
		{
			Name:   "wider than there is room for",
			Script: "add_cube(); bevel(9)",
			Check:  "m.closed, abs(m.volume - (1 - 6*.49*.49 + 16/3*.49*.49*.49)) < 1e-4",
			Want:   "(True, True)",
		},
		{
			Name:   "corners of a sheet",
			Script: opstest.Tile + "select_vertices(); bevel(0.2, 4)",
			Check:  "m.area",
			Want:   fmt.Sprint(1 - 0.16 + opstest.PolygonArea(16, 0.2)),
		},
	})
}
