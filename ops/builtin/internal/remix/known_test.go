package remix_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

// curvedSurfaces lists those that are not planes, as "2 cylinder 3", with the radius. Those that were fitted say so.
func curvedSurfaces(t *testing.T, s *opstest.Session) string {
	t.Helper()
	counts := map[string]int{}
	for h, o := range s.Scene().Objects() {
		all, err := surfaces.Find(o.Mesh, s.Scene().World(h), meshtest.Proceed)
		if err != nil {
			t.Fatal(err)
		}
		for _, each := range all.Surfaces {
			name := each.Kind.String()
			if each.Kind.IsCurved() && each.Kind != analytic.Cone {
				name += fmt.Sprintf(" %.9g", each.Radius)
			}
			if !each.IsKnown {
				name += " fitted"
			}
			if each.Kind != analytic.Plane {
				counts[name]++
			}
		}
	}
	var names []string
	for name, count := range counts {
		names = append(names, fmt.Sprint(count, " ", name))
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func TestToolsKnowTheirSurfaces(t *testing.T) {
	const rod = "a = add_cylinder(5, 10); "
	const ell = "set_tolerance(0.005); a = add_cube((20, 20, 20)); difference(a, add_cube(20, at=(10, 10, 10))); "
	const (
		circles = "set_tolerance(0.01)\ndef ring(r, y, x=0):\n" +
			"  return sketch(plane='top', offset=y, lines=['point p %r 0' % x, 'circle c p %r' % r])\n"
		square = "sketch(plane='top', offset=20, lines=['point a -5 -5', 'point b 5 -5', 'point c 5 5', " +
			"'point d -5 5', 'line k a b', 'line l b c', 'line m c d', 'line n d a'])"
		elbow = "sketch(plane='front', lines=['point a 0 10', 'point c 10 10', 'point b 10 20', 'point d 25 20', " +
			"'line l origin a', 'arc r c b a', 'line m b d'])"
	)
	cases := []struct{ name, script, want string }{
		{"a tapered boss", circles + "ring(10, 0); extrude(10, taper=10)", "1 cone"},
		{"a funnel", circles + "select(ring(10, 0), ring(5, 20)); loft()", "1 cone"},
		{"a leaning funnel", circles + "select(ring(10, 0), ring(5, 20, 8)); loft()", "1 free"},
		{"a vase", circles + "select(ring(10, 0), ring(5, 20), ring(9, 40)); loft()", "1 free"},
		{"two funnels", circles + "select(ring(10, 0), ring(5, 20), ring(9, 40)); loft(smooth=False)", "2 cone"},
		{"a duct", circles + "select(ring(10, 0), " + square + "); loft()", "4 free"},
		{"a bent pipe", circles + "select(ring(2, 0), " + elbow + "); sweep_along()", "1 torus 2, 2 cylinder 2"},
		{"a bent bar", circles + "select(" + square + ", " + elbow + "); sweep_along()", "1 cylinder 15, 1 cylinder 5"},
		{"a mitred pipe", circles + "ring(2, 0); sweep([(0,0,0), (0,10,0), (10,20,0), (10,20,10)])", "3 cylinder 2"},
		{"a spring", "draw_circle((5, 0, 0), 1, normal=(0, 0, 1)); revolve(angle=720, steps=64, pitch=3)", "1 free"},
		{"a bevelled cube", "add_cube(20); bevel(3, 6)", "12 cylinder 3, 8 free"},
		{"a bevelled rod", rod + "bevel(1, 6)", "1 cylinder 5, 2 free"},
		{"a cylinder", "add_cylinder(2.123456, axis='x', anchor='corner')", "1 cylinder 2.123456"},
		{"a hexagonal rod", "add_cylinder(sides=6)", ""},
		{"a cone", "add_cone(axis='z', anchor='base')", "1 cone"},
		{"a sphere", "add_sphere(3)", "1 sphere 3"},
		{"an icosphere", "add_icosphere(3, levels=1)", "1 sphere 3"},
		{"a sphere of rings", "add_uv_sphere(3, sides=12, rings=6, anchor='base')", "1 sphere 3"},
		{"a torus", "add_torus(5, 1, rings=12, sides=12, axis='x')", "1 torus 1"},
		{"a hole", plate, "1 cylinder 3"},
		{"a hole in a stretched block", "a = add_cube(); scale((9, 2, 7)); difference(a, add_cylinder(2, 9))",
			"1 cylinder 2"},
		{"a sliver of one facet", "a = add_cube(10); difference(a, add_cylinder(20, 30, at=(24.7, 0, 5.5)))",
			"1 cylinder 20"},
		{"a flat on a rod", rod + "difference(a, add_cube(20, at=(14.8, 0, 0)))", "1 cylinder 5"},
		{"a cross hole", rod + "difference(a, add_cylinder(2, 20, axis='x'))", "1 cylinder 2, 1 cylinder 5"},
		{"a cut ball", "a = add_uv_sphere(5); difference(a, add_cube(10, at=(6, 7, 1)))", "1 sphere 5"},
		{"a cut ring", "a = add_torus(5, 1); difference(a, add_cube(10, at=(6.1, 0, 1)))", "1 torus 1"},
		{"a mirrored and joined rod", rod + "move((9, 0, 0)); duplicate(); scale((-1, 1, 1)); select_all(); join()",
			"2 cylinder 5"},
		{"a new origin", rod + "rotate(20); scale(2); set_origin('bottom')", "1 cylinder 10"},
		{"a drawn boss", "add_cube(10); draw_circle((1, 5, 0), 2); extrude(3)", "1 cylinder 2"},
		{"a drawn hole", "add_cube(10); draw_circle((1, 5, 0), 2); extrude(-1, through=True)", "1 cylinder 2"},
		{"a turned profile", "add_polygon([(1,0,0),(3,0,0),(3,1,0),(2,2,0),(1,2,0)]); revolve()",
			"1 cone, 1 cylinder 1, 1 cylinder 3"},
		{"a turned circle", "draw_circle((5, 0, 0), 1, normal=(0, 0, 1)); revolve(angle=90, steps=8)", "1 torus 1"},
		{"a resized hole", hole + "set_diameter(7.7)", "1 cylinder 3.85"},
		{"a hole that breaks out", hole + "move_faces((0, 0, 10))", "1 cylinder 3"},
		{"a stretched plate", plate + "stretch(-5, (5, 0, 0), (-1, 0, 0))", "1 cylinder 3"},
		{"a refined rod", "set_tolerance(0.001); " + rod + "refine()", "1 cylinder 5"},
		{"a rounded cube", "add_cube(10); fillet(1)", "12 cylinder 1, 8 sphere 1"},
		{"a rounded rod", rod + "fillet(1)", "1 cylinder 5, 2 torus 1"},
		{"a chamfered rod", rod + "chamfer(1)", "1 cylinder 5, 2 cone"},
		{"a rounded notch", ell + "fillet(1)", "11 sphere 1, 21 cylinder 1, 3 torus 1"},
		{"a grown cube", "add_cube(10); offset(1)", "12 cylinder 1, 8 sphere 1"},
		{"a grown rod", rod + "offset(1)", "1 cylinder 6, 2 torus 1"},
		{"a hollow rod", rod + "shell(1)", "1 cylinder 4, 1 cylinder 5"},
		{"a rod whose vertices were scaled", rod + "select_faces(); scale(0.999)", "1 cylinder 4.995 fitted"},
		{"a slightly tapered rod", rod + opstest.SelectTop + "scale(0.999)", "1 cone fitted"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := curvedSurfaces(t, opstest.Run(t, c.script)); got != c.want {
				t.Errorf("it has %q, want %q", got, c.want)
			}
		})
	}
}

func TestKnownSurfacesAreSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plate.scorp")
	opstest.Run(t, fmt.Sprintf("%sfillet(0.5); save(%q)", hole, path))
	for _, code := range []string{"open(%q)", "import_file(%q)"} {
		if got := curvedSurfaces(t, opstest.Run(t, fmt.Sprintf(code, path))); got != "1 cylinder 3, 2 torus 0.5" {
			t.Errorf("after %s it has %q", code, got)
		}
	}
}
