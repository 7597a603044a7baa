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
	text := strings.TrimSpace(source.Text)
	code, hasPlus := strings.CutPrefix(text, "+")
	source.Text = code
	compiled, err := script.CompileBinding(r, source)
	if err != nil {
		return nil, err
	}
	b := &Binding{Chord: chord, Text: text, Script: compiled, Held: hasPlus && !chord.Travels()}
	if err := b.check(r); err != nil {
		return nil, &script.Error{File: source.File, Line: source.Line, Cause: err}
	}
	return b, nil
}

// check refuses a binding that could never run.
func (b *Binding) check(r *command.Registry) error {
	c, args := b.Script.Command, b.Script.Args
	isConstantCall := args != nil
	switch {
	case b.Chord.Travels() && !(isConstantCall && isDragged(c)):
		return fmt.Errorf("a drag can only run %s", namesWhere(r, isDragged))
	case b.Held && b.Chord.OnPointer():
		return errors.New("only a key can be held")
	case b.Held && !(isConstantCall && isHeld(c)):
		return fmt.Errorf("a leading + needs one of %s", namesWhere(r, isHeld))
	}
	if isConstantCall && len(c.Params) > 0 && c.Params[0].Unit == command.CommandName {
		if name := command.As[string](args[0]); r.Find(name) == nil {
			return &script.UnknownName{Name: name, Hint: r.Hint(name)}
		}
	}
	return nil
}

func isDragged(c *command.Command) bool { return c.Dragged }
func isHeld(c *command.Command) bool    { return c.Held }

// namesWhere lists some commands as a binding must spell them.
func namesWhere(r *command.Registry, wanted func(*command.Command) bool) string {
	var names []string
	for _, c := range r.All() {
		if wanted(c) {
			names = append(names, r.ScriptName(c))
		}
	}
	return strings.Join(names, ", ")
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
