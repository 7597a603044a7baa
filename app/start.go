package app

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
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
func open(ctx context.Context, s *command.Session, paths []string) error {
	return s.Prepare(cmp.Or(paths...), func() error {
		if len(paths) == 0 {
			return runSource(ctx, s, command.Source{Text: starterScript})
		}
		for _, path := range paths {
			if err := openOne(ctx, s, path); err != nil {
				return err
			}
		}
		return nil
	})
}

// openAlone is open, except that a single document comes with its view, its unit and its history.
func openAlone(ctx context.Context, s *command.Session, paths []string) error {
	if len(paths) != 1 || !document.IsNative(paths[0]) {
		return open(ctx, s, paths)
	}
	_, err := s.Call(ctx, "open", starlark.String(paths[0]))
	return command.Cause(err)
}

func openOne(ctx context.Context, s *command.Session, path string) error {
	if strings.EqualFold(filepath.Ext(path), ".star") {
		return runFile(ctx, s, path)
	}
	_, err := s.Call(ctx, "import_file", starlark.String(path))
	return command.Cause(err)
}

func runFile(ctx context.Context, s *command.Session, path string) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	return runSource(ctx, s, command.Source{File: path, Text: text})
}

func runSource(ctx context.Context, s *command.Session, source command.Source) error {
	script, err := s.Registry.Compile(source)
	if err != nil {
		return err
	}
	return s.Run(ctx, script)
}
