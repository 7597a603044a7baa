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

// adjust is the form for the latest step, or for an earlier one that has been chosen.
type adjust struct {
	latest  *document.Step
	number  int              // of the step on show
	chosen  int              // zero if none; it lasts until the history goes on or back
	command *command.Command // nil if the step has nothing to adjust
	args    command.Args
	edited  bool // args are not those of the step
	folded  bool
}

func adjustable(c *command.Command, step *document.Step) bool {
	return c != nil && c.Kind == command.Edit && formFor(c) && step.Parent.Scene != nil &&
		!slices.ContainsFunc(step.Invocation.Args, func(arg document.Arg) bool { return len(arg.Value) > longestArgument })
}

func (a *adjust) choose(step *document.Step) {
	a.edited, a.folded = true, false
	if a.chosen == step.Number {
		a.chosen = 0
	} else {
		a.chosen = step.Number
	}
}

func (a *adjust) load(r *command.Registry, latest *document.Step) {
	if a.latest != nil && a.latest.Number != latest.Number {
		a.chosen = 0
	}
	step := latest
	for a.chosen > 0 && step.Number > a.chosen && step.Parent != nil {
		step = step.Parent
	}
	a.latest, a.number, a.command, a.edited = latest, step.Number, nil, false
	c, args, err := r.Recall(step.Invocation)
	if err == nil && adjustable(c, step) && (a.chosen > 0 || !step.Off && c.MenuVariants() == nil && (!c.Unlisted || tool.Draggable(c))) {
		a.command, a.args = c, args
	}
}

func (p *Panels) adjustPanel() {
	a, w := &p.adjust, p.bench
	// After a change that failed, the form goes back to the values that hold.
	settled := w.Runner.Busy() == nil && p.field.dragging == 0 && len(p.later) == 0
	if step := w.Session().History.Current(); settled && (step != a.latest || a.edited) {
		a.load(w.Config.Registry, step)
	}
	if a.command == nil || w.Holding() || w.Game != nil {
		return
	}
	floating("adjust", xy(float32(p.layout.view.Min.X)+p.px(10), float32(p.layout.view.Max.Y)-p.px(10)), xy(0, 1), 0, func() {
		p.cover()
		imgui.SetNextItemOpen(!a.folded)
		title := a.command.Title()
		if a.chosen > 0 {
			title = fmt.Sprint("Step ", a.number, ": ", title)
		}
		a.folded = !imgui.TreeNodeExStrV(title+"###title", imgui.TreeNodeFlagsNoTreePushOnOpen)
		p.explain("Changing a value here runs the step again, and any after it.")
		if a.folded {
			return
		}
		if result := p.form(a.command, a.args); result != untouched {
			c, number := a.command, a.number
			args, err := c.Bind(starlark.Tuple(a.args), nil)
			a.edited = true
			p.do(func() {
				if err == nil {
					w.Adjust(number, c, args, result == changed)
				} else if result == changed {
					w.EndPreview()
					w.Fail(err)
				}
			})
		}
	})
}
