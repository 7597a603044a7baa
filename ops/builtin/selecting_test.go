package builtin

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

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
		if reports := run(t, strings.ReplaceAll(script, "; ", "\n")).reports; !strings.HasSuffix(reports[len(reports)-1], "("+want+")") {
			t.Errorf("%s reports %q, want %s", script, reports[len(reports)-1], want)
		}
	}
}

func TestObjectsAndPushing(t *testing.T) {
	const two = "a = add_cube(); b = add_cube(2, at=(5,0,0)); "
	for _, c := range [][3]string{
		{two + "select(b, a)", "selected()", "['cube2', 'cube1']"},
		{two + "select_inverse(); delete()", "m.volume", "8"},
		{two + "hide(a); select_everything(); delete()", "m.volume", "1"},
		{two + "lock(); select_all(); delete(); unlock(); select_all(); scale(2)", "m.volume", "64"},
		{two + "set_parent(b, [a]); hide(b); reveal(); select_all(); move((0,1,0))", "measure(a).min", "(-0.5,0.5,-0.5)"},
		{two + "set_parent(b, [a]); select(b); scale(2); clear_parent(a)", "measure(a).min", "(-6,-1,-1)"},
		{two + "rename('big'); go_to_step(1); go_to_step(3)", "measure('big').volume", "8"},
		{two + "set_transform(a, (0,9,0), (0,0,90), (4,1,2))", "measure(a).max", "(0.5,11,1)"},
		{"a = add_cube(); subdivide(); push_pull(2, a, (0.1,0.5,0.1)); extrude(1)", "m.volume, step()", "4, 4"},
		{top + "extrude(2, direction=(3,4,0))", "m.volume, m.max", "2.6, (1.7,2.1,0.5)"},
		{"add_polygon([(0,0,0),(1,0,0),(0,1,0)]); extrude(2, direction=(0,0,-1))", "m.volume, m.min", "1, (0,0,-2)"},
	} {
		t.Run(c[0], func(t *testing.T) { expect(t, c[0], c[1], c[2]) })
	}
	if err := newSession().try("a = add_cube()\nb = add_cube()\nset_parent(b, [a])\nset_parent(a, [b])"); err == nil || !strings.Contains(err.Error(), "under itself") {
		t.Errorf("a cycle gives %v", err)
	}
}

func TestAPoseGoesBackTogether(t *testing.T) {
	for _, script := range []string{"rotate(120)", "rotate(90); rotate(30, (0,0,1))", "rotate(37, (1,2,3)); scale((-2,1,3)); move((1,2,3))"} {
		m := run(t, "add_cube()\n"+strings.ReplaceAll(script, "; ", "\n")).Scene().World(1)
		pose := geom.PoseOf(m)
		if again := pose.Matrix(); !again.ApproxFuncEqual(m, func(a, b float64) bool { return mgl64.Abs(a-b) < 1e-12 }) {
			t.Errorf("%s: %v becomes %v", script, m, again)
		}
		if script == "rotate(120)" && pose.Rotation.Sub(mgl64.Vec3{0, 120, 0}).Len() > 1e-9 {
			t.Errorf("a turn about y reads as %v", pose.Rotation)
		}
	}
}
