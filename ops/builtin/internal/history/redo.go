package history

import (
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:    "redo",
		Doc:     "Take again the step that was undone.",
		Group:   "Edit",
		Icon:    "redo-2",
		Kind:    command.Host,
		Repeats: true,
		Last:    true,
		Run:     redo,
	})
}

func redo(call *command.Call) (starlark.Value, error) {
	moved, err := call.Session.Travel(document.History.Redo)
	if moved {
		call.Report("redid " + call.Session.History.Current().Invocation.Op)
	} else {
		call.Report("nothing to redo")
	}
	return starlark.Bool(moved), err
}
