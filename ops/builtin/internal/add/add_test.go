package add_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestPrimitives(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "box off the origin",
			Script: "add_cube((1,2,3), at=(5,0,0))",
			Check:  "m.volume, m.area, m.min, m.max, m.edges",
			Want:   "6, 22, (4.5,-1,-1.5), (5.5,1,1.5), 12",
		},
		{
			Name:   "square prism",
			Script: "add_prism(sides=4)",
			Check:  "m.volume, m.area",
			Want:   "1, 6",
		},
		{
			Name:   "octahedron",
			Script: "add_sphere(radius=2, levels=0)",
			Check:  "m.volume, m.vertices",
			Want:   "32/3, 6",
		},
		{
			Name:   "names are numbered and made unique",
			Script: "a = add_cube(); b = add_cube(name='lid'); c = add_sphere(name='lid')",
			Check:  "a, b, c, measure(b)['faces']",
			Want:   "'cube1', 'lid', 'lid_2', 6",
		},
		{
			Name:   "polygon given closed",
			Script: "add_polygon([(0,0,1),(2,0,1),(0,3,1),(0,0,1)])",
			Check:  "m.area, m.volume, m.closed, m.genus, m.boundary_edges",
			Want:   "3, 1, False, None, 3",
		},
		{
			Name:   "tetrahedron with an unused point",
			Script: "add_mesh([(0,0,0),(1,0,0),(0,1,0),(0,0,1),(9,9,9)], [(0,2,1),(0,1,3),(0,3,2),(1,2,3)])",
			Check:  "m.volume, m.vertices, m.max",
			Want:   "1/6, 4, (1,1,1)",
		},
		{
			Name:   "three faces on one edge",
			Script: "add_mesh([(0,0,0),(1,0,0),(0,1,0),(0,0,1),(0,-1,0)], [(0,1,2),(0,1,3),(0,1,4)])",
			Check:  "m.nonmanifold_edges, m.shells",
			Want:   "1, 1",
		},
		{
			Name:   "cylinder along x",
			Script: "add_cylinder(2, 3, 7, 'x')",
			Check:  "m.closed, m.volume, m.max[0]",
			Want:   fmt.Sprintf("(True, %.15g, 1.5)", 3*opstest.PolygonArea(7, 2)),
		},
		{
			Name:   "cone",
			Script: "add_cone(2, 3, 5)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(opstest.PolygonArea(5, 2)),
		},
		{
			Name:   "frustum",
			Script: "add_cone(2, 3, 5, top_radius=1)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(7 * opstest.PolygonArea(5, 1)),
		},
		{
			Name:   "square torus",
			Script: "add_torus(2, 1, 4, 4)",
			Check:  "m.closed, m.volume, m.genus",
			Want:   "(True, 16, 1)",
		},
		{
			Name:   "octahedral globe",
			Script: "add_uv_sphere(1, 4, 2)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(4.0 / 3),
		},
		{
			Name:   "icosahedron",
			Script: "add_icosphere(1, 0)",
			Check:  "m.closed, m.volume",
			Want:   opstest.Closed(2.0 / 3 * math.Sqrt(10+2*math.Sqrt(5))),
		},
		{
			Name:   "grid as a slab",
			Script: "add_plane((2, 0, 3), 4, 5); extrude(1)",
			Check:  "m.closed, m.volume, m.max[1]",
			Want:   "(True, 6, 1)",
		},
	})
}

func TestLettering(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "letters with holes",
			Script: "add_text('Bio8', font='mono')",
			Check:  "m.closed, m.shells, m.genus",
			Want:   "(True, 5, 5)",
		},
		{
			Name:   "facing the front",
			Script: "add_text('H', 2, .5, facing='front')",
			Check:  "m.max[1], m.max[2]",
			Want:   "(1, 0.25)",
		},
		{
			Name:   "engraved",
			Script: "a = add_cube(3); t = add_text('A&b', at=(0,1.5,0)); v = measure(t).volume; difference(a, t)",
			Check:  "m.genus, m.volume + v / 2",
			Want:   "(0, 27)",
		},
	})
}

func TestNewShapesSuitTheUnit(t *testing.T) {
	const cube = "add_cube(usual().size, at=usual().at, anchor=usual().anchor); "
	opstest.Expect(t, "new_part(); "+cube+cube, "m.volume, m.min[1], m.max[0]", "16000, 0, 40")
	opstest.Expect(t, "new_prop(); "+cube, "m.volume, m.min[1]", "1, 0")
}

func TestTextFacesAlongANormal(t *testing.T) {
	opstest.Expect(t, "add_text('H', size=2, depth=0.5, normal=(-1,0,0))", "m.max[0], m.max[1] - m.min[1]", "0.25, 2")
}

func TestAPropsCurvesAreWithinAMillimetre(t *testing.T) {
	// A quarter circle of 0.1 in n steps sags by 0.1 (1 - cos(45° / n)), which is first under 0.001 at 6.
	opstest.Expect(t, "new_prop(); add_cube(); select_edges(near=(0.5, 0, 0.5)); fillet(0.1)", "m.faces", "12")
}
