package objio

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/base/override"
	"github.com/scorp/scorp/scene"
)

// signed is a format that names the object that it reads, and fills the file that it writes, with its own name.
func signed(name string, extensions ...string) Format {
	return Format{
		Name:       name,
		Extensions: extensions,
		Read: func(_ *Source, d *scene.Draft) error {
			d.Add(scene.Object{Name: name})
			return nil
		},
		Write: func(target *Target, _ *scene.Scene) error {
			_, err := io.WriteString(target, name)
			return err
		},
	}
}

// only leaves some formats registered, and no others, until the test ends.
func only(t *testing.T, builtins ...Format) {
	before := formats
	t.Cleanup(func() { formats = before })
	formats = newRegistry()
	for _, f := range builtins {
		Register(f)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type claim struct {
	format Format
	origin string
}

func TestAPluginsFormatWinsInAnyOrderWithOneNote(t *testing.T) {
	a := claim{format: signed("A", ".a", ".aa")}
	b := claim{format: signed("B", ".b")}
	mine := claim{signed("Mine", ".a", ".b", ".c"), "mine.go:7"}
	const note = "mine.go:7: your format Mine (.a, .b, .c) takes the place of the built-in one; " +
		"give builtin=True to import_file, open or export for that"
	for name, order := range map[string][]claim{"first": {mine, a, b}, "between": {a, mine, b}, "last": {a, b, mine}} {
		t.Run(name, func(t *testing.T) {
			only(t)
			var notes []string
			for _, c := range order {
				notes = append(notes, formats.add(c.format, c.origin)...)
			}
			if !slices.Equal(notes, []string{note}) {
				t.Errorf("the notes are %q", notes)
			}
			if got := Extensions(); !slices.Equal(got, []string{".a", ".aa", ".b", ".c"}) {
				t.Errorf("the extensions are %q", got)
			}
			expectFormat(t, "x.a", Options{}, "Mine")
			expectFormat(t, "x.B", Options{}, "Mine")
			expectFormat(t, "x.c", Options{}, "Mine")
			expectFormat(t, "x.aa", Options{}, "A")
			expectFormat(t, "x.a", Options{Builtin: true}, "A")
			expectFormat(t, "x.B", Options{Builtin: true}, "B")
		})
	}
}

func expectFormat(t *testing.T, name string, options Options, want string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, Write(path, new(scene.Scene), options))
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("%s is written by %s, want %s", name, got, want)
	}
	s, err := Load(path, options)
	must(t, err)
	if got := s.Object(1).Name; got != want {
		t.Errorf("%s is read by %s, want %s", name, got, want)
	}
}

func TestAPluginsOwnExtensionHasNoNoteAndNoBuiltin(t *testing.T) {
	only(t, signed("A", ".a"))
	if notes := formats.add(signed("Mine", ".c"), "mine.go:7"); notes != nil {
		t.Errorf("the notes are %q", notes)
	}
	_, err := Load("x.c", Options{Builtin: true})
	if fmt.Sprint(err) != "x.c: scorp has no built-in format for .c files" {
		t.Errorf("got %v", err)
	}
}

func TestRegisterTellsAPluginByItsCaller(t *testing.T) {
	only(t, signed("A", ".a"))
	had := len(override.Recorded())
	// Through reflect, the caller is outside this module, as a plugin is.
	reflect.ValueOf(Register).Call([]reflect.Value{reflect.ValueOf(signed("Mine", ".a"))})
	if notes := override.Recorded()[had:]; len(notes) != 1 || !strings.Contains(notes[0], "your format Mine") {
		t.Errorf("the notes are %q", notes)
	}
	expectFormat(t, "x.a", Options{}, "Mine")
}

func TestRegistrationsThatPanic(t *testing.T) {
	builtin := claim{format: signed("A", ".a")}
	one := claim{signed("One", ".a"), "one.go:1"}
	two := claim{signed("Two", ".a"), "two.go:2"}
	const clash = "objio: Two (two.go:2) and One (one.go:1) both claim .a"
	const lacking = "objio: a format needs a name, an extension and a reader"
	for _, c := range []struct {
		name   string
		claims []claim
		want   string
	}{
		{"two plugins", []claim{one, two}, clash},
		{"two plugins over a built-in", []claim{one, builtin, two}, clash},
		{"two built-ins", []claim{builtin, one, {format: signed("B", ".a")}}, "objio: B and A both claim .a"},
		{"no name", []claim{{format: signed("", ".a")}}, lacking},
		{"no extension", []claim{{format: signed("A")}}, lacking},
		{"no reader", []claim{{format: Format{Name: "A", Extensions: []string{".a"}}}}, lacking},
	} {
		t.Run(c.name, func(t *testing.T) {
			defer func() {
				if got := recover(); got != c.want {
					t.Errorf("it panics with %v, want %s", got, c.want)
				}
			}()
			r := newRegistry()
			for _, each := range c.claims {
				r.add(each.format, each.origin)
			}
		})
	}
}
