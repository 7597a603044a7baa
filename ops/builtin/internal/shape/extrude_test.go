package shape_test

import (
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestExtruding(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "push in",
			Script: opstest.CubeTop + "extrude(-0.3)",
			Check:  "m.volume, m.closed",
			Want:   "0.7, True",
		},
		{
			Name:   "mirrored and turned object",
			Script: "add_cube(); scale((-1,1,2)); rotate(90, axis=(0,0,1)); select_faces(normal=(0,1,0)); extrude(1)",
			Check:  "m.volume, m.max",
			Want:   "4, (0.5,1.5,1)",
		},
		{
			Name:   "two objects at once",
			Script: "add_cube(); add_cube(at=(3,0,0)); select_all(); select_faces(normal=(0,1,0)); extrude()",
			Check:  "m.volume",
			Want:   "3",
		},
		{
			Name:   "tiny and far away",
			Script: "add_cube(1e-4, at=(1e6,1e6,1e6)); select_faces(normal=(1,0,0)); extrude(1e-4)",
			Check:  "m.volume * 1e12",
			Want:   "2",
		},
		{
			Name:   "every face along its normal",
			Script: "add_cube(); select_faces(); extrude(0.5, normals=True)",
			Check:  "abs(m.volume - 8) < 1e-6",
			Want:   "True",
		},
		{
			Name:   "open edges outward",
			Script: opstest.Tile + "select_edges(); extrude(1)",
			Check:  "m.area, m.boundary_edges",
			Want:   "(9, 4)",
		},
		{
			Name:   "open edges along a direction",
			Script: opstest.Tile + "select_edges(); extrude(1, direction=(0,-1,0)); fill()",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(1),
		},
		{
			Name:   "push and pull a flat face of several",
			Script: "a = add_cube(); subdivide(); push_pull(2, a, (0.1,0.5,0.1)); extrude(1)",
			Check:  "m.volume, step()",
			Want:   "4, 4",
		},
		{
			Name:   "along a slanted direction",
			Script: opstest.CubeTop + "extrude(2, direction=(3,4,0))",
			Check:  "m.volume, m.max",
			Want:   "2.6, (1.7,2.1,0.5)",
		},
		{
			Name:   "a sheet against its normal",
			Script: "add_polygon([(0,0,0),(1,0,0),(0,1,0)]); extrude(2, direction=(0,0,-1))",
			Check:  "m.volume, m.min",
			Want:   "1, (0,0,-2)",
		},
		{
			Name:   "push in twice",
			Script: "add_cube(); " + opstest.SelectTop + "extrude(-.3); extrude(-.3)",
			Check:  "m.closed, m.volume, m.faces",
			Want:   "(True, 0.4, 6)",
		},
		{
			Name:   "push a corner through",
			Script: "add_cube(); draw_rectangle((0,.5,0), (1,.5,1), (0,1,0)); extrude(-5)",
			Check:  "m.closed, m.volume, m.faces",
			Want:   "(True, 0.75, 8)",
		},
	})
}
