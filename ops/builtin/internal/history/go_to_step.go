package history

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

type goToStepParams struct {
	Step int `arg:"required" min:"0" help:"its number; 0 is where the history begins"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:     "go_to_step",
		Doc:      "Undo or redo as far as a step.",
		Group:    "Edit",
		Kind:     command.Host,
		Unlisted: true,
		Params:   command.ParamsOf[goToStepParams](),
		Run:      goToStep,
	})
}

func goToStep(call *command.Call) (starlark.Value, error) {
	step := command.Decode[goToStepParams](call.Args).Step
	call.Report(fmt.Sprint("went to step ", step))
	return nil, travelTo(call, step)
}

func travelTo(call *command.Call, step int) error {
	reached, err := call.Session.Travel(func(h document.History) (document.History, bool) { return h.GoTo(step) })
	if err == nil && !reached {
		return fmt.Errorf("step %d is not in the history", step)
	}
	return err
}
