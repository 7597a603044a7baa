package history

import (
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name: "redo", Doc: "Take again the step that was undone.", Group: "Edit", Kind: command.Host, Repeats: true, Last: true,
		Run: func(call *command.Call) (starlark.Value, error) {
			moved, err := call.Session.Travel(document.History.Redo)
			call.Reports = []string{"nothing to redo"}
			if moved {
				call.Reports[0] = "redid " + call.Session.History.Current().Invocation.Op
			}
			return starlark.Bool(moved), err
		},
	})
}
