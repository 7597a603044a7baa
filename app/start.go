package app

import (
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/textfile"
)

const starterScript = `
add_cube(at=next_slot())
add_prism(at=next_slot())
add_sphere(at=next_slot())
`

// open fills an empty session from model files and scripts, or with none makes the starter scene. Nothing is selected,
// and the history begins there.
func open(caller command.Caller, paths []string) error { return openIn(caller, paths, nil) }

// openIn is open for models whose unit is given, as import_file takes it.
func openIn(caller command.Caller, paths []string, unit *string) error {
	if len(paths) == 0 {
		return caller.Prepare("", true, func(preparing command.Caller) error {
			return script.RunOwn(preparing, script.Source{Text: starterScript})
		})
	}
	return caller.Prepare(paths[0], false, func(preparing command.Caller) error {
		for _, path := range paths {
			if err := openOne(preparing, path, unit); err != nil {
				return err
			}
		}
		return nil
	})
}

// openWithSteps is openAlone, except that a single script keeps its steps too.
func openWithSteps(caller command.Caller, paths []string, unit *string) error {
	if len(paths) != 1 || !script.IsFile(paths[0]) && !document.IsNative(paths[0]) {
		return openIn(caller, paths, unit)
	}
	if document.IsNative(paths[0]) {
		return openAlone(caller, paths)
	}
	s := caller.Session
	if err := runFile(caller, paths[0]); err != nil {
		return err
	}
	if !s.File.Named() {
		s.File = document.NewFile(paths[0], s.History)
	}
	return nil
}

// openAlone is open, except that a single document comes with its view, its unit and its history.
func openAlone(caller command.Caller, paths []string) error {
	if len(paths) != 1 || !document.IsNative(paths[0]) {
		return open(caller, paths)
	}
	_, err := caller.DoBuiltin("open", starlark.String(paths[0]))
	return command.Cause(err)
}

func openOne(caller command.Caller, path string, unit *string) error {
	if script.IsFile(path) {
		return runFile(caller, path)
	}
	const up, builtin = starlark.None, starlark.False
	_, err := caller.DoBuiltin("import_file", starlark.String(path), up, builtin, command.Value(unit))
	return command.Cause(err)
}

func runFile(caller command.Caller, path string) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	return script.Run(caller, script.Source{File: path, Text: text})
}
