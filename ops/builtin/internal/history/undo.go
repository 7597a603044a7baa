package history

import (
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name: "undo", Doc: "Take back the latest step.", Group: "Edit", Kind: command.Host, Repeats: true,
		Run: func(call *command.Call) (starlark.Value, error) {
			undone := call.Session.History.Current()
			moved, err := call.Session.Travel(document.History.Undo)
			call.Reports = []string{"nothing to undo"}
			if moved {
				call.Reports[0] = "undid " + undone.Invocation.Op
			}
			if moved && undone.Replaces != nil {
				call.Reports[0] = "undid the amendment"
			}
			return starlark.Bool(moved), err
		},
	})
}
