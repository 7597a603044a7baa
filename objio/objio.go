// Package objio reads and writes model files. Each format lives in a sub-package, and registers itself when imported.
package objio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/safefile"
	"github.com/scorp/scorp/scene"
)

// Format is one kind of model file.
type Format struct {
	Name       string
	Extensions []string // in lower case, with the dot
	// Read adds the file's objects to a draft, which is dropped if it fails.
	Read func(*Source, *scene.Draft) error
	// Write writes a scene. It is nil for a format that can only be read.
	Write func(*Target, *scene.Scene) error
}

// Options lets a caller follow a read or a write. Either function may be nil.
type Options struct {
	// Progress is told the share that is done, and stops the work by returning an error.
	Progress func(done float64) error
	// Warn is told of whatever could not be carried over.
	Warn func(message string)
}

type file struct {
	path    string
	options Options
}

// Path is the file's path.
func (f *file) Path() string { return f.path }

// Warn tells the user of something that could not be carried over.
func (f *file) Warn(message string) {
	if f.options.Warn != nil {
		f.options.Warn(f.path + ": " + message)
	}
}

// Progress tells the user the share that is done. Give up if it returns an error.
func (f *file) Progress(done float64) error {
	if f.options.Progress == nil {
		return nil
	}
	return f.options.Progress(done)
}

// Source is a file being read. Reading it reports progress.
type Source struct {
	file
	reader io.Reader
}

// Read implements io.Reader.
func (s *Source) Read(p []byte) (int, error) { return s.reader.Read(p) }

// Target is a file being written.
type Target struct {
	file
	io.Writer
}

// LineError is a fault on one line of a text file.
type LineError struct {
	Line  int
	Cause string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

var formats []Format

// Register adds a format. Call it from init; it panics if an extension is taken.
func Register(f Format) {
	if f.Name == "" || len(f.Extensions) == 0 || f.Read == nil {
		panic("objio: a format needs a name, an extension and a reader")
	}
	for _, extension := range f.Extensions {
		if other, err := formatOf(extension); err == nil {
			panic(fmt.Sprintf("objio: %s and %s both claim %s", f.Name, other.Name, extension))
		}
	}
	formats = append(formats, f)
}

// Extensions lists those of every registered format.
func Extensions() (extensions []string) {
	for _, f := range formats {
		extensions = append(extensions, f.Extensions...)
	}
	slices.Sort(extensions)
	return extensions
}

func formatOf(path string) (Format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	for _, f := range formats {
		if slices.Contains(f.Extensions, extension) {
			return f, nil
		}
	}
	return Format{}, fmt.Errorf("%s: unknown kind of model file; the name must end in %s", path, strings.Join(Extensions(), ", "))
}

// Read adds the objects of a model file to d. Drop the draft if it fails.
func Read(path string, d *scene.Draft, options Options) error {
	format, err := formatOf(path)
	if err != nil {
		return err
	}
	opened, err := safefile.Open(path, options.Progress)
	if err != nil {
		return err
	}
	defer opened.Close()
	err = format.Read(&Source{file{path, options}, opened}, d)
	if onLine, ok := errors.AsType[*LineError](err); ok {
		return fmt.Errorf("%s:%d: %s", path, onLine.Line, onLine.Cause)
	}
	return safefile.Explain(path, err)
}

// Load reads a model file into a scene of its own.
func Load(path string, options Options) (*scene.Scene, error) {
	d := new(scene.Scene).Edit(0)
	if err := Read(path, d, options); err != nil {
		return nil, err
	}
	s, err := d.Commit()
	return s, safefile.Explain(path, err)
}

// Write writes a scene to a model file. If it fails, a file that was there stays as it was.
func Write(path string, s *scene.Scene, options Options) error {
	format, err := formatOf(path)
	if err != nil {
		return err
	}
	if format.Write == nil {
		return fmt.Errorf("%s: %s files can be read but not written", path, format.Name)
	}
	return safefile.Replace(path, func(w io.Writer) error {
		buffered := bufio.NewWriterSize(w, 1<<16)
		if err := format.Write(&Target{file{path, options}, buffered}, s); err != nil {
			return err
		}
		return buffered.Flush()
	})
}
