package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

// longestArgument keeps the points of a large add_mesh out of the form.
const longestArgument = 2000

// adjust is the form for the latest step.
type adjust struct {
	step    *document.Step
	command *command.Command // nil if the step has nothing to adjust
	args    command.Args
	edited  bool // args are not those of the step
	folded  bool
}

func (a *adjust) load(r *command.Registry, step *document.Step) {
	a.step, a.command, a.edited = step, nil, false
	c := r.Find(step.Call.Op)
	if c == nil || c.Kind != command.Edit || !formFor(c) || step.Parent.Scene == nil || c.MenuVariants() != nil || c.Unlisted && !tool.Draggable(c) ||
		slices.ContainsFunc(step.Call.Args, func(arg document.Arg) bool { return len(arg.Value) > longestArgument }) {
		return
	}
	if args, err := c.Recall(step.Call); err == nil {
		a.command, a.args = c, args
	}
}

func (p *Panels) adjustPanel() {
	a, w := &p.adjust, p.bench
	// After a change that failed, the form goes back to the values that hold.
	settled := w.Runner.Busy() == nil && p.field.dragging == 0 && len(p.later) == 0
	if step := w.Session().History.Current(); settled && (step != a.step || a.edited) {
		a.load(w.Config.Registry, step)
	}
	if a.command == nil || w.Holding() || w.Game != nil {
		return
	}
	floating("adjust", xy(float32(p.layout.view.Min.X)+p.px(10), float32(p.layout.view.Max.Y)-p.px(10)), xy(0, 1), 0, func() {
		p.cover()
		imgui.SetNextItemOpen(!a.folded)
		a.folded = !imgui.TreeNodeExStrV(a.command.Title()+"###title", imgui.TreeNodeFlagsNoTreePushOnOpen)
		if p.explain("The latest step. Changing a value here runs it again, as the same step."); a.folded {
			return
		}
		if result := p.form(a.command, a.args); result != untouched {
			c := a.command
			args, err := c.Bind(starlark.Tuple(a.args), nil)
			a.edited = true
			p.do(func() {
				if err == nil {
					w.Adjust(c, args, result == changed)
				} else if result == changed {
					w.EndPreview()
					w.Fail(err)
				}
			})
		}
	})
}
