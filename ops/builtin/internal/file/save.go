package file

import (
	"errors"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

type saveParams struct {
	Path    *string `unit:"new file" help:"the .scorp file to write; the document's own if not given"`
	History bool    `default:"True" help:"keep the steps, so that they can be undone after it is opened"`
}

type saveAsParams struct {
	History bool `default:"True" help:"keep the steps, so that they can be undone after it is opened"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:   "save",
		Doc:    "Save the scene, its view and its history.",
		Group:  "File",
		Icon:   "save",
		First:  true,
		Kind:   command.Host,
		Params: command.ParamsOf[saveParams](),
		Run:    save,
	})
	command.Builtin.MustAdd(&command.Command{
		Name:   "save_as",
		Label:  "Save as…",
		Doc:    "Ask for a name, and save under that from now on.",
		Group:  "File",
		Icon:   "save",
		First:  true,
		Kind:   command.Host,
		Params: command.ParamsOf[saveAsParams](),
		Run:    saveAs,
	})
}

func save(call *command.Call) (starlark.Value, error) {
	p := command.Decode[saveParams](call.Args)
	if p.Path == nil {
		return nil, call.Save("", p.History, false)
	}
	if *p.Path == "" {
		return nil, errors.New("the path is empty")
	}
	return nil, call.Save(*p.Path, p.History, false)
}

func saveAs(call *command.Call) (starlark.Value, error) {
	return nil, call.Save("", command.Decode[saveAsParams](call.Args).History, true)
}
