// Package objio reads and writes model files. Each format lives in a sub-package, and registers itself when imported.
package objio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/scene"
)

// Format is one kind of model file.
type Format struct {
	Name       string
	Extensions []string   // in lower case, with the dot
	ZUp        bool       // its files have z up, where a scene has y
	Unit       scene.Unit // that its numbers are in by custom, if any
	// Carries is what Write keeps. The user is told of anything else that the scene has.
	Carries Feature
	// Read adds the file's objects to a draft, which is dropped if it fails.
	Read func(*Source, *scene.Draft) error
	// Write writes a scene. It is nil for a format that can only be read.
	Write func(*Target, *scene.Scene) error
}

// Options lets a caller follow a read or a write. Its zero value will do.
type Options struct {
	// Progress is told the share that is done, and stops the work by returning an error.
	Progress func(done float64) error
	// Warn is told of whatever could not be carried over.
	Warn func(message string)
	// Up is "y" or "z", to overrule the format on which way is up in the file.
	Up string
	// Encoding is "text", "binary" or "big-endian", to choose in a format that has several. Empty is its usual one.
	Encoding string
	// Builtin uses scorp's own format for the extension, even if a plugin claims it.
	Builtin bool
	// Unit is what the numbers of a file that is read are in, such as "in", whatever it says itself. An empty scene
	// with no unit takes it. "usual" is that of the format, for a file that does not say.
	Unit string
}

// usualUnit is the Unit of Options that leaves it to the format.
const usualUnit = "usual"

func (o Options) check() error {
	if !slices.Contains([]string{"", "y", "z"}, o.Up) {
		return fmt.Errorf(`up must be "y" or "z", not %q`, o.Up)
	}
	if !slices.Contains([]string{"", "text", "binary", "big-endian"}, o.Encoding) {
		return fmt.Errorf(`the encoding must be "text", "binary" or "big-endian", not %q`, o.Encoding)
	}
	if o.Unit != "" && o.Unit != usualUnit && scene.Unit(o.Unit).Millimetres() == 0 {
		return fmt.Errorf("there is no unit %q", o.Unit)
	}
	return nil
}

// LineError is a fault on one line of a text file.
type LineError struct {
	Line  int
	Cause string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Read adds the objects of a model file to d. Drop the draft if it fails.
func Read(path string, d *scene.Draft, options Options) error {
	format, err := inForce().find(path, options.Builtin)
	if err != nil {
		return err
	}
	if err := options.check(); err != nil {
		return err
	}
	opened, err := safefile.Open(path, options.Progress)
	if err != nil {
		return err
	}
	defer opened.Close()
	source := &Source{
		file:     newFile(path, format, options, d.Unit()),
		reader:   opened,
		draft:    d,
		textures: map[string]*scene.Texture{},
	}
	if options.Unit != "" {
		source.SetUnit(format.Unit)
	}
	err = format.Read(source, d)
	if err == nil {
		source.warnOfLeftOut()
	}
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
	format, err := inForce().find(path, options.Builtin)
	if err != nil {
		return err
	}
	if err := options.check(); err != nil {
		return err
	}
	if format.Write == nil {
		return fmt.Errorf("%s: %s files can be read but not written", path, format.Name)
	}
	if format.Carries != ^Feature(0) { // only scorp's own carries everything
		if s, err = forOtherPrograms(s); err != nil {
			return err
		}
	}
	target := &Target{file: newFile(path, format, options, s.Unit()), textures: map[*scene.Texture]string{}}
	target.LeaveOut((featuresOf(s) &^ format.Carries).names()...)
	err = safefile.Replace(path, func(w io.Writer) error {
		buffered := bufio.NewWriterSize(w, 1<<16)
		target.Writer = buffered
		if err := format.Write(target, s); err != nil {
			return err
		}
		return buffered.Flush()
	})
	if err != nil {
		return err
	}
	if format.Carries&Extras == 0 {
		target.LeaveOut(extrasOf(s)...)
	}
	target.warnOfLeftOut()
	presumed := s.Inside(inside.Key{}).PresumedUnit()
	if presumed != "" && format.Unit != "" && format.Unit != presumed {
		target.Warn(fmt.Sprintf("numbers that were read as %s are written unchanged, and %s counts them as %s; "+
			"to keep the size, read with the unit %[1]q", presumed, format.Name, format.Unit))
	}
	return nil
}

// CanWrite reports whether the format that a file's name stands for can be written. It is no promise to plugins.
func CanWrite(_ inside.Key, path string) bool {
	format, _ := inForce().find(path, false)
	return format.Write != nil
}

// forOtherPrograms leaves out reference pictures, and merges paint into its textures.
func forOtherPrograms(s *scene.Scene) (_ *scene.Scene, err error) {
	d := s.Edit(s.Step())
	merged := map[*scene.Texture]*scene.Texture{}
	for n := range s.Materials() {
		m, _ := s.Material(n + 1)
		texture := m.ColourMap.Inside(inside.Key{})
		if !texture.IsPainted() {
			continue
		}
		if merged[m.ColourMap] == nil {
			if merged[m.ColourMap], err = texture.Merged(); err != nil {
				return nil, fmt.Errorf("the texture %q: %w", m.ColourMap.Name, err)
			}
		}
		m.ColourMap = merged[m.ColourMap]
		d.SetMaterial(n+1, m)
	}
	for h, o := range s.Objects() {
		if o.Picture != nil && o.Mesh.Counts().Faces == 0 {
			d.Delete(h)
		}
	}
	d.Select(scene.Selection{})
	return d.Commit()
}
