package builtin

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/verify/audit"
)

const top = "add_cube(); select_faces(normal=(0,1,0)); "

func TestResultsByFormula(t *testing.T) {
	for _, c := range [][3]string{
		{"", "m.objects, m.volume, m.closed, m.min", "0, 0, True, None"},
		{"add_cube((1,2,3), at=(5,0,0))", "m.volume, m.area, m.min, m.max, m.edges", "6, 22, (4.5,-1,-1.5), (5.5,1,1.5), 12"},
		{"add_prism(sides=4)", "m.volume, m.area", "1, 6"},
		{"add_sphere(radius=2, levels=0)", "m.volume, m.vertices", "32/3, 6"},
		{"a = add_cube(); b = add_cube(name='lid'); c = add_sphere(name='lid')", "a, b, c, measure(b)['faces']", "'cube1', 'lid', 'lid_2', 6"},
		{"add_polygon([(0,0,1),(2,0,1),(0,3,1),(0,0,1)])", "m.area, m.volume, m.closed, m.genus, m.boundary_edges", "3, 1, False, None, 3"},
		{"add_mesh([(0,0,0),(1,0,0),(0,1,0),(0,0,1),(9,9,9)], [(0,2,1),(0,1,3),(0,3,2),(1,2,3)])", "m.volume, m.vertices, m.max", "1/6, 4, (1,1,1)"},
		{"add_mesh([(0,0,0),(1,0,0),(0,1,0),(0,0,1),(0,-1,0)], [(0,1,2),(0,1,3),(0,1,4)])", "m.nonmanifold_edges, m.shells", "1, 1"},

		{"add_cube(at=(2,0,0)); rotate(90, about=(0,0,0))", "m.min, m.max", "(-0.5,-0.5,-2.5), (0.5,0.5,-1.5)"},
		{"add_cube(at=(2,0,0)); rotate(45, axis=(0,0,7))", "m.max", "(2.7071067811865475, 0.7071067811865475, 0.5)"},
		{"add_cube(); add_cube(at=(2,0,0)); select_all(); scale(2)", "m.volume, m.min, m.max", "16, (-2,-1,-1), (4,1,1)"},
		{"add_cube(); rotate(45); scale((2,1,1)); scale((-1,1,1))", "m.volume", "2"},
		{"add_cube(); rotate(45); scale((3,1,1), axes=[(1,0,-1),(0,1,0),(1,0,1)])", "m.volume, m.area", "3, 14"},
		{"add_cube(); select_vertices(); scale((-2,1,1))", "m.volume", "2"},
		{top + "move((0,1,0))", "m.volume, m.vertices", "2, 8"},
		{top + "scale(0.5)", "m.volume", "7/12"},
		{"add_cube(); scale(3); select_edges(near=(1.5,1.5,0)); move((0,-1,0))", "m.volume", "22.5"},
		{"add_cube(); select_vertices(inside=((1,1,1),(-1,0,-1))); move((0,2,0))", "m.volume", "3"},

		{top + "extrude(-0.3)", "m.volume, m.closed", "0.7, True"},
		{"add_cube(); scale((-1,1,2)); rotate(90, axis=(0,0,1)); select_faces(normal=(0,1,0)); extrude(1)", "m.volume, m.max", "4, (0.5,1.5,1)"},
		{"add_cube(); add_cube(at=(3,0,0)); select_all(); select_faces(normal=(0,1,0)); extrude()", "m.volume", "3"},
		{"add_cube(1e-4, at=(1e6,1e6,1e6)); select_faces(normal=(1,0,0)); extrude(1e-4)", "m.volume * 1e12", "2"},
		{top + "subdivide(2)", "m.faces, m.volume, m.closed", "21, 1, True"},
		{top + "subdivide(); extrude()", "m.volume", "1.5"},
		{"add_sphere(); scale(2); subdivide()", "m.volume / 8", "0.5114500775"},
		{"add_sphere(); select_vertices(near=(0,1,0)); move((0,0.1,0)); v = measure().volume; select_all(); subdivide()", "m.volume - v", "0"},

		{top + "delete()", "m.faces, m.boundary_edges, m.vertices", "5, 4, 8"},
		{"add_cube(); select_vertices(near=(1,1,1)); delete()", "m.faces, m.vertices", "3, 7"},
		{"add_cube(); select_edges(direction=(0,-1,0)); delete()", "m.faces, m.shells", "2, 2"},
		{"add_cube(); select_faces(); delete()", "m.objects", "0"},
		{"a = add_cube(); b = add_cube(2); add_cube(3); select(a, b); delete()", "m.volume", "27"},
		{"add_cube(); add_cube()", "step(), undo(), undo(), undo(), step(), redo(), next_slot()", "2, True, True, False, 0, True, (0,0.5,0)"},
	} {
		t.Run(c[0], func(t *testing.T) { expect(t, c[0], c[1], c[2]) })
	}
}

