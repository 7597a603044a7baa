package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/scorp/scorp/ops/builtin/internal/opstest"
)

const tower = opstest.CubeTop + "extrude(0.5); extrude(1); "

func TestUndoing(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "past the start and back",
			Script: "add_cube(); add_cube()",
			Check:  "step(), undo(), undo(), undo(), step(), redo(), next_slot()",
			Want:   "2, True, True, False, 0, True, (0,0.5,0)",
		},
		{
			Name:   "over a rename",
			Script: opstest.TwoCubes + "rename('big'); go_to_step(1); go_to_step(3)",
			Check:  "measure('big').volume",
			Want:   "8",
		},
	})
}

func TestAmending(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "later steps follow",
			Script: tower + "amend(3, distance=2)",
			Check:  "m.volume, step()",
			Want:   "4, 4",
		},
		{
			Name:   "undo each amendment",
			Script: tower + "amend(3, distance=2); amend(1, size=2); undo(); v = measure().volume; undo()",
			Check:  "v, m.volume, step()",
			Want:   "4, 2.5, 4",
		},
		{
			Name:   "redo over an amendment",
			Script: tower + "amend(3, distance=2); extrude(1); undo(); undo(); redo(); redo()",
			Check:  "m.volume, step()",
			Want:   "5, 5",
		},
		{
			Name: "switch off and on",
			Script: tower + "switch_off(3); v = measure().volume; amend(4, distance=3); w = measure().volume; " +
				"switch_on(3)",
			Check: "v, w, m.volume",
			Want:  "2, 4, 4.5",
		},
		{
			Name:   "names are kept for later steps",
			Script: "add_cube(); add_sphere(); add_prism(); select('prism3'); switch_off(2)",
			Check:  "m.objects, selected()[0]",
			Want:   "2, 'prism3'",
		},
	})
}

func TestBranches(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name:   "switch back",
			Script: tower + "undo(); undo(); inset(0.1); b = branches(); switch_branch()",
			Check:  "m.volume, b[0].first, b[0].last, branches()[0].operations[0], len(branches())",
			Want:   "2.5, 3, 4, 'inset', 1",
		},
		{
			Name: "among three",
			Script: tower + "undo(); extrude(2); undo(); undo(); extrude(3); switch_branch(1); " +
				"v = measure().volume; switch_branch(1)",
			Check: "v, m.volume, len(branches())",
			Want:  "2.5, 3.5, 2",
		},
	})
}

func TestBlame(t *testing.T) {
	opstest.RunCases(t, []opstest.Case{
		{
			Name: "faces",
			Script: tower + "select_faces(near=(1,0.7,0)); a = blame(); select_faces(near=(1,0,0)); b = blame(); " +
				"select_faces(near=(1,1.7,0)); go_to_cause()",
			Check: "a, b, step()",
			Want:  "3, 1, 4",
		},
		{
			Name:   "a defect",
			Script: tower + "delete(); select_all(); move((1,0,0)); subdivide(); add_cube()",
			Check:  "blame('open_edges')",
			Want:   "5",
		},
		{
			Name:   "an edge whose faces changed",
			Script: opstest.CubeTop + "delete(); select_vertices(near=(1,1,1)); move((0,1,0))",
			Check:  "blame()",
			Want:   "3",
		},
	})
}

func TestAnAmendmentThatFailsChangesNothing(t *testing.T) {
	s := opstest.Run(t, opstest.CubeTop+"extrude(0.5); select_faces(inside=((-1,0.9,-1),(1,1.1,1))); chamfer(0.4)")
	before := s.History
	for call, want := range map[string]string{
		"amend(1, size=0.5)":   "step 5 (chamfer) no longer applies, so nothing was changed: there is no room",
		"switch_off(1)":        "step 2 (select_faces) no longer applies",
		"amend(3, distanse=2)": `step 3 (extrude): there is no parameter "distanse"; did you mean "distance"?`,
		"amend(3, distance=0)": "step 3 (extrude): ",
		"amend(6, width=1)":    "step 6 is not among the steps so far",
		"amend(3, 2)":          "arguments must be",
	} {
		if err := s.Try(call); err == nil || !strings.Contains(err.Error(), want) || s.History != before {
			t.Errorf("%s gives %v, want %s", call, err, want)
		}
	}
}

// With more sides, the cap's old name is that of a side.
func TestAClickedFaceIsFoundAgainWhenItsNameMovesOn(t *testing.T) {
	s := opstest.Run(t, "add_cylinder(sides=8)\nselect_faces(normal=(0,1,0))")
	name := s.Scene().Object(1).Mesh.FaceName(s.Scene().Selection().Parts()[0].Faces[0])
	for _, sides := range []string{"4", "12"} {
		opstest.Expect(t, fmt.Sprintf("a = add_cylinder(sides=8); "+
			"select_clicked(a, (0,0.5,0), %q, facing=(0,1,0), among=10); "+
			"extrude(1); amend(1, sides=%s, height=3)", name, sides), "m.max[1], m.max[0]", "2.5, 0.5")
	}
}

func TestAStepMovesWithItsSelection(t *testing.T) {
	const steps = opstest.CubeTop + "extrude(1); select_faces(normal=(1,0,0)); extrude(2); "
	opstest.Expect(t, steps+"move_step(5, 3, 2); go_to_step(step() - 1)", "m.max[0], m.max[1]", "2.5, 0.5")
}
