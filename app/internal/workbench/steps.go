package workbench

import (
	"strings"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// StepTitle names a step in a list. For one that selects, what it selected says more than its command's title.
func StepTitle(r *command.Registry, step *document.Step) string {
	c := r.FindInvoked(step.Invocation)
	switch {
	case c == nil:
		return command.Title(step.Invocation.Op)
	case c.Traits.Has(command.Selects) && changedSelection(step) && step.Scene.BySurface():
		return "Select " + strings.TrimPrefix(step.Report, "selected ") // naming a surface again would take a search
	case c.Traits.Has(command.Selects) && changedSelection(step):
		return "Select " + command.DescribeSelection(step.Scene)
	}
	return c.Title()
}

// changedSelection is false for a step so old that its scenes have gone.
func changedSelection(step *document.Step) bool {
	if step.Scene == nil || step.Parent == nil || step.Parent.Scene == nil {
		return false
	}
	return !sameSelection(step.Scene.Selection(), step.Parent.Scene.Selection())
}

func sameSelection(a, b scene.Selection) bool { return a.Inside(inside.Key{}).Same(b) }
