package history

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

type stepParams struct {
	Step int `arg:"required" min:"1" help:"its number"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name: "amend", Doc: "Change some arguments of an earlier step, and take the later ones again.", Group: "Edit", Kind: command.Host, Unlisted: true, Run: amend,
		Params: append(command.ParamsOf[stepParams](), command.KeywordsParam("arguments", "the new ones, by name")),
	})
	for name, off := range map[string]bool{"off": true, "on": false} {
		command.Builtin.MustAdd(&command.Command{
			Name: "switch_" + name, Doc: "Switch an earlier step " + name + ", and take the later ones again.", Group: "Edit", Kind: command.Host, Unlisted: true, Params: command.ParamsOf[stepParams](),
			Run: func(call *command.Call) (starlark.Value, error) {
				step := command.Decode[stepParams](call.Args).Step
				return nil, amended(call, fmt.Sprintf("switched %s step %d:", name, step), call.Amend(step, command.Amendment{Off: off}))
			},
		})
	}
}

func amend(call *command.Call) (starlark.Value, error) {
	step := command.As[int](call.Args[0])
	changes, named := call.Args[1].(*starlark.Dict)
	if !named {
		return nil, errors.New("give the new arguments by name, as in amend(3, distance=2)")
	}
	return nil, amended(call, fmt.Sprintf("amended step %d:", step), call.Amend(step, command.Amendment{Args: func(c *command.Command, args command.Args) (command.Args, error) {
		return c.With(args, changes.Items())
	}}))
}

func amended(call *command.Call, verb string, err error) error {
	call.Reports = []string{command.SceneReport(verb, call.Session.Scene())}
	return err
}
