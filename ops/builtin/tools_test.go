package builtin

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/verify/conform"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

const (
	lid  = "select_faces(normal=(0,1,0)); "
	ell  = "add_polygon([(0,0,0),(2,0,0),(2,1,0),(1,1,0),(1,2,0),(0,2,0)]); "
	tile = "add_polygon([(-.5,0,.5),(.5,0,.5),(.5,0,-.5),(-.5,0,-.5)]); "
	tube = "add_polygon([(1,0,0),(2,0,0),(2,1,0),(1,1,0)]); revolve(steps=4); "
	bowl = "a = add_cube(); " + lid + "delete(); select(a); "
)

// Each figure is worked out by formula.
func TestTheToolsGiveKnownResults(t *testing.T) {
	const solid, counts = "m.closed, m.volume", "m.vertices, m.faces"
	polygon := func(n, radius float64) float64 { return n / 2 * radius * radius * math.Sin(2*math.Pi/n) }
	closed := func(volume float64) string { return fmt.Sprintf("(True, %.15g)", volume) }
	for _, c := range [][3]string{
		{"add_cylinder(2, 3, 7, 'x')", solid + ", m.max[0]", fmt.Sprintf("(True, %.15g, 1.5)", 3*polygon(7, 2))},
		{"add_cone(2, 3, 5)", solid, closed(polygon(5, 2))},
		{"add_cone(2, 3, 5, top_radius=1)", solid, closed(7 * polygon(5, 1))},
		{"add_torus(2, 1, 4, 4)", solid + ", m.genus", "(True, 16, 1)"},
		{"add_uv_sphere(1, 4, 2)", solid, closed(4.0 / 3)},
		{"add_icosphere(1, 0)", solid, closed(2.0 / 3 * math.Sqrt(10+2*math.Sqrt(5)))},
		{"add_plane((2, 0, 3), 4, 5); extrude(1)", solid + ", m.max[1]", "(True, 6, 1)"},

		{"add_cube(); draw_circle((0.1, .5, 0), .2, 9); extrude(1)", solid, closed(1 + polygon(9, 0.2))},
		{"add_cube(); subdivide(2); draw_rectangle((-.25, .5, -.3), (.2, .5, .25)); extrude(1)", solid, closed(1 + 0.45*0.55)},
		{"add_cube(); draw_rectangle((0, 0, .5), (2, 2, .5), (0, 0, 1)); extrude(1)", solid, closed(1.25)},
		{"add_cube(); draw_polygon([(0,.5,.5), (.2,.5,0), (-.2,.5,0)]); extrude(1)", solid, closed(1.1)},
		{"add_cube(); rotate(45); draw_rectangle((-.5, .5, 0), (.5, .5, 0)); extrude(1)", solid, closed(1.5)},
		{"draw_polygon([(0,0,0), (2,0,0), (0,0,1)]); extrude(1)", solid + ", m.max[1]", "(True, 1, 1)"},

		{ell + "inset(0.25); extrude(1)", "m.area", "9"}, // the sheet, and walls 6 long
		{"add_cube(); scale((2, 1, -3)); " + lid + "inset(0.5); extrude(1)", solid, closed(6 + 2)},
		{"add_cube(); subdivide(3); " + lid + "inset(0.3); extrude(1)", solid, closed(1.16)},
		{"add_cube(); select_edges(direction=(0,1,0)); bevel(0.1, 5); " + lid + "inset(0.3); extrude(1)", solid, closed(0.96 + polygon(20, 0.1) + 0.16)},
		{"add_cube(); " + lid + "inset(9); extrude(1)", "m.closed, m.volume > 1, m.volume < 1.001", "(True, True, True)"},
		{"add_cube(); select_faces(); extrude(0.5, normals=True)", "abs(m.volume - 8) < 1e-6", "True"},
		{tile + "select_edges(); extrude(1)", "m.area, m.boundary_edges", "(9, 4)"},
		{tile + "select_edges(); extrude(1, direction=(0,-1,0)); fill()", solid, closed(1)},

		{"add_cube(); scale((2, 1, 3)); select_edges(direction=(0,0,1)); bevel(0.2)", solid, closed(6 - 4*0.02*3)},
		{"add_cube(); triangulate(); select_edges(near=(.5,.5,0)); bevel(0.2)", solid, closed(0.98)},
		{"add_cube(); " + lid + "bevel(0.2)", solid, closed(0.8 + 0.2/3*(1+0.36+0.6))},
		{"add_cube(); subdivide(); bevel(0.1)", solid, closed(0.945333333333333)},
		{"add_cube(); bevel(9)", "m.closed, abs(m.volume - (1 - 6*.49*.49 + 16/3*.49*.49*.49)) < 1e-4", "(True, True)"},
		{tile + "select_vertices(); bevel(0.2, 4)", "m.area", fmt.Sprint(1 - 0.16 + polygon(16, 0.2))},

		{"add_cube(); select_edges(near=(.5,0,.5)); loop_cut(slide=0.5); scale((2,1,2))", solid + ", " + counts, fmt.Sprintf("(True, %.15g, 12, 10)", 7.0/3)},
		{"add_cube(); select_edges(near=(.5,0,.5)); loop_cut(); slide(0.5)", "abs(selection_centre()[1]), m.volume", "(0.25, 1)"},
		{"add_cube(); select_edges(); loop_cut(2)", counts + ", m.closed", "(56, 54, True)"},
		{"add_cube(); knife([(-1,0,0), (0,0,.2), (1,0,0)])", counts + ", " + solid, "(11, 7, True, 1)"},
		{"add_cube(); knife([(-1,0,-1), (1,0,1)], through=True)", counts, "(8, 8)"},
		{"add_cube(); select_edges(direction=(0,1,0)); connect()", counts, "(12, 10)"},
		{"add_plane(3, 3, 3); select_vertices(near=(-2,0,-2)); select_vertices(near=(2,0,.5), mode='add'); connect()", counts + ", m.area", "(19, 13, 9)"},
		{"add_cube(); select_faces(inside=((-1,.4,-1),(1,1,1))); select_faces(normal=(0,-1,0), mode='add'); inset(.25); bridge()", solid + ", m.genus", "(True, 0.75, 1)"},
		{"add_cylinder(1, 1, 12); add_cylinder(1, 1, 5, at=(0,2,0)); select_all(); join(); select_faces(inside=((-2,.4,-2),(2,1.6,2))); bridge()", counts + ", m.genus", "(34, 31, 0)"},
		{tile + "duplicate((0,2,0)); select_all(); join(); bridge()", solid, closed(2)},
		{"add_cube(); subdivide(); " + lid + "dissolve()", counts + ", " + solid, "(25, 21, True, 1)"},
		{"add_cube(); select_edges(near=(.5,0,.5)); loop_cut(); dissolve()", counts, "(8, 6)"},
		{"add_cube(); " + lid + "merge()", solid + ", m.faces", fmt.Sprintf("(True, %.15g, 5)", 1.0/3)},
		{"add_cube(); select_edges(direction=(1,0,0), inside=((-1,0,-1),(1,1,1))); collapse()", solid, closed(0.5)},
		{bowl + "select_edges(near=(.5,.5,0)); fill()", solid, closed(1)},
		{tube + "bisect((0,.5,0), (0,1,0), cap=False); fill()", solid + ", m.genus", "(True, 3, 1)"},
		{"add_cube(); flip()", solid, closed(-1)},
		{tile + "triangulate(); select_edges(near=(0,0,0)); flip()", counts + ", m.area", "(4, 2, 1)"},
		{"add_torus(); triangulate(); triangles_to_quads()", "m.faces", "512"},
		{"add_cube(); select_vertices(near=(1,1,1)); move((0,.4,0)); select_vertices(inside=((-1,0,-1),(1,1,1))); flatten((0,1,0))", solid, closed(1.1)},
		{"add_cube(); smooth(0.75)", solid, closed(0.125)},
		{"add_plane(4, 4, 4); soft_selection(2, 'linear'); select_vertices(near=(0,0,0)); move((0,1,0)); select_vertices(near=(1,.5,0))", "selection_centre()", "(1, 0.5, 0)"},

		{"add_cube(); select_edges(); crease(); select_all(); smooth_subdivide(2)", solid + ", m.faces", "(True, 1, 96)"},
		{tile + "smooth_subdivide(3)", "m.area", "1"},
		{"add_cube(); subdivide(); " + lid + "smooth_subdivide(2)", solid, closed(1)},
		{"add_cube(); scale((2, 1, 1)); solidify(0.25)", "m.shells, abs(m.volume - 1.625) < 1e-9", "(2, True)"},
		{tile + "solidify(-0.5)", solid + ", m.max[1]", "(True, 0.5, 0.5)"},
		{tube + "a = selected()[0]; add_cube(0.5, at=(0,.5,0)); select(a, mode='add'); join(); bisect((0,.5,0), (0,1,0))", solid + ", m.shells", "(True, 3.0625, 2)"},
		{ell + "extrude(1); bisect((1,1,0), (1,1,0), keep='both')", solid + ", m.objects", "(True, 3, 2)"},
		{ell + "extrude(1); bisect((0,1,0), (0,1,0))", solid + ", m.area", "(True, 2, 10)"},
		{"add_polygon([(0,0,0),(1,0,0),(0,3,0)]); revolve(steps=6)", solid + ", " + counts, fmt.Sprintf("(True, %.15g, 8, 12)", polygon(6, 1))},
		{"add_polygon([(0,0,0),(1,0,0),(0,3,0)]); select_edges(); revolve(steps=6)", solid, closed(polygon(6, 1))},
		{"add_polygon([(1,0,0),(2,0,0),(2,1,0),(1,1,0)]); mirror((1,0,0)); revolve(angle=90, steps=1)", solid + ", m.max[2]", "(True, 1.5, 2)"},
		{tile + "sweep([(0,0,0), (0,2,0), (3,2,0), (3,2,4)])", solid, closed(9)},
		{tile + "sweep([(0,0,0), (0,4,0), (3,4,0), (0,0,0)])", solid + ", m.genus", "(True, 12, 1)"},

		{"add_cube(); duplicate((2,0,0)); repeat(2)", "m.objects, m.max[0], step()", "(4, 6.5, 4)"},
		{"add_cube(at=(2,0,0)); radial_array(4)", "m.objects, m.min", "(4, (-2.5, -0.5, -2.5))"},
		{"add_cube(at=(.5,0,0)); mirror((1,0,0), copy=True)", solid + ", m.area, m.shells", "(True, 2, 10, 1)"},
		{bowl + "mirror((0,1,0), (0,.5,0), True)", solid + ", m.objects", "(True, 2, 1)"},
		{"add_cube(at=(2,0,0)); mirror((1,0,0), copy=True); join(); separate()", solid + ", m.objects, m.min[0]", "(True, 2, 2, -2.5)"},
		{"add_cube(); " + lid + "separate()", "m.objects, measure(selected()[0]).area", "(2, 1)"},
		{"a = add_cube(at=(1,2,3)); b = add_cube(); set_parent(a); select(a); scale((-2,1,1)); set_origin('bottom'); apply_transform()", solid + ", measure(b).max", "(True, 4, (4, 0.5, 0.5))"},
		{"add_cube(); add_cube(2, at=(5,5,5)); select_all(); align('x', 'max'); drop_to_floor()", "m.min, m.max", "((-1.5, 0, -0.5), (0.5, 2, 6))"},
	} {
		t.Run("", func(t *testing.T) { expect(t, c[0], c[1], c[2]) })
	}
}

