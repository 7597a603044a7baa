package builtin_test

import (
	"fmt"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestBoxModellingAndPins(t *testing.T) {
	const (
		stacked = "a = add_plane(); b = add_plane(at=(0, -1, 0)); select(a, b); join(); "
		across  = "knife([(-1, 0, 0), (1, 0, 0)]"
		uvArea  = `
def area(f):
    u, total = mesh_of().uvs(f), 0
    for i in range(len(u)):
        total += u[i-1][0] * u[i][1] - u[i][0] * u[i-1][1]
    return abs(total) / 2
def near(a, b):
    return abs(a - b) < 1e-5
`
		onBall = "b = add_icosphere(levels=5); add_cube(); snap_to_surface(b); "
		isOn   = "all([abs(vec(mesh_of().position(v)).length() - 0.5) < 0.001 for v in mesh_of().vertices()])"
		top    = "add_cube(uvs=True); " + opstest.SelectTop
	)
	opstest.RunCases(t, []opstest.Case{
		{Name: "the knife cuts what is hidden", Script: stacked + across + ")", Check: "m.faces", Want: "4"},
		{Name: "or only what is seen", Script: stacked + across + ", seen=True)", Check: "m.faces", Want: "3"},
		{Name: "a spike is a pyramid",
			Script: "add_cube(3); subdivide(); select_vertices(near=(0, 1.5, 0)); extrude(3)",
			Check:  "m.closed, m.volume", Want: opstest.Closed(27 + 0.5)},
		{Name: "an open vertex gains two triangles",
			Script: "add_plane(2, columns=2); select_vertices(near=(0, 0, 1)); extrude(0.5)",
			Check:  "m.faces, m.area", Want: "(4, 4.5)"},
		{Name: "a wall has UVs at the density of its cap", Script: uvArea + top + "extrude(0.5)",
			Check: "area(0) > 0.05, all([near(area(f), area(0) / 2) for f in range(6, 10)])", Want: "(True, True)"},
		{Name: "a plane fills its texture", Script: uvArea + "add_plane(uvs=True)",
			Check: "area(0) > 0.999", Want: "True"},
		{Name: "a ball with UVs still gets rounder", Script: "add_sphere(uvs=True); subdivide(3)",
			Check: "m.volume > 0.52", Want: "True"},
		{Name: "both halves of a mirrored face stay selected",
			Script: "add_cube(); set_symmetry('x'); " + opstest.SelectTop + "extrude(1); scale(0.5)",
			Check:  "m.volume", Want: fmt.Sprint(1 + (1+0.5+0.25)/3)},
		{Name: "vertices snap to a surface", Script: onBall + "subdivide(2); select_faces(); move((0.1, 0.2, 0))",
			Check: isOn, Want: "True"},
		{Name: "until that is turned off", Script: onBall + "snap_to_surface(); subdivide()",
			Check: isOn, Want: "False"},
		{Name: "a pinned island stays through packing and unwrapping",
			Script: top + "pin_uvs(); scale_uvs(0.8); was = mesh_of().uvs(3)\n" +
				"other = mesh_of().uvs(0); select('cube1'); pack_uvs(); unwrap()",
			Check: "mesh_of().uvs(3) == was, mesh_of().uvs(0) == other", Want: "(True, False)"},
		{Name: "unwrapping follows two pins",
			Script: uvArea + "p = add_plane(columns=2, uvs=True); select_vertices(near=(-.5, 0, .5)); pin_uvs()\n" +
				"select_vertices(near=(.5, 0, .5)); pin_uvs(); a = mesh_of().uvs(0)[1]; b = mesh_of().uvs(1)[2]\n" +
				"move_uvs((a[0] - b[0]) / 4, (a[1] - b[1]) / 4); select(p); unwrap()",
			Check: "abs(area(0) - 9 / 32) < 1e-3, near(area(0), area(1))", Want: "(True, True)"},
	})
}
