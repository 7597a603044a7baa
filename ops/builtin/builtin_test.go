package builtin_test

import (
	"os"
	"strings"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestReports(t *testing.T) {
	const (
		top  = opstest.CubeTop
		two  = "a = add_cube(); b = add_cube(at=(3,0,0)); select_all(); "
		cube = "a = add_cube(); "
	)
	for _, c := range []struct{ name, script, want string }{
		{"an edit", top + "extrude()", "extruded cube1 20 triangles 12 vertices volume 1.5000"},
		{"an undo", top + "undo()", "undid select_faces"},
		{"deleted faces", top + "delete()", "deleted from cube1 10 triangles 8 vertices volume 0.8333"},
		{"deleted objects", two + "delete()", "deleted 2 objects"},
		{"several objects", two + "move((1,0,0))", "moved 2 objects 24 triangles 16 vertices volume 2.0000"},
		{"an object removed", two + "select(a, mode='remove')", "selected cube2"},
		{"all toggled off", two + "select([a, b], mode='toggle')", "selected nothing"},
		{"a face of one of two", two + "select_faces(near=(2,0,0))", "selected cube2 (1 face)"},
		{"edges of two", two + "select_edges()", "selected 2 objects (24 edges)"},
		{"faces toggled", top + "select_faces(mode='toggle')", "selected cube1 (5 faces)"},
		{"another mode added", top + "select_vertices(mode='add')", "selected cube1 (8 vertices)"},
		{"no face found", top + "select_faces(normal=(1,1,0))", "selected cube1 (0 faces)"},
		{"faces in a cone", top + "select_faces((1,1,0), within=45, mode='add')", "selected cube1 (2 faces)"},
		{
			"faces in a box",
			cube + "subdivide(); select_faces(normal=(0,1,0), inside=((0,0,-1),(1,1,1)))",
			"selected cube1 (2 faces)",
		},
		{"a click by name", cube + "select_clicked(a, (0,0,0), '1:face3')", "selected cube1 (face 3)"},
		{"a click whose face is gone", cube + "select_clicked(a, (0,0.5,0), '7:gone0')", "selected cube1 (face 3)"},
		{
			"a click on a flat side",
			top + "extrude(); select('cube1'); select_clicked('cube1', (0.5,0,0))",
			"selected cube1 (face 1 and 1 more in its plane)",
		},
		{
			"a click on an edge",
			cube + "select_edges(); select_clicked(a, (0,0,0), '1:face3', 2, mode='toggle')",
			"selected cube1 (11 edges)",
		},
	} {
		if got := opstest.Run(t, c.script).LastReport(); got != c.want {
			t.Errorf("%s reports %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRefusalsSayWhyAndChangeNothing(t *testing.T) {
	for _, c := range []struct{ before, call, want string }{
		{"", "extrude()", "test.star:1: extrude: select faces, edges or vertices first"},
		{"", "move((1,0,0))", "nothing is selected"},
		{"", "select_faces()", "select an object first"},
		{"", "export('never.obj')", "no faces to write"},
		{"add_cube()", "extrude()", "cube1 is a solid, so choose a face first"},
		{"add_cube()", "select('cub1')", `no object named "cub1"; did you mean "cube1"?`},
		{"add_cube()", "subdivide(levels=30)", "the limit is 100000000"},
		{"add_cube()", "add_sphere(levels=1000)", "the limit is 100000000"},
		{"add_cube()", "scale(0)", "flatten"},
		{"add_cube()", "scale(1e300)", "cube1 would"},
		{"add_cube()", "rotate(axis=(0,0,0))", "axis is a direction, so it cannot be zero"},
		{"add_cube()", "select_faces(normal=(0,0,0))", "normal is a direction, so it cannot be zero"},
		{"add_cube()", "move((float('nan'),0,0))", "by must be three finite numbers, not (nan, 0, 0)"},
		{"add_cube()", "add_cube(-1)", "size must be more than 0"},
		{"add_cube()", "add_prism(2)", "sides must be at least 3"},
		{"add_cube()", "add_polygon([(0,0,0),(1,0,0),(2,0,0)])", "no area"},
		{"add_cube()", "add_mesh([(0,0,0)], [(0,0,1)])", "face 0 uses vertex 1"},
		{"add_cube()", "import_file('absent.obj')", "absent.obj: no such file"},
		{"add_cube()", "export('model.xyz')",
			"must end in .3mf, .dxf, .glb, .gltf, .obj, .off, .ply, .scorp, .step, .stl, .stp, .svg, .w3d"},
		{opstest.CubeTop, "extrude(0)", "no area"},
		{opstest.CubeTop, "extrude(distanse=1)", `did you mean "distance"?`},
		{opstest.CubeTop, "select_faces(mode='ad')", `did you mean "add"?`},
	} {
		s := opstest.Run(t, c.before)
		before := s.History.Current()
		if err := s.Try(c.call); err == nil || !strings.Contains(err.Error(), c.want) || s.History.Current() != before {
			t.Errorf("%s gives %v, want %s", c.call, err, c.want)
		}
	}
}

func TestWhatIsRefusedChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("text.scorp", []byte("v 0 0 0\n"), 0o666)
	os.WriteFile("kept.scorp", []byte("precious"), 0o444)
	huge, _ := os.Create("huge.obj")
	huge.Truncate(17 << 30) // sparse
	huge.Close()
	for script, want := range map[string]string{
		`save()`:                        "the document has no file yet, so give a path",
		`save("a.obj")`:                 "a.obj: the name must end in .scorp",
		`save("none/a.scorp")`:          "none/a.scorp: no such file or directory",
		`save("kept.scorp")`:            "kept.scorp: the file is read-only",
		`open("text.scorp")`:            "text.scorp: this is not a scorp file",
		`open("absent.scorp")`:          "absent.scorp: no such file or directory",
		`open("huge.obj")`:              "huge.obj: larger than the limit of 16 GB",
		`subdivide(levels=30)`:          "limit",
		`move((float("nan"), 0, 0))`:    "finite",
		`scale(float("inf"))`:           "a number or three",
		"while True: pass":              "test.star:1: the script took more than the limit of 100000 steps",
		"while True: step()":            "more than the limit of 100000 steps",
		"list(range(1 << 40))":          "more than the limit of",
		"def f(): f()\nf()":             "test.star:1:",
		strings.Repeat("1+", 1e6) + "1": "test.star:1: an expression is nested deeper than the limit",
		strings.Repeat("(", 1e6):        "test.star:1:",
		"a" + strings.Repeat(".a", 1e6): "nested deeper than the limit",
	} {
		s := opstest.Run(t, "add_cube()")
		s.ScriptSteps = 100_000
		before := s.History
		if err := s.Try(script); err == nil || !strings.Contains(err.Error(), want) || s.History != before {
			t.Errorf("%.40s: %v, want %q", script, err, want)
		}
	}
}
