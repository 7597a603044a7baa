package file

import (
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/scene"
)

func init() {
	registerNew("", command.Command{
		Name: "new_scene",
		Doc:  "Start an empty document in place of this one.",
		Icon: "file-plus",
	})
	registerNew("mm", command.Command{
		Name: "new_part",
		Doc:  "Start a part to print, in millimetres.",
		Icon: "printer",
	})
	registerNew("m", command.Command{
		Name: "new_prop",
		Doc:  "Start a prop for a game, in metres.",
		Icon: "sword",
	})
}

func registerNew(unit scene.Unit, c command.Command) {
	c.Group = "File"
	c.Kind = command.Host
	c.First = true
	c.Run = func(call *command.Call) (starlark.Value, error) {
		return nil, call.Replace(func() (document.Document, *document.File, error) { return newScene(call, unit) })
	}
	command.Builtin.MustAdd(&c)
}

func newScene(call *command.Call, unit scene.Unit) (document.Document, *document.File, error) {
	empty := new(scene.Scene)
	report := "started a new scene"
	if unit != "" {
		draft := empty.Edit(0)
		draft.SetUnit(unit)
		var err error
		if empty, err = draft.Commit(); err != nil {
			return document.Document{}, nil, err
		}
		report += ", in " + string(unit)
	}
	history := document.Begin(empty, 0)
	call.Report(report)
	return document.Document{History: history}, document.NewFile("", history), nil
}
