package builtin

import (
	"cmp"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/objio"
)

type openParams struct {
	Path string  `arg:"required" unit:"file" help:"a .scorp file, or a model to start a new document from"`
	Up   *string `choices:"y,z" help:"the way that is up in the file; that of its format if not given"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name: "open", Doc: "Open a document or a model in place of this one.", Group: "File", Kind: command.Host,
		Params: command.ParamsOf[openParams](), Run: open,
	})
}

func open(call *command.Call) (starlark.Value, error) {
	p := command.Decode[openParams](call.Args)
	path := p.Path
	return nil, call.Replace(func() (d document.Document, file *document.File, err error) {
		if document.IsNative(path) {
			d, file, err = document.Open(path, call.Progress)
		} else {
			d, file, err = startFrom(path, objio.Options{Progress: call.Progress, Warn: call.Warn, Up: *cmp.Or(p.Up, new(""))})
		}
		if err == nil {
			call.Reports = append(call.Reports, command.SceneReport("opened "+path+":", d.History.Current().Scene))
		}
		return d, file, err
	})
}

func startFrom(path string, options objio.Options) (document.Document, *document.File, error) {
	s, err := objio.Load(path, options)
	if err != nil {
		return document.Document{}, nil, err
	}
	history := document.Begin(s, 0)
	return document.Document{History: history}, document.NewFile(path, history), nil
}