func TestReports(t *testing.T) {
	const two = "a = add_cube(); b = add_cube(at=(3,0,0)); select_all(); "
	for script, want := range map[string]string{
		top + "extrude()":                                    "extruded cube1 20 triangles 12 vertices volume 1.5000",
		top + "undo()":                                       "undid select_faces",
		top + "delete()":                                     "deleted from cube1 10 triangles 8 vertices volume 0.8333",
		two + "delete()":                                     "deleted 2 objects",
		two + "move((1,0,0))":                                "moved 2 objects 24 triangles 16 vertices volume 2.0000",
		two + "select(a, mode='remove')":                     "selected cube2",
		two + "select([a, b], mode='toggle')":                "selected nothing",
		two + "select_faces(near=(2,0,0))":                   "selected cube2 (1 face)",
		two + "select_edges()":                               "selected 2 objects (24 edges)",
		top + "select_faces(mode='toggle')":                  "selected cube1 (5 faces)",
		top + "select_vertices(mode='add')":                  "selected cube1 (8 vertices)",
		top + "select_faces(normal=(1,1,0))":                 "selected cube1 (0 faces)",
		top + "select_faces((1,1,0), within=45, mode='add')": "selected cube1 (2 faces)",
		"add_cube(); subdivide(); select_faces(normal=(0,1,0), inside=((0,0,-1),(1,1,1)))":        "selected cube1 (2 faces)",
		"a = add_cube(); select_clicked(a, (0,0,0), '1:face3')":                                   "selected cube1 (face 3)",
		"a = add_cube(); select_clicked(a, (0,0.5,0), '7:gone0')":                                 "selected cube1 (face 3)",
		top + "extrude(); select('cube1'); select_clicked('cube1', (0.5,0,0))":                    "selected cube1 (face 1 and 1 more in its plane)",
		"a = add_cube(); select_edges(); select_clicked(a, (0,0,0), '1:face3', 2, mode='toggle')": "selected cube1 (11 edges)",
	} {
		if reports := run(t, strings.ReplaceAll(script, "; ", "\n")).reports; reports[len(reports)-1] != want {
			t.Errorf("%s reports %q, want %q", script, reports[len(reports)-1], want)
		}
	}
}

func TestRefusalsSayWhyAndChangeNothing(t *testing.T) {
	for _, c := range [][3]string{
		{"", "extrude()", "test.star:1: extrude: select faces or edges first"},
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
		{"add_cube()", "export('model.xyz')", "must end in .3mf, .glb, .gltf, .obj, .off, .ply, .scorp, .stl, .w3d"},
		{top, "extrude(0)", "no area"},
		{top, "extrude(distanse=1)", `did you mean "distance"?`},
		{top, "select_faces(mode='ad')", `did you mean "add"?`},
	} {
		s := run(t, strings.ReplaceAll(c[0], "; ", "\n"))
		before := s.History.Current()
		if err := s.try(c[1]); err == nil || !strings.Contains(err.Error(), c[2]) || s.History.Current() != before {
			t.Errorf("%s gives %v, want %s", c[1], err, c[2])
		}
	}
}

func TestFilesGoOutAndComeBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), `a "b".obj`)
	s := run(t, fmt.Sprintf("add_cube()\nadd_sphere(at=(3,0,0))\nexport(%q, verify=True)\nprint(import_file(%[1]q))\nmove((0,5,0))", path))
	want := []string{
		"wrote " + path + ": 74 vertices, 140 triangles, volume 1.4772",
		"read " + path + ": 74 vertices, 140 triangles, volume 1.4772 ok",
		"imported 2 objects 140 triangles 74 vertices volume 1.4772",
		"moved 2 objects 140 triangles 74 vertices volume 1.4772",
	}
	if !slices.Equal(s.reports[2:], want) || s.printed[0] != `["cube1_2", "sphere2_2"]` {
		t.Errorf("reported %q and printed %q", s.reports, s.printed)
	}
	if err := os.WriteFile(path, []byte("o good\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no bad\nf 1 2 9\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	before := audit.Dump(s.Scene())
	if err := s.try(fmt.Sprintf("import_file(%q)", path)); err == nil || audit.Dump(s.Scene()) != before {
		t.Errorf("a broken file gives %v, and must add nothing", err)
	}
}
