package add_test

import (
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestDrawing(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "circle on a face",
			Script: "add_cube(); draw_circle((0.1, .5, 0), .2, 9); extrude(1)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(1 + opstest.PolygonArea(9, 0.2)),
		},
		{
			Name:   "rectangle over several faces",
			Script: "add_cube(); subdivide(2); draw_rectangle((-.25, .5, -.3), (.2, .5, .25)); extrude(1)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(1 + 0.45*0.55),
		},
		{
			Name:   "rectangle over an edge",
			Script: "add_cube(); draw_rectangle((0, 0, .5), (2, 2, .5), (0, 0, 1)); extrude(1)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(1.25),
		},
		{
			Name:   "polygon from an edge",
			Script: "add_cube(); draw_polygon([(0,.5,.5), (.2,.5,0), (-.2,.5,0)]); extrude(1)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(1.1),
		},
		{
			Name:   "rectangle on a turned face",
			Script: "add_cube(); rotate(45); draw_rectangle((-.5, .5, 0), (.5, .5, 0)); extrude(1)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(1.5),
		},
		{
			Name:   "polygon on the floor",
			Script: "draw_polygon([(0,0,0), (2,0,0), (0,0,1)]); extrude(1)",
			Check:  "m.closed, m.volume, m.max[1]",
			Want:   "(True, 1, 1)",
		},
	})
}
