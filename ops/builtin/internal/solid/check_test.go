package solid_test

import (
	"testing"

	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestEachCheckFindsItsFaultAndItsFixMendsIt(t *testing.T) {
	for name, c := range map[string][2]string{
		"open_edges":           {opstest.OpenBox, "4"},
		"nonmanifold_edges":    {"add_cube(); add_cube(at=(1,1,0)); select_all(); join(); weld(); ", "1"},
		"nonmanifold_vertices": {"add_cube(); add_cube(at=(1,1,1)); select_all(); join(); weld(); ", "1"},
		"flipped_faces":        {"add_cube(); " + opstest.SelectTop + "flip(); ", "1"},
		"inside_out_shells":    {"add_cube(); flip(); ", "6"},
		"degenerate_faces": {"add_mesh([(0,0,0),(2,0,0),(0,2,0),(0,0,2),(1,0,0)], " +
			"[[0,2,1],[0,3,2],[1,2,3],[0,4,3],[4,1,3],[0,1,4]]); ", "1"},
		"self_intersections": {"add_cube(); add_cube(at=(.5,.5,.5)); select_all(); join(); ", "6"},
		"thin_walls":         {"set_unit('cm'); add_cube((1, 1, .07)); ", "2"},
		"overhangs":          {"add_cone(1, .9, 8); mirror((0,1,0)); ", "8"},
	} {
		found, _ := check.Named(name)
		opstest.Expect(t, c[0]+"r = check(overhang=45)", "r."+name+", r.printable", "("+c[1]+", False)")
		if found.Fix != "" {
			opstest.Expect(t, c[0]+"select_all(); "+found.Fix+"()", "check().printable", "True")
		}
	}
	opstest.Expect(t, "set_unit('mm'); add_cube(9); solidify(0.8)", "check().printable", "True")
}
