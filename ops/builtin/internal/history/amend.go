package history

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

type stepParams struct {
	Step int `arg:"required" min:"1" help:"its number"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:     "amend",
		Doc:      "Change some arguments of an earlier step, and take the later ones again.",
		Group:    "Edit",
		Kind:     command.Host,
		Unlisted: true,
		Params:   append(command.ParamsOf[stepParams](), command.KeywordsParam("arguments", "the new ones, by name")),
		Run:      amend,
	})
	registerSwitch("off", command.Amendment{Off: true})
	registerSwitch("on", command.Amendment{})
}

func registerSwitch(state string, amendment command.Amendment) {
	command.Builtin.MustAdd(&command.Command{
		Name:     "switch_" + state,
		Doc:      "Switch an earlier step " + state + ", and take the later ones again.",
		Group:    "Edit",
		Kind:     command.Host,
		Unlisted: true,
		Params:   command.ParamsOf[stepParams](),
		Run: func(call *command.Call) (starlark.Value, error) {
			return nil, applyAmendment(call, "switched "+state, amendment)
		},
	})
}

func amend(call *command.Call) (starlark.Value, error) {
	changes := call.Args[1].(*starlark.Dict)
	change := func(c *command.Command, args command.Args) (command.Args, error) {
		return c.With(args, changes.Items())
	}
	return nil, applyAmendment(call, "amended", command.Amendment{Args: change})
}

func applyAmendment(call *command.Call, verb string, amendment command.Amendment) error {
	step := command.As[int](call.Args[0])
	if err := call.Amend(step, amendment); err != nil {
		return err
	}
	call.Report(command.SceneReport(fmt.Sprintf("%s step %d:", verb, step), call.Session.Scene()))
	return nil
}
