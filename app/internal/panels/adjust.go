package panels

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

// longestArgument keeps the points of a large add_mesh out of the form.
const longestArgument = 2000

// adjustPanel is the form for the latest step, or for an earlier one that has been chosen.
type adjustPanel struct {
	latest  *document.Step
	number  int              // of the step on show
	chosen  int              // zero if none; it lasts until the history goes on or back
	command *command.Command // nil if the step has nothing to adjust
	args    command.Args
	stale   bool // args are not those of the step
	folded  bool
}

func isAdjustable(c *command.Command, step *document.Step) bool {
	if c == nil || c.Kind != command.Edit || !hasForm(c) || step.Parent.Scene == nil {
		return false
	}
	isTooLong := func(arg document.Arg) bool { return len(arg.Value) > longestArgument }
	return !slices.ContainsFunc(step.Invocation.Args, isTooLong)
}

// showsUnasked reports whether the form comes up by itself after a step.
func showsUnasked(c *command.Command, step *document.Step) bool {
	return !step.Off && c.MenuVariants() == nil && (!c.Unlisted || tool.Draggable(c))
}

// toggleStep shows the form of a step, or goes back to the latest if that step is the chosen one.
func (a *adjustPanel) toggleStep(step *document.Step) {
	a.stale = true
	a.folded = false
	if a.chosen == step.Number {
		a.chosen = 0
	} else {
		a.chosen = step.Number
	}
}

func (a *adjustPanel) load(r *command.Registry, latest *document.Step) {
	if a.latest != nil && a.latest.Number != latest.Number {
		a.chosen = 0
	}
	step := latest
	for a.chosen > 0 && step.Number > a.chosen && step.Parent != nil {
		step = step.Parent
	}
	a.latest = latest
	a.number = step.Number
	a.command = nil
	a.stale = false
	c, args, err := r.Recall(step.Invocation)
	if err == nil && isAdjustable(c, step) && (a.chosen > 0 || showsUnasked(c, step)) {
		a.command = c
		a.args = args
	}
}

func (a *adjustPanel) draw(u *ui) {
	w := u.bench
	// After a change that failed, the form goes back to the values that hold.
	idle := w.Runner.Busy() == nil && !u.fields.isDragging() && len(u.actions) == 0
	if step := w.Session().History.Current(); idle && (step != a.latest || a.stale) {
		a.load(w.Config.Registry, step)
	}
	if a.command == nil || w.Modes.UsingTool() || w.Modes.Game() != nil {
		return
	}
	u.floating("adjust", bottomLeft, func() {
		a.drawTitle(u)
		if a.folded {
			return
		}
		if result := u.fields.form(a.command, a.args); result != untouched {
			a.apply(u, result == changed)
		}
	})
}

func (a *adjustPanel) drawTitle(u *ui) {
	title := a.command.Title()
	if a.chosen > 0 {
		title = fmt.Sprint("Step ", a.number, ": ", title)
	}
	imgui.SetNextItemOpen(!a.folded)
	a.folded = !imgui.TreeNodeExStrV(title+"###title", imgui.TreeNodeFlagsNoTreePushOnOpen)
	u.controls.name("title")
	u.explain("Changing a value here runs the step again, and any after it.")
}

func (a *adjustPanel) apply(u *ui, final bool) {
	c, number := a.command, a.number
	args, err := c.Bind(starlark.Tuple(a.args), nil)
	a.stale = true
	u.afterTick(func() {
		if err == nil {
			u.bench.Commands.Adjust(number, c, args, final)
		} else if final {
			u.bench.Commands.EndPreview()
			u.bench.Fail(err)
		}
	})
}
