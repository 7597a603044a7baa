// Package examples embeds the scripts in this folder, and registers the command that opens them. Import it for that
// effect.
package examples

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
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
		Name:    "open_example",
		Doc:     "Open an example in place of this document.",
		Group:   "Examples",
		Icon:    "book-open",
		Aliases: []string{"sample", "demo"},
		Kind:    command.Host,
		Params:  params,
		Run:     open,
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
		build := func(caller command.Caller) error { return run(caller, name+".star") }
		if err := s.Caller(call.Context).Prepare(name, false, build); err != nil {
			return document.Document{}, nil, err
		}
		call.Report(command.SceneReport("opened "+name+":", s.Scene()))
		return document.Document{History: s.History}, s.File, nil
	})
}

// run unpacks the examples, since one may read a file beside it.
func run(caller command.Caller, name string) error {
	folder, err := os.MkdirTemp("", "scorp-examples")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := os.CopyFS(folder, files); err != nil {
		return err
	}
	text, err := files.ReadFile(name)
	if err != nil {
		return err
	}
	return script.RunOwn(caller, script.Source{File: filepath.Join(folder, name), Text: string(text)})
}
