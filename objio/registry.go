package objio

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/scorp/scorp/internal/base/override"
	"github.com/scorp/scorp/internal/inside"
)

// formats has those that are compiled in, and scripted those too that the config in force has brought.
var (
	formats  = newRegistry()
	scripted atomic.Pointer[registry]
)

func inForce() *registry { return cmp.Or(scripted.Load(), &formats) }

// Inside is for scorp's own packages, which alone can make its argument. It is no promise.
func Inside(inside.Key) *set {
	return &set{registry: registry{builtin: formats.builtin, plugin: maps.Clone(formats.plugin)}}
}

// set is the formats that are compiled in, and some from scripts.
type set struct {
	registry
	notes []string
}

// Add refuses an extension that another plugin has.
func (s *set) Add(f Format, origin string) error {
	for _, extension := range f.Extensions {
		if other := s.plugin[extension]; other != nil {
			return fmt.Errorf("%s: %s files are already claimed by %s", origin, extension, other.describe())
		}
	}
	s.notes = append(s.notes, s.add(f, origin)...)
	return nil
}

// Notes tells of each that has taken the place of a built-in.
func (s *set) Notes() []string { return s.notes }

// Use puts the set in force.
func (s *set) Use() { scripted.Store(&s.registry) }

// Register adds a format. Call it from init. A plugin's format wins over a built-in one with the same extension, which
// Options.Builtin still reaches. Register panics if two plugins' formats claim one extension.
func Register(f Format) {
	for _, note := range formats.add(f, override.Origin()) {
		override.Record(note)
	}
}

// Extensions lists those of every registered format, each once.
func Extensions() []string { return inForce().extensions() }

// registry holds formats by extension. The two kinds stay apart, so the order in which they register does not matter.
type registry struct {
	builtin, plugin map[string]*registration
}

type registration struct {
	Format
	origin string // as override.Origin gives it
	noted  bool   // the user has a note that it takes the place of a built-in
}

func newRegistry() registry {
	return registry{builtin: map[string]*registration{}, plugin: map[string]*registration{}}
}

// add returns a note for each plugin's format that has just come to take the place of a built-in.
func (r registry) add(f Format, origin string) (notes []string) {
	if f.Name == "" || len(f.Extensions) == 0 || f.Read == nil {
		panic("objio: a format needs a name, an extension and a reader")
	}
	added := &registration{Format: f, origin: origin}
	claims := r.plugin
	if origin == "" {
		claims = r.builtin
	}
	for _, extension := range f.Extensions {
		if other := claims[extension]; other != nil {
			panic(fmt.Sprintf("objio: %s and %s both claim %s", added.describe(), other.describe(), extension))
		}
	}
	for _, extension := range f.Extensions {
		claims[extension] = added
		winner := r.plugin[extension]
		if winner != nil && r.builtin[extension] != nil && !winner.noted {
			winner.noted = true
			notes = append(notes, winner.note())
		}
	}
	return notes
}

func (r *registration) describe() string {
	if r.origin == "" {
		return r.Name
	}
	return fmt.Sprintf("%s (%s)", r.Name, r.origin)
}

func (r *registration) note() string {
	what := fmt.Sprintf("format %s (%s)", r.Name, strings.Join(r.Extensions, ", "))
	return override.Note(r.origin, what, "give builtin=True to import_file, open or export for that")
}

func (r registry) extensions() []string {
	all := slices.AppendSeq(slices.Collect(maps.Keys(r.builtin)), maps.Keys(r.plugin))
	slices.Sort(all)
	return slices.Compact(all)
}

// find returns the format that a file's name stands for.
func (r registry) find(path string, builtinOnly bool) (Format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	builtin, plugin := r.builtin[extension], r.plugin[extension]
	switch {
	case plugin != nil && !builtinOnly:
		return plugin.Format, nil
	case builtin != nil:
		return builtin.Format, nil
	case plugin != nil:
		return Format{}, fmt.Errorf("%s: scorp has no built-in format for %s files", path, extension)
	}
	known := strings.Join(r.extensions(), ", ")
	return Format{}, fmt.Errorf("%s: unknown kind of model file; the name must end in %s", path, known)
}
