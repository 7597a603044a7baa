// Package examples embeds the scripts in this folder, and registers the command that opens them. Import it for that effect.
package examples

import (
	"cmp"
	"context"
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/scene"
)

//go:embed *.star *.png
var files embed.FS

func init() {
	params := command.ParamsOf[exampleParams]()
	scripts, _ := fs.Glob(files, "*.star")
	for _, name := range scripts {
		params[0].Choices = append(params[0].Choices, strings.TrimSuffix(name, ".star"))
	}
	command.Builtin.MustAdd(&command.Command{
		Name: "open_example", Doc: "Open an example in place of this document.", Group: "Examples", Kind: command.Host, Params: params, Run: open,
	})
}

type exampleParams struct {
	Name string `arg:"required" help:"which"`
}

func open(call *command.Call) (starlark.Value, error) {
	name := command.Decode[exampleParams](call.Args).Name
	return nil, call.Replace(func() (document.Document, *document.File, error) {
		s := command.NewSession(call.Session.Registry, new(scene.Scene), 0)
		s.Output.Progress = call.Session.Output.Progress
		if err := s.Prepare(name, func() error { return run(call.Context, s, name+".star") }); err != nil {
			return document.Document{}, nil, err
		}
		call.Reports = append(call.Reports, command.SceneReport("opened "+name+":", s.Scene()))
		return document.Document{History: s.History}, s.File, nil
	})
}

// run unpacks the examples, since one may read a file beside it.
func run(ctx context.Context, s *command.Session, name string) error {
	folder, err := os.MkdirTemp("", "scorp-examples")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	text, _ := files.ReadFile(name)
	script, err := s.Registry.Compile(command.Source{File: filepath.Join(folder, name), Text: string(text)})
	if err = cmp.Or(err, os.CopyFS(folder, files)); err != nil {
		return err
	}
	return s.Run(ctx, script)
}
