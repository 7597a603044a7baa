package script

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/files/textfile"
)

// loader gives one script, and the modules that it loads, the files of one folder.
type loader struct {
	folder      string // or empty for code that is in no file
	registry    *command.Registry
	predeclared starlark.StringDict
	// isDeclared says which names a module may use. Those of a plugin are checked later.
	isDeclared func(name string) bool
	modules    map[string]starlark.StringDict // nil while one is being loaded
	sources    []Source
}

func newLoader(r *command.Registry, source Source, predeclared starlark.StringDict) *loader {
	l := &loader{folder: source.Folder, registry: r, predeclared: predeclared, isDeclared: predeclared.Has}
	if l.folder == "" && source.File != "" {
		l.folder = filepath.Dir(source.File)
	}
	l.modules = map[string]starlark.StringDict{}
	return l
}

// load takes a path from the folder of the file that asks.
func (l *loader) load(thread *starlark.Thread, name string) (starlark.StringDict, error) {
	if l.folder == "" {
		return nil, errors.New("only a file can load others")
	}
	path := filepath.Join(filepath.Dir(thread.CallFrame(0).Pos.Filename()), filepath.FromSlash(name))
	if filepath.IsAbs(name) {
		path = name
	}
	globals, isKnown := l.modules[path]
	if isKnown && globals == nil {
		return nil, errors.New("the files load each other in a circle")
	}
	if isKnown {
		return globals, nil
	}
	text, err := readWithin(l.folder, path)
	l.sources = append(l.sources, Source{File: path, Text: text})
	if err != nil {
		return nil, err
	}
	file, err := parse(Source{File: path, Text: text})
	if err != nil {
		return nil, explain(l.registry, err, nil)
	}
	program, err := starlark.FileProgram(file, l.isDeclared)
	if err != nil {
		return nil, explain(l.registry, err, nil)
	}
	l.modules[path] = nil
	globals, err = program.Init(thread, l.predeclared)
	if err != nil {
		return nil, err
	}
	globals.Freeze()
	l.modules[path] = globals
	return globals, nil
}

// openWithin refuses a path that leads out of a folder, also by way of a link.
func openWithin(folder, path string) (*os.File, error) {
	inFolder, err := filepath.Rel(folder, path)
	if err != nil || !filepath.IsLocal(inFolder) {
		return nil, fmt.Errorf("it lies outside the folder %s", folder)
	}
	file, err := os.OpenInRoot(folder, inFolder)
	return file, safefile.Explain(path, err)
}

func readWithin(folder, path string) (string, error) {
	file, err := openWithin(folder, path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return textfile.ReadFrom(path, file)
}
