package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
)

// Modes names the key tables.
var Modes = []string{"model", "fly", "play"}

// Binding ties a chord to some Starlark.
type Binding struct {
	Chord  Chord
	Text   string // as the config has it
	Script *script.Script
	Held   bool // lasts while the key is down
}

// Bind compiles a binding.
func Bind(r *command.Registry, chord Chord, source script.Source) (*Binding, error) {
	b := &Binding{Chord: chord, Text: strings.TrimSpace(source.Text)}
	source.Text, b.Held = strings.CutPrefix(b.Text, "+")
	var err error
	if b.Script, err = script.CompileBinding(r, source); err != nil {
		return nil, err
	}
	c, able := b.Script.Command, func(c *command.Command) bool { return true }
	var problem string
	switch {
	case chord.Travels():
		b.Held = false
		able = func(c *command.Command) bool { return c.Dragged }
		problem = "a drag can only run"
	case b.Held && chord.OnPointer():
		err = errors.New("only a key can be held")
	case b.Held:
		able = func(c *command.Command) bool { return c.Held }
		problem = "a leading + needs one of"
	}
	if problem != "" && (b.Script.Args == nil || !able(c)) {
		var names []string
		for _, c := range r.All() {
			if able(c) {
				names = append(names, c.Name)
			}
		}
		err = fmt.Errorf("%s %s", problem, strings.Join(names, ", "))
	}
	if err == nil && b.Script.Args != nil && len(c.Params) > 0 && c.Params[0].Unit == "command" {
		if name := command.As[string](b.Script.Args[0]); r.Find(name) == nil {
			err = &script.UnknownName{Name: name, Hint: r.Hint(name)}
		}
	}
	if err != nil {
		return nil, &script.Error{File: source.File, Line: source.Line, Cause: err}
	}
	return b, nil
}

// Table is the bindings of one mode, in the order that they were declared.
type Table []*Binding

// Find returns the binding of a chord, or nil.
func (t Table) Find(chord Chord) *Binding {
	if at := slices.IndexFunc(t, func(b *Binding) bool { return b.Chord == chord }); at >= 0 {
		return t[at]
	}
	return nil
}

// With binds a chord to b, or to nothing if b is nil.
func (t Table) With(chord Chord, b *Binding) Table {
	t = slices.DeleteFunc(slices.Clone(t), func(old *Binding) bool { return old.Chord == chord })
	if b != nil {
		t = append(t, b)
	}
	return t
}

// Calling returns the bindings that are one call of a command.
func (t Table) Calling(c *command.Command) Table {
	return slices.DeleteFunc(slices.Clone(t), func(b *Binding) bool { return b.Script.Command != c })
}
