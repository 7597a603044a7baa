package history

import (
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:    "undo",
		Doc:     "Take back the latest step.",
		Group:   "Edit",
		Icon:    "undo-2",
		Kind:    command.Host,
		Repeats: true,
		Run:     undo,
	})
}

func undo(call *command.Call) (starlark.Value, error) {
	undone := call.Session.History.Current()
	moved, err := call.Session.Travel(document.History.Undo)
	switch {
	case !moved:
		call.Report("nothing to undo")
	case undone.Replaces != nil:
		call.Report("undid the amendment")
	default:
		call.Report("undid " + undone.Invocation.Op)
	}
	return starlark.Bool(moved), err
}
