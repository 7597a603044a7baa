package builtin_test

import (
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestTheHabitsOfBoxModelling(t *testing.T) {
	const box = "add_cube((1, 2, 4)); "
	const grid = "add_plane(4, 4, 4); "
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "a loop crosses the nearest edge",
			Script: box + "insert_loop((0.45, 1, 0.3), cuts=3); move((0, 1, 0))",
			Check:  "m.faces, m.volume, m.max[1], m.min[2]",
			Want:   "(18, 8, 2, -2)",
		},
		{
			Name:   "split edges",
			Script: box + "select_edges(direction=(1, 0, 0)); split_edges(2)",
			Check:  "m.vertices, m.faces, m.volume, m.closed",
			Want:   "(16, 6, 8, True)",
		},
		{
			Name:   "a vertex keeps to its edge",
			Script: opstest.Tile + "select_vertices(near=(1, 0, 1)); slide_vertices((-0.5, 0.2, -0.1))",
			Check:  "m.area, m.max[1]",
			Want:   "(0.75, 0)",
		},
		{
			Name:   "each face about its own centre",
			Script: box + opstest.SelectTop + "select_faces(normal=(0,-1,0), mode='add'); scale(0.5, each=True)",
			Check:  "m.volume, m.max[1]",
			Want:   "(2, 1)",
		},
		{
			Name:   "each object about its own centre",
			Script: box + "duplicate((10, 0, 0)); select_all(); rotate(90, each=True)",
			Check:  "m.min[0], m.max[0]",
			Want:   "(-2, 12)",
		},
		{
			Name: "a path of faces",
			Script: grid + "select_faces(near=(-9,0,-9)); select_faces(near=(9,0,9), mode='add'); " +
				"select_path(); delete()",
			Check: "m.faces",
			Want:  "9",
		},
		{
			Name:   "faces of one size",
			Script: box + opstest.SelectTop + "select_similar(); delete()",
			Check:  "m.area",
			Want:   "20",
		},
		{
			Name:   "edges of one direction",
			Script: box + "select_edges(near=(0, 1, 2)); select_similar('direction'); split_edges()",
			Check:  "m.vertices",
			Want:   "12",
		},
	})
}
