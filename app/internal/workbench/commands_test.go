package workbench

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/model/check"
)

func TestAToolPreviewsAndThenCommitsOrNot(t *testing.T) {
	for _, c := range []struct {
		name   string
		end    func(*bench)
		step   int
		volume float64
	}{
		{name: "Enter", end: func(b *bench) { b.press("enter") }, step: 2, volume: 3},
		{name: "Esc", end: func(b *bench) { b.press("escape") }, step: 1, volume: 1},
		{name: "right click", end: func(b *bench) { b.button(input.Right, true) }, step: 1, volume: 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newBench(t, "")
			b.click(cubeTop)
			b.press("shift+e 2")
			b.expect(1, 1, 3)
			c.end(b)
			b.expect(c.step, c.volume, c.volume)
			if b.Modes.UsingTool() {
				t.Error("the tool is still in hand")
			}
		})
	}
}

func TestADragWithPushPullIsOneStep(t *testing.T) {
	b := newBench(t, "")
	b.Tools.Active = PushPullTool
	b.pointAt(cubeTop)
	b.button(input.Left, true)
	b.pointAt(cubeTop.Add(mgl64.Vec3{0, 0.2, 0}))
	b.Input.Modifiers(input.Ctrl) // snap to the grid
	b.pointAt(cubeTop.Add(mgl64.Vec3{0, 0.5, 0}))
	b.expect(0, 1, 1.5)
	b.button(input.Left, false)
	b.expect(1, 1.5, 1.5)
}

func TestAPreviewThatFailsSaysWhyUntilItEnds(t *testing.T) {
	b := newBench(t, "")
	extrude := b.Builtin("extrude") // with nothing selected
	b.Commands.Preview(extrude, extrude.Defaults())
	b.finish()
	if b.Commands.PreviewError == "" || b.stderr.Len() > 0 {
		t.Errorf("the preview says %q, and the terminal %q", b.Commands.PreviewError, &b.stderr)
	}
	b.Commands.EndPreview()
	if b.Commands.PreviewError != "" {
		t.Errorf("it still says %q", b.Commands.PreviewError)
	}
}

func TestUndoAndRedo(t *testing.T) {
	b := newBench(t, "")
	b.click(cubeTop)
	b.press("e e")
	b.expect(3, 2, 2)
	b.press("ctrl+z")
	b.expect(2, 1.5, 1.5)
	b.press("ctrl+z ctrl+z ctrl+z")
	b.expect(0, 1, 1)
	b.press("ctrl+y ctrl+y")
	b.expect(2, 1.5, 1.5)
}

func TestABindingThatFailsIsTakenBackWhole(t *testing.T) {
	b := newBench(t, "keys.model.j = 'add_cube(); extrude()'")
	b.press("j")
	b.expect(0, 1, 1)
	if alerts, _ := b.Alerts(); len(alerts) != 1 || alerts[0].Tone != Failed {
		t.Errorf("the alerts are %v", alerts)
	}
}

func TestAdjustingAStep(t *testing.T) {
	for _, c := range []struct {
		name          string
		step          int
		final         bool
		volume, shown float64
		says          string
	}{
		{name: "the latest", step: 3, final: true, volume: 3.5, shown: 3.5},
		{name: "the latest, previewed", step: 3, volume: 2.5, shown: 3.5},
		{name: "an earlier one", step: 2, final: true, volume: 4, shown: 4},
		{name: "an earlier one, previewed", step: 2, volume: 2.5, shown: 4},
		{name: "one that ran something else", step: 1, final: true, volume: 2.5, shown: 2.5, says: "undone since"},
		{name: "one that has gone", step: 4, final: true, volume: 2.5, shown: 2.5, says: "undone since"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newBench(t, "")
			b.click(cubeTop)
			b.enter("extrude(0.5); extrude(1)")
			extrude := b.Builtin("extrude")
			args, _ := extrude.Bind(starlark.Tuple{starlark.Float(2)}, nil)
			b.Commands.Adjust(c.step, extrude, args, c.final)
			b.finish()
			b.expect(3, c.volume, c.shown)
			if !strings.Contains(b.stderr.String(), c.says) {
				t.Errorf("it says %q", &b.stderr)
			}
		})
	}
}