func TestUVsAreInterpolatedAndUntouchedCornersKeepTheirs(t *testing.T) {
	uvAt := func(p mgl64.Vec3) mesh.UV { return mesh.UV{float32(p[0] + 9), float32(p[1] + p[2] + 9)} }
	for _, script := range []string{
		lid + "inset(0.2)", "select_edges(); bevel(0.2)", "select_edges(); loop_cut(2, 0.3)", "knife([(-1,0,0), (0,0,.2), (1,0,0)])",
		"draw_circle((0,.5,0))", "bisect((0,0,0), (1,2,3), 'both', False)", "triangulate()", "select_edges(near=(.5,0,.5)); loop_cut(); slide(0.4)",
	} {
		s := newSession()
		s.History = s.History.Restart(meshtest.Scene(scene.Object{Mesh: conform.Painted(meshtest.Cube())}))
		if err := s.try("select_all(); " + script); err != nil {
			t.Fatal(err)
		}
		m := s.Scene().Object(1).Mesh
		for f := range m.Faces() {
			for c := range m.Corners(f) {
				got := m.CornerData(c).UV
				want := uvAt(m.Position(m.VertOf(c)))
				off := max(got[0]-want[0], want[0]-got[0], got[1]-want[1], want[1]-got[1])
				if slanted := strings.Contains(script, "bevel") && f >= 6; m.VertOf(c) < 8 && got != want || off > 1e-5 && !slanted {
					t.Fatalf("after %s face %d has %v, want %v", script, f, got, want)
				}
			}
		}
	}
}

func TestALocalToolCopiesLittleOfALargeMesh(t *testing.T) {
	start := meshtest.Scene(scene.Object{Mesh: meshtest.Torus(400)})
	const face, edge = "select_faces(near=(1.4,0.001,-0.001)); ", "select_edges(near=(1.4,0.003,0)); "
	for _, script := range []string{face + "inset(0.001)", edge + "bevel(0.001, 3)", edge + "collapse()", edge + "dissolve()", edge + "flip()", face + "triangulate()", face + "smooth()", face + "smooth_subdivide()"} {
		s := newSession()
		s.History = s.History.Restart(start)
		if err := s.try("select_all(); " + script); err != nil || s.History.Bytes() > 150_000 {
			t.Errorf("%s copies %d bytes (%v)", script, s.History.Bytes(), err)
		}
	}
}

func TestTheExamplesAreSolids(t *testing.T) {
	for name, genus := range map[string]string{"mug": "1", "chair": "3", "crate": "0", "enclosure": "2"} {
		t.Chdir(filepath.Join(meshtest.Root(), "examples"))
		script, _ := os.ReadFile(name + ".star")
		expect(t, string(script), "m.closed, m.genus", "(True, "+genus+")")
	}
}
