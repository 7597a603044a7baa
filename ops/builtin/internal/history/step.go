package history

import (
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:     "step",
		Doc:      "Give the number of the latest step.",
		Kind:     command.Query,
		Unlisted: true,
		Run:      step,
	})
}

func step(call *command.Call) (starlark.Value, error) {
	return starlark.MakeInt(call.Session.History.Current().Number), nil
}