func TestWhatAMenuEntryDoes(t *testing.T) {
	for _, c := range []struct {
		command        string
		step           int
		tool, asksArgs bool
	}{
		{command: "subdivide", step: 2},
		{command: "extrude", step: 1, tool: true},
		{command: "draw_circle", step: 1, tool: true},
		{command: "rename", step: 1, asksArgs: true},
	} {
		t.Run(c.command, func(t *testing.T) {
			b := newBench(t, "")
			b.click(cubeTop)
			b.Commands.Choose(b.Builtin(c.command), "")
			b.finish()
			step := b.Session().History.Current().Number
			if step != c.step || b.Modes.UsingTool() != c.tool || (b.dialogs.form != nil) != c.asksArgs {
				t.Errorf("step %d, tool %v, form %v", step, b.Modes.UsingTool(), b.dialogs.form)
			}
		})
	}
}

func TestKeyFor(t *testing.T) {
	b := newBench(t, "keys.model.j = 'choose(\"inset\")'\nkeys.model.i = ''\n[ops.inset]\nrun = 'scale(2)'")
	for _, c := range []struct{ name, command, variant, want string }{
		{name: "the first of two", command: "redo", want: "Ctrl+Shift+Z"},
		{name: "a variant", command: "select_mode", variant: "edge", want: "F7"},
		{name: "run and dragged", command: "extrude", want: "E, Shift+E"},
		{name: "other arguments do not count", command: "scale", want: "S"},
		{name: "an argument means the user's", command: "inset", want: "J"},
		{name: "and not the built-in", command: "builtin.inset", want: ""},
	} {
		if got := b.Input.KeyFor(b.Config.Registry.Find(c.command), c.variant); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestStepTitles(t *testing.T) {
	b := newBench(t, "[ops.crease]\nrun = 'scale(2)'")
	for _, c := range []struct{ name, code, want string }{
		{"a selection", "select('cube1')", "Select cube1"},
		{"faces", "select_faces(normal=(0, 1, 0))", "Select cube1 (1 face)"},
		{"an edit that moves the selection", "extrude()", "Extrude"},
		{"the user's own", "crease()", "Crease (yours)"},
	} {
		b.enter(c.code)
		if got := StepTitle(b.Config.Registry, b.Session().History.Current()); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	before := &document.Step{Scene: b.Scene()}
	selecting := document.Invocation{Op: "select_faces"}
	for _, c := range []struct {
		name string
		step document.Step
		want string
	}{
		{"the same selection", document.Step{Parent: before, Scene: b.Scene(), Invocation: selecting}, "Select faces"},
		{"too old for a scene", document.Step{Parent: before, Invocation: selecting}, "Select faces"},
		{"a plugin that has gone", document.Step{Invocation: document.Invocation{Op: "my_op", Own: true}}, "My op"},
	} {
		if got := StepTitle(b.Config.Registry, &c.step); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAFindingIsFixedByTheBuiltIn(t *testing.T) {
	b := newBench(t, "[ops.repair]\nrun = 'scale(2)'")
	b.enter("select('cube1'); select_faces(normal=(0, 1, 0)); delete()")
	b.until("the checks end", func() bool { return !slices.Contains(b.Checks.Findings(), nil) })
	findings := b.Checks.Findings()
	openEdges := findings[slices.IndexFunc(findings, func(f *check.Finding) bool { return f.Name == "open_edges" })]
	if openEdges.Count() != 4 {
		t.Fatalf("it finds %d open edges", openEdges.Count())
	}
	b.Checks.Fix(openEdges)
	b.finish()
	b.expect(5, 1, 1)
}

func TestWhenAResizedSceneIsFramed(t *testing.T) {
	for _, c := range []struct {
		name                      string
		before, after, viewHeight float64
		want                      bool
	}{
		{"it swamps the view", 1, 10, 2, true},
		{"it grows, but still fits", 1, 10, 20, false},
		{"the user had zoomed in", 10, 12, 1, false},
		{"it is lost in the view", 10, 0.1, 10, true},
		{"the user had zoomed out", 1, 0.9, 100, false},
	} {
		if got := noLongerFits(c.before, c.after, c.viewHeight); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
