package selection_test

import (
	"strings"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestObjects(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "order is kept",
			Script: opstest.TwoCubes + "select(b, a)",
			Check:  "selected()",
			Want:   "['cube2', 'cube1']",
		},
		{
			Name:   "inverse",
			Script: opstest.TwoCubes + "select_inverse(); delete()",
			Check:  "m.volume",
			Want:   "8",
		},
		{
			Name:   "hidden is left out",
			Script: opstest.TwoCubes + "hide(a); select_everything(); delete()",
			Check:  "m.volume",
			Want:   "1",
		},
		{
			Name:   "locked is left out",
			Script: opstest.TwoCubes + "lock(); select_all(); delete(); unlock(); select_all(); scale(2)",
			Check:  "m.volume",
			Want:   "64",
		},
	})
}

func TestSelectingByNeighbourhood(t *testing.T) {
	const (
		grid   = "add_cube(); subdivide(2); " // 4 × 4 quads a side
		face   = grid + "select_faces(near=(0.1,0.5,0.1)); "
		edge   = grid + "select_edges(near=(0.1,0.5,0)); "
		vertex = grid + "select_vertices(near=(0,0.5,0)); "
		open   = grid + "select_faces(normal=(0,1,0)); delete(); "
		// From far along +z, through a rectangle over the top right quarter of the cube and beyond.
		box = "select_box((0,0,100), (-0.01,-0.01,0), (1,0,0), (0,1,0)"
	)
	for script, want := range map[string]string{
		edge + "select_loop()":                                                   "16 edges",
		edge + "select_ring()":                                                   "16 edges",
		edge + "select_loop(); select_mode('vertex')":                            "16 vertices",
		edge + "select_ring(); select_mode('face')":                              "16 faces",
		edge + "select_more()":                                                   "7 edges",
		edge + "select_more(); select_less()":                                    "1 edge",
		grid + "select_edges(near=(0.1,0.5,0.5)); select_loop()":                 "4 edges",
		open + "select_edges(near=(0.1,0.5,0.5)); select_loop()":                 "16 edges",
		"add_prism(12); select_edges(near=(1,0.5,0)); select_loop()":             "12 edges",
		face + "select_faces(near=(-0.1,0.5,0.1), mode='add'); select_loop()":    "16 faces",
		vertex + "select_vertices(near=(0.25,0.5,0), mode='add'); select_loop()": "16 vertices",
		face + "select_more()":                                                   "9 faces",
		face + "select_more(); select_less()":                                    "1 face",
		face + "select_coplanar()":                                               "16 faces",
		face + "select_inverse()":                                                "95 faces",
		face + "select_linked()":                                                 "96 faces",
		face + "select_mode('edge')":                                             "4 edges",
		vertex + "select_more()":                                                 "5 vertices",
		vertex + "select_more(); select_less()":                                  "1 vertex",
		vertex + "select_everything()":                                           "98 vertices",
		grid + "select_sharp(90)":                                                "48 edges",
		"add_prism(); select_sharp(61)":                                          "12 edges",

		face + box + ")":                                       "4 faces",
		face + box + ", through=True)":                         "24 faces",
		face + box + ", parallel=True, mode='add')":            "5 faces",
		vertex + box + ")":                                     "9 vertices",
		vertex + box + ", back_faces=True)":                    "9 vertices",
		edge + box + ")":                                       "12 edges",
		"add_cube((9,9,0.1), at=(0,0,3)); " + face + box + ")": "1 face", // only the wall in front
	} {
		if reports := opstest.Run(t, script).Reports; !strings.HasSuffix(reports[len(reports)-1], "("+want+")") {
			t.Errorf("%s reports %q, want %s", script, reports[len(reports)-1], want)
		}
	}
}

func TestAPathRefusesTooManyEnds(t *testing.T) {
	const dense = "add_cube(); subdivide(); subdivide(); subdivide(); subdivide(); "
	for mode, want := range map[string]string{"face": "1536 faces", "edge": "1538 vert", "vertex": "1538 vert"} {
		s := opstest.Run(t, dense+"select_mode('"+mode+"'); select_everything()")
		err := s.Try("select_path()")
		if err == nil || !strings.Contains(err.Error(), "at most 1000 ends, and cube1 has "+want) {
			t.Errorf("in %s mode it gives %v", mode, err)
		}
	}
}
