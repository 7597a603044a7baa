package builtin_test

import (
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

func TestLiveSymmetry(t *testing.T) {
	const cube = `add_cube(2); set_symmetry("x"); `
	const figures = "m.closed, m.shells, m.volume, m.min[0], m.max[0]"
	var cases []opstest.Case
	for edit, want := range map[string]string{
		`select_faces(normal=(-1,0,0)); extrude(1)`:                                        "16, -2, 2",
		`select_faces(normal=(0,1,0)); extrude(1); extrude(1)`:                             "16, -1, 1",
		`select_faces(near=(0.5,2,0)); extrude(1)`:                                         "12, -1, 1",
		`select_faces(normal=(1,0,0)); move((0.5,0,0))`:                                    "12, -1.5, 1.5",
		`select_vertices(near=(0,1,1)); move((0.4,0,0))`:                                   "8, -1, 1",
		`b = add_cube(0.5, at=(-0.5,1,0)); difference("cube1", b)`:                         "7.875, -1, 1",
		`move((5,0,0)); select_faces(normal=(1,0,0)); extrude(1)`:                          "16, 3, 7",
		`move((5,0,0)); apply_transform(); select_faces(normal=(1,0,0)); extrude(1)`:       "12, 4, 7",
		`set_symmetry(None); select_faces(normal=(1,0,0)); extrude(1)`:                     "12, -1, 2",
		`set_symmetry(None); select_faces(normal=(-1,0,0)); extrude(1); set_symmetry("x")`: "8, -1, 1",
	} {
		want = "(True, 1, " + want + ")"
		cases = append(cases, opstest.Case{Name: edit, Script: cube + edit, Check: figures, Want: want})
	}
	opstest.RunCases(t, cases)
}

func TestLiveSubdivision(t *testing.T) {
	t.Chdir(t.TempDir())
	const cube = `add_cube(); set_subdivision(2); `
	opstest.RunCases(t, []opstest.Case{
		{Name: "measured", Script: cube, Check: "m.faces, m.closed", Want: "(96, True)"},
		{Name: "off", Script: cube + "set_subdivision(0)", Check: "m.faces, m.volume", Want: "(6, 1)"},
		{Name: "applied", Script: cube + "apply_subdivision(); set_subdivision(0)", Check: "m.faces", Want: "96"},
		{Name: "exported", Script: cube + `export("a.obj"); open("a.obj")`, Check: "m.faces", Want: "96"},
		{
			Name:   "saved as a setting",
			Script: cube + `save("a.scorp"); open("a.scorp"); n = measure().faces; set_subdivision(0)`,
			Check:  "n, m.faces",
			Want:   "(96, 6)",
		},
		{
			Name:   "creases hold",
			Script: cube + `select_edges(); crease(1)`,
			Check:  "m.volume",
			Want:   "1",
		},
	})
}
