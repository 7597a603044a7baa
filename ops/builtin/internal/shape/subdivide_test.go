package shape_test

import (
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestSubdividing(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "one face twice",
			Script: opstest.CubeTop + "subdivide(2)",
			Check:  "m.faces, m.volume, m.closed",
			Want:   "21, 1, True",
		},
		{
			Name:   "then extrude the pieces",
			Script: opstest.CubeTop + "subdivide(); extrude()",
			Check:  "m.volume",
			Want:   "1.5",
		},
		{
			Name:   "a scaled sphere stays round",
			Script: "add_sphere(); scale(2); subdivide()",
			Check:  "m.volume / 8",
			Want:   "0.5114500775",
		},
		{
			Name: "an edited sphere keeps its shape",
			Script: "add_sphere(); select_vertices(near=(0,1,0)); move((0,0.1,0)); v = measure().volume; " +
				"select_all(); subdivide()",
			Check: "m.volume - v",
			Want:  "0",
		},
		{
			Name:   "creases hold",
			Script: "add_cube(); select_edges(); crease(); select_all(); smooth_subdivide(2)",
			Check:  "m.closed, m.volume, m.faces",
			Want:   "(True, 1, 96)",
		},
		{
			Name:   "open edges hold",
			Script: opstest.Tile + "smooth_subdivide(3)",
			Check:  "m.area",
			Want:   "1",
		},
		{
			Name:   "part of a flat side",
			Script: "add_cube(); subdivide(); " + opstest.SelectTop + "smooth_subdivide(2)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(1),
		},
	})
}
