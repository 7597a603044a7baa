package file

import (
	"os"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/textfile"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/objio"
	"github.com/scorp/scorp/scene"
)

type openParams struct {
	Path    string  `arg:"required" unit:"file" means:"script" help:"a .scorp file, or a model or a script to start a new document from"`
	Up      *string `choices:"y,z" help:"the way that is up in the file; that of its format if not given"`
	Builtin bool    `arg:"pointed" help:"use scorp's own format, even if a plugin claims the extension"`
	Unit    *string `choices:"usual,um,mm,cm,m,in,ft" menu:"'usual'" help:"of a model's numbers, which the scene takes; usual is metres for glTF and millimetres for STL"`
}

func init() {
	command.Builtin.MustAdd(&command.Command{
		Name:  "open",
		Doc:   "Open a document, a model or a script in place of this one. A file of clips for this model adds them.",
		Group: "File",

		Icon:    "folder-open",
		Aliases: []string{"load"},
		First:   true,
		Kind:    command.Host,
		Params:  command.ParamsOf[openParams](),
		Run:     open,
	})
}

func open(call *command.Call) (starlark.Value, error) {
	p := command.Decode[openParams](call.Args)
	path := p.Path
	options := objio.Options{
		Progress: call.Progress, Warn: call.Warn, Up: given(p.Up), Builtin: p.Builtin, Unit: given(p.Unit),
	}
	if addsClips(call, path, p.Builtin) {
		return call.DoBuiltin("import_file", starlark.String(path), starlark.None, starlark.Bool(p.Builtin))
	}
	return nil, call.Replace(func() (d document.Document, file *document.File, err error) {
		switch {
		case document.IsNative(path):
			d, file, err = document.Open(path, call.Progress)
		case script.IsFile(path):
			d, file, err = startFromScript(call, path)
		default:
			d, file, err = startFrom(path, options)
		}
		if err == nil {
			call.Report(command.SceneReport("opened "+path+":", d.History.Current().Scene))
			for _, line := range call.Session.Registry.Missing(d.History) {
				call.Warn(line)
			}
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

// startFromScript keeps the script's steps, so that they can be amended.
func startFromScript(call *command.Call, path string) (document.Document, *document.File, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return document.Document{}, nil, err
	}
	s := call.Session.Apart(new(scene.Scene))
	s.Output = call.Session.Output
	s.Output.Report = nil
	if err := script.Run(s.Caller(call.Context), script.Source{File: path, Text: text}); err != nil {
		return document.Document{}, nil, err
	}
	return document.Document{History: s.History}, document.NewFile(path, s.History), nil
}

// addsClips tries a file on the scene, if it is small enough to be nothing but clips for what is there.
func addsClips(call *command.Call, path string, builtin bool) bool {
	const largest = 32 << 20
	s := call.Before
	if info, err := os.Stat(path); err != nil || info.Size() > largest {
		return false
	}
	if document.IsNative(path) || (rig.Catalogue{}).Of(s).Bones == nil {
		return false
	}
	d := s.Edit(s.Step())
	if objio.Read(path, d, objio.Options{Progress: call.Progress, Builtin: builtin}) != nil || d.Len() > s.Len() {
		return false
	}
	after, err := d.Commit()
	return err == nil && rig.NewClips(s, after) != nil
}
