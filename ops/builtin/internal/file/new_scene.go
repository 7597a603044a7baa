package file

import (
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/scene"
)

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:  "new_scene",
		Doc:   "Start an empty document in place of this one.",
		Group: "File",
		Kind:  command.Host,
		Run:   newScene,
	})
}

func newScene(call *command.Call) (starlark.Value, error) {
	return nil, call.Replace(func() (document.Document, *document.File, error) {
		history := document.Begin(new(scene.Scene), 0)
		call.Report("started a new scene")
		return document.Document{History: history}, document.NewFile("", history), nil
	})
}
