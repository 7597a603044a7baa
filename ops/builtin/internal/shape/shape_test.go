package shape_test

import (
	"fmt"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestBridging(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name: "through a solid",
			Script: "add_cube(); select_faces(inside=((-1,.4,-1),(1,1,1))); " +
				"select_faces(normal=(0,-1,0), mode='add'); inset(.25); bridge()",
			Check: "m.closed, m.volume, m.genus",
			Want:  "(True, 0.75, 1)",
		},
		{
			Name: "ends of different counts",
			Script: "add_cylinder(1, 1, 12); add_cylinder(1, 1, 5, at=(0,2,0)); select_all(); join(); " +
				"select_faces(inside=((-2,.4,-2),(2,1.6,2))); bridge()",
			Check: "m.vertices, m.faces, m.genus",
			Want:  "(34, 31, 0)",
		},
		{
			Name:   "two sheets",
			Script: opstest.Tile + "duplicate((0,2,0)); select_all(); join(); bridge()",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(2),
		},
	})
}

func TestSolidifying(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "hollow a stretched box",
			Script: "add_cube(); scale((2, 1, 1)); solidify(0.25)",
			Check:  "m.shells, abs(m.volume - 1.625) < 1e-9",
			Want:   "(2, True)",
		},
		{
			Name:   "thicken a sheet outward",
			Script: opstest.Tile + "solidify(-0.5)",
			Check:  "m.closed, m.volume, m.max[1]",
			Want:   "(True, 0.5, 0.5)",
		},
	})
}

func TestBisecting(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name: "cap with a hole and an island",
			Script: opstest.Tube + "a = selected()[0]; add_cube(0.5, at=(0,.5,0)); select(a, mode='add'); join(); " +
				"bisect((0,.5,0), (0,1,0))",
			Check: "m.closed, m.volume, m.shells",
			Want:  "(True, 3.0625, 2)",
		},
		{
			Name:   "keep both sides",
			Script: opstest.Ell + "extrude(1); bisect((1,1,0), (1,1,0), keep='both')",
			Check:  "m.closed, m.volume, m.objects",
			Want:   "(True, 3, 2)",
		},
		{
			Name:   "along a face",
			Script: opstest.Ell + "extrude(1); bisect((0,1,0), (0,1,0))",
			Check:  "m.closed, m.volume, m.area",
			Want:   "(True, 2, 10)",
		},
	})
}

func TestLofting(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "revolve a face that touches the axis",
			Script: "add_polygon([(0,0,0),(1,0,0),(0,3,0)]); revolve(steps=6)",
			Check:  "m.closed, m.volume, m.vertices, m.faces",
			Want:   fmt.Sprintf("(True, %.15g, 8, 12)", opstest.PolygonArea(6, 1)),
		},
		{
			Name:   "revolve open edges",
			Script: "add_polygon([(0,0,0),(1,0,0),(0,3,0)]); select_edges(); revolve(steps=6)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(opstest.PolygonArea(6, 1)),
		},
		{
			Name:   "revolve a mirrored face",
			Script: "add_polygon([(1,0,0),(2,0,0),(2,1,0),(1,1,0)]); mirror((1,0,0)); revolve(angle=90, steps=1)",
			Check:  "m.closed, m.volume, m.max[2]",
			Want:   "(True, 1.5, 2)",
		},
		{
			Name:   "sweep round corners",
			Script: opstest.Tile + "sweep([(0,0,0), (0,2,0), (3,2,0), (3,2,4)])",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(9),
		},
		{
			Name:   "sweep a ring",
			Script: opstest.Tile + "sweep([(0,0,0), (0,4,0), (3,4,0), (0,0,0)])",
			Check:  "m.closed, m.volume, m.genus",
			Want:   "(True, 12, 1)",
		},
	})
}
