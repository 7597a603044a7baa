package builtin

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/verify/audit"
)

func TestAmendingAndBranches(t *testing.T) {
	const tower = top + "extrude(0.5); extrude(1); "
	for _, c := range [][3]string{
		{tower + "amend(3, distance=2)", "m.volume, step()", "4, 4"},
		{tower + "amend(3, distance=2); amend(1, size=2); undo(); v = measure().volume; undo()", "v, m.volume, step()", "4, 2.5, 4"},
		{tower + "amend(3, distance=2); extrude(1); undo(); undo(); redo(); redo()", "m.volume, step()", "5, 5"},
		{tower + "switch_off(3); v = measure().volume; amend(4, distance=3); w = measure().volume; switch_on(3)", "v, w, m.volume", "2, 4, 4.5"},
		{"add_cube(); add_sphere(); add_prism(); select('prism3'); switch_off(2)", "m.objects, selected()[0]", "2, 'prism3'"},
		{tower + "undo(); undo(); inset(0.1); b = branches(); switch_branch()", "m.volume, b[0].first, b[0].last, branches()[0].operations[0], len(branches())", "2.5, 3, 4, 'inset', 1"},
		{tower + "undo(); extrude(2); undo(); undo(); extrude(3); switch_branch(1); v = measure().volume; switch_branch(1)", "v, m.volume, len(branches())", "2.5, 3.5, 2"},
		{tower + "select_faces(near=(1,0.7,0)); a = blame(); select_faces(near=(1,0,0)); b = blame(); select_faces(near=(1,1.7,0)); go_to_cause()", "a, b, step()", "3, 1, 4"},
		{tower + "delete(); select_all(); move((1,0,0)); subdivide(); add_cube()", "blame('open_edges')", "5"},
		{top + "delete(); select_vertices(near=(1,1,1)); move((0,1,0))", "blame()", "3"},
	} {
		t.Run(c[0], func(t *testing.T) { expect(t, c[0], c[1], c[2]) })
	}
}

func TestAnAmendmentThatFailsChangesNothing(t *testing.T) {
	s := run(t, strings.ReplaceAll(top+"extrude(0.5); select_faces(inside=((-1,0.9,-1),(1,1.1,1))); inset(0.1)", "; ", "\n"))
	before := s.History
	for call, want := range map[string]string{
		"amend(3, distance=2)": "step 5 (inset) no longer applies, so nothing was changed: select faces first",
		"switch_off(1)":        "step 2 (select_faces) no longer applies",
		"amend(3, distanse=2)": `step 3 (extrude): there is no parameter "distanse"; did you mean "distance"?`,
		"amend(3, distance=0)": "step 3 (extrude): ",
		"amend(6, width=1)":    "step 6 is not among the steps so far",
		"amend(3, 2)":          "arguments must be",
	} {
		if err := s.try(call); err == nil || !strings.Contains(err.Error(), want) || s.History != before {
			t.Errorf("%s gives %v, want %s", call, err, want)
		}
	}
}

// With more sides, the cap's old name is that of a side.
func TestAClickedFaceIsFoundAgainWhenItsNameMovesOn(t *testing.T) {
	s := run(t, "add_cylinder(sides=8)\nselect_faces(normal=(0,1,0))")
	name := s.Scene().Object(1).Mesh.FaceName(s.Scene().Selection().Parts()[0].Faces[0])
	for _, sides := range []string{"4", "12"} {
		expect(t, fmt.Sprintf("a = add_cylinder(sides=8); select_clicked(a, (0,0.5,0), %q, facing=(0,1,0), among=10); extrude(1); amend(1, sides=%s, height=3)", name, sides), "m.max[1], m.max[0]", "2.5, 0.5")
	}
}

func TestAHistoryThatStartsFromAFileIsExportedWithItsStart(t *testing.T) {
	t.Chdir(t.TempDir())
	want := run(t, "add_cube()\nexport('a.obj')\nopen('a.obj')\nselect_clicked('cube1', (0,0,0), '0:face3')\nextrude()\nexport('a.obj')\nexport_history('made')")
	script, _ := os.ReadFile("made.star")
	if got := run(t, string(script)); audit.Dump(got.Scene()) != audit.Dump(want.Scene()) || !strings.HasSuffix(string(script), "face3\")\nextrude()\n") {
		t.Errorf("this gives another scene:\n%s", script)
	}
}
