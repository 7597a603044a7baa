package topology_test

import (
	"fmt"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestCutting(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "loop off centre",
			Script: "add_cube(); select_edges(near=(.5,0,.5)); loop_cut(slide=0.5); scale((2,1,2))",
			Check:  "m.closed, m.volume, m.vertices, m.faces",
			Want:   fmt.Sprintf("(True, %.15g, 12, 10)", 7.0/3),
		},
		{
			Name:   "slide a loop",
			Script: "add_cube(); select_edges(near=(.5,0,.5)); loop_cut(); slide(0.5)",
			Check:  "abs(selection_centre()[1]), m.volume",
			Want:   "(0.25, 1)",
		},
		{
			Name:   "crossing loops",
			Script: "add_cube(); select_edges(); loop_cut(2)",
			Check:  "m.vertices, m.faces, m.closed",
			Want:   "(56, 54, True)",
		},
		{
			Name:   "knife with a bend",
			Script: "add_cube(); knife([(-1,0,0), (0,0,.2), (1,0,0)])",
			Check:  "m.vertices, m.faces, m.closed, m.volume",
			Want:   "(11, 7, True, 1)",
		},
		{
			Name:   "knife through",
			Script: "add_cube(); knife([(-1,0,-1), (1,0,1)], through=True)",
			Check:  "m.vertices, m.faces",
			Want:   "(8, 8)",
		},
		{
			Name:   "connect the middles of edges",
			Script: "add_cube(); select_edges(direction=(0,1,0)); connect()",
			Check:  "m.vertices, m.faces",
			Want:   "(12, 10)",
		},
		{
			Name: "connect vertices across a grid",
			Script: "add_plane(3, 3, 3); select_vertices(near=(-2,0,-2)); " +
				"select_vertices(near=(2,0,.5), mode='add'); connect()",
			Check: "m.vertices, m.faces, m.area",
			Want:  "(19, 13, 9)",
		},
	})
}

func TestJoining(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "dissolve faces",
			Script: "add_cube(); subdivide(); " + opstest.SelectTop + "dissolve()",
			Check:  "m.vertices, m.faces, m.closed, m.volume",
			Want:   "(25, 21, True, 1)",
		},
		{
			Name:   "dissolve a loop",
			Script: "add_cube(); select_edges(near=(.5,0,.5)); loop_cut(); dissolve()",
			Check:  "m.vertices, m.faces",
			Want:   "(8, 6)",
		},
		{
			Name:   "merge a face to a point",
			Script: "add_cube(); " + opstest.SelectTop + "merge()",
			Check:  "m.closed, m.volume, m.faces",
			Want:   fmt.Sprintf("(True, %.15g, 5)", 1.0/3),
		},
		{
			Name:   "collapse edges",
			Script: "add_cube(); select_edges(direction=(1,0,0), inside=((-1,0,-1),(1,1,1))); collapse()",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(0.5),
		},
		{
			Name:   "fill from one edge",
			Script: opstest.OpenBox + "select_edges(near=(.5,.5,0)); fill()",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(1),
		},
		{
			Name:   "fill a ring",
			Script: opstest.Tube + "bisect((0,.5,0), (0,1,0), cap=False); fill()",
			Check:  "m.closed, m.volume, m.genus",
			Want:   "(True, 3, 1)",
		},
		{
			Name:   "flip a solid",
			Script: "add_cube(); flip()",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(-1),
		},
		{
			Name:   "flip an edge",
			Script: opstest.Tile + "triangulate(); select_edges(near=(0,0,0)); flip()",
			Check:  "m.vertices, m.faces, m.area",
			Want:   "(4, 2, 1)",
		},
		{
			Name:   "triangles to quads",
			Script: "add_torus(); triangulate(); triangles_to_quads()",
			Check:  "m.faces",
			Want:   "512",
		},
	})
}

func TestMoving(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name: "flatten",
			Script: "add_cube(); select_vertices(near=(1,1,1)); move((0,.4,0)); " +
				"select_vertices(inside=((-1,0,-1),(1,1,1))); flatten((0,1,0))",
			Check: "m.closed, m.volume",
			Want:  opstest.Closed(1.1),
		},
		{
			Name:   "smooth",
			Script: "add_cube(); smooth(0.75)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(0.125),
		},
	})
}
