package file

import (
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/scene"
)

func init() {
	registerNew(start{}, command.Command{
		Name: "new_scene",
		Doc:  "Start an empty document in place of this one.",
		Icon: "file-plus",
	})
	registerNew(start{unit: "mm"}, command.Command{
		Name: "new_part",
		Doc:  "Start a part to print, in millimetres.",
		Icon: "printer",
	})
	// At a printer's tolerance, one fillet on a crate would take thousands of triangles.
	registerNew(start{unit: "m", tolerance: 0.001}, command.Command{
		Name: "new_prop",
		Doc:  "Start a prop for a game, in metres.",
		Icon: "sword",
	})
}

// start is what a new scene is given.
type start struct {
	unit      scene.Unit
	tolerance float64
}

func registerNew(s start, c command.Command) {
	c.Group = "File"
	c.Kind = command.Host
	c.First = true
	c.Run = func(call *command.Call) (starlark.Value, error) {
		return nil, call.Replace(func() (document.Document, *document.File, error) { return newScene(call, s) })
	}
	command.Builtin.MustAdd(&c)
}

func newScene(call *command.Call, s start) (document.Document, *document.File, error) {
	empty := new(scene.Scene)
	report := "started a new scene"
	if s.unit != "" {
		draft := empty.Edit(0)
		draft.SetUnit(s.unit)
		draft.SetTolerance(s.tolerance)
		var err error
		if empty, err = draft.Commit(); err != nil {
			return document.Document{}, nil, err
		}
		report += ", in " + string(s.unit)
	}
	history := document.Begin(empty, 0)
	call.Report(report)
	return document.Document{History: history}, document.NewFile("", history), nil
}
