package history

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

type moveStepParams struct {
	Step  int `arg:"required" min:"1" help:"its number"`
	To    int `arg:"required" min:"1" help:"the number of the step whose place it takes"`
	Count int `default:"1" min:"1" max:"1000000" help:"how many steps move together, ending with that one"`
}

type rollBackParams struct {
	Step int `arg:"required" min:"0" help:"the last step that stays"`
}

type resumeParams struct {
	Off bool `help:"switch the first of them off"`
}

func init() {
	registerRearrangement("delete_step", "Take a step out, if no later one depends on it.",
		func(call *command.Call, p stepParams) (string, error) {
			return fmt.Sprintf("deleted step %d:", p.Step), call.DeleteStep(p.Step)
		})
	registerRearrangement("move_step", "Move a step past others that it does not depend on, nor they on it.",
		func(call *command.Call, p moveStepParams) (string, error) {
			call.StopsAtFailure = false
			return fmt.Sprintf("moved step %d to %d:", p.Step, p.To), call.MoveStep(p.Step, p.To, p.Count)
		})
	registerRearrangement("roll_back", "Go back to a step, to put new ones in after it until resume is called.",
		func(call *command.Call, p rollBackParams) (string, error) {
			return fmt.Sprintf("rolled back to step %d:", p.Step), call.RollBack(p.Step)
		})
	registerRearrangement("resume", "Take the steps that are waiting since a roll back, or since one of them failed.",
		func(call *command.Call, p resumeParams) (string, error) { return "resumed:", call.Resume(p.Off) })
	registerRearrangement("cancel_resume", "Go back to the steps as they were before some of them were left waiting.",
		func(call *command.Call, _ struct{}) (string, error) { return "went back:", call.CancelResume() })
}

func registerRearrangement[P any](name, doc string, run func(*command.Call, P) (report string, err error)) {
	command.Builtin.MustAdd(&command.Command{
		Name:     name,
		Doc:      doc,
		Group:    "Edit",
		Kind:     command.Host,
		Unlisted: true,
		Params:   command.ParamsOf[P](),
		Run: func(call *command.Call) (starlark.Value, error) {
			report, err := run(call, command.Decode[P](call.Args))
			call.Report(command.SceneReport(report, call.Session.Scene()))
			return nil, err
		},
	})
}
