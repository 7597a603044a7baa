package workbench

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

func TestACommandWithNothingSelectedAsksForWhatItNeeds(t *testing.T) {
	b := newBench(t, "")
	b.Guides = true
	b.press("e")
	if b.Commands.Asking == nil || b.stderr.Len() > 0 {
		t.Fatalf("it does not ask: %s", &b.stderr)
	}
	if got := b.Commands.Asking.Prompt(b.Scene()); !strings.HasPrefix(got, "Extrude: click the face") {
		t.Errorf("it asks %q", got)
	}
	b.click(cubeTop)
	b.until("it extrudes", func() bool { return b.Commands.Asking == nil && b.Runner.Busy() == nil })
	b.expect(2, 1.5, 1.5)
}

func TestEscapeEndsARequestAndThenDeselects(t *testing.T) {
	b := newBench(t, "")
	b.Guides = true
	b.press("e escape")
	b.click(cubeTop)
	b.expect(1, 1, 1)
	b.press("escape")
	if !b.Scene().Selection().Empty() || b.dialogs.saveReply != nil {
		t.Error("Esc must deselect, and not yet offer to quit")
	}
}

func TestEachSelectionHasItsLikeliestActions(t *testing.T) {
	for _, c := range []struct{ code, likely string }{
		{"deselect()", "add_cube"},
		{"select('cube1')", "shell"},
		{"select('cube1', add_cube(at=(0.5, 0, 0)))", "difference"},
		{"select('cube1'); select_edges()", "fillet"},
		{"select('cube1'); select_faces(normal=(0, 1, 0))", "extrude"},
		{"select('cube1'); select_vertices()", "merge"},
	} {
		b := newBench(t, "")
		b.enter(c.code)
		likeliest := b.Suggestions()
		if len(likeliest) < 5 || !slices.Contains(likeliest[:5], b.Builtin(c.likely)) {
			t.Errorf("after %s, %s is not among the first five of %v", c.code, c.likely, namesOf(likeliest))
		}
	}
}

func namesOf(commands []*command.Command) (names []string) {
	for _, c := range commands {
		names = append(names, c.Name)
	}
	return names
}

func TestAUsersOperationIsOfferedInItsWorkspace(t *testing.T) {
	b := newBench(t, `
[ops.brim]
run = "scale(2)"
needs = ["objects"]
icon = "box"
fits = { object = 9 }
workspaces = ["print"]
`)
	b.enter("select('cube1')")
	for workspace, offered := range map[command.Workspace]bool{command.Model: false, command.Print: true} {
		b.Workspace = workspace
		if names := namesOf(b.Suggestions()); slices.Contains(names, "brim") != offered {
			t.Errorf("%v offers %v", workspace.Names(), names)
		}
	}
}

func TestMessagesSpeakTheWindowsWords(t *testing.T) {
	b := newBench(t, "")
	b.enter("add_cube(name='loop_cut')")
	for message, want := range map[string]string{
		"select_loop: select an edge":             "Select loop: select an edge",
		"union: mend it with fill_holes, or more": "Union: mend it with Fill holes, or more",
		"click a face, or use select_faces":       "click a face",
		"open: cannot read fill_holes.stl":        "Open: cannot read fill_holes.stl",
		"the object loop_cut is hidden":           "the object loop_cut is hidden",
	} {
		if got := b.Worded(message); got != want {
			t.Errorf("%q is worded %q, want %q", message, got, want)
		}
	}
}

func TestAHistoryRowGivesTheMainValue(t *testing.T) {
	b := newBench(t, "")
	b.enter("set_unit('mm'); set_parameter('wall', 2)")
	for _, c := range []struct{ code, row string }{
		{"add_cube((80, 40, 30), at=(99, 0, 0))", "Add cube, 80 × 40 × 30 mm"},
		{"select_faces(normal=(0, 1, 0)); extrude('2 * wall')", "Extrude, 2 * wall"},
		{"select_edges(direction=(0, 0, 1), near=(139, -20, 0)); fillet(4)", "Fillet, R4"},
	} {
		b.enter(c.code)
		step := b.Session().History.Current()
		got := StepTitle(b.Config.Registry, step) + ", " + StepValue(b.Config.Registry, step, b.Scene().Unit())
		if got != c.row {
			t.Errorf("%s reads %q, want %q\n%s", c.code, got, c.row, &b.stderr)
		}
	}
}

func TestCopyAndPasteBetweenWindows(t *testing.T) {
	from := newBench(t, "")
	from.enter("add_cube(2, at=(5, 0, 0), name='lid')")
	from.press("ctrl+c")
	to := newBench(t, "")
	to.screen.clipboard = from.screen.clipboard
	to.press("ctrl+v")
	to.expect(1, 9, 9)
	lid := to.Scene().Find("lid")
	if lid == scene.None || to.Scene().Bounds(lid).Centre() != (mgl64.Vec3{5, 0, 0}) {
		t.Error("the lid has lost its name or its place")
	}

	from.enter("select_faces(normal=(0, 1, 0))")
	from.press("ctrl+c ctrl+v")
	if faces := from.Scene().Totals(from.Scene().Handles()...).Faces; faces != 6+6+1 {
		t.Errorf("with one face pasted there are %d", faces)
	}
}

func TestGTwiceSlidesInTheBlenderKeymap(t *testing.T) {
	b := newBench(t, `keymap = "blender"`)
	b.enter("select('cube1'); select_edges(direction=(0, 1, 0)); loop_cut()")
	b.pointAt(cubeTop)
	b.press("g g 0 . 2 enter")
	if got := b.Session().History.Current().Invocation.Op; got != "slide" {
		t.Errorf("the step is %s\n%s", got, &b.stderr)
	}
}

func TestTheStatusLineLeavesOutTheFigures(t *testing.T) {
	b := newBench(t, "")
	b.click(cubeTop)
	selected := b.Outcome()
	b.press("e")
	if selected != "selected cube1" || b.Outcome() != "extruded cube1" {
		t.Errorf("it says %q, and then %q", selected, b.Outcome())
	}
}
