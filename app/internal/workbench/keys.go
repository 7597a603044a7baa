package workbench

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
)

// Keys is the key table in force.
func (in *Input) Keys() input.Table { return in.w.Config.Keys[in.w.Modes.KeyTable()] }

// commandOf is nil unless a chord is bound to one call of a command.
func (in *Input) commandOf(chord input.Chord) *command.Command {
	if b := in.Keys().Find(chord); b != nil {
		return b.Script.Command
	}
	return nil
}

// KeyFor names the key that runs a command as it is, and the one that drags it or asks for its arguments.
func (in *Input) KeyFor(c *command.Command, variant string) string {
	var direct, indirect string
	for _, b := range slices.Backward(in.Keys()) { // so that the first to be declared wins
		switch {
		case b.Chord.OnPointer():
		case runsAsItIs(b, c, variant):
			direct = b.Chord.Label()
		case NamedBy(b, in.w.Config.Registry) == c:
			indirect = b.Chord.Label()
		}
	}
	if DragsFromMenu(c) && direct != "" && indirect != "" {
		return direct + ", " + indirect
	}
	return cmp.Or(direct, indirect)
}

// runsAsItIs reports whether a binding runs a variant of a command, or with none the command with its defaults.
func runsAsItIs(b *input.Binding, c *command.Command, variant string) bool {
	if b.Script.Command != c || firstText(b) != variant {
		return false
	}
	if variant != "" || b.Script.Args == nil || b.Held {
		return true
	}
	return starlark.Tuple(b.Script.Args).String() == starlark.Tuple(c.Defaults()).String()
}

// firstText is a binding's first argument, if that is constant text.
func firstText(b *input.Binding) string {
	if len(b.Script.Args) == 0 {
		return ""
	}
	return command.As[string](b.Script.Args[0])
}

// NamedBy returns the command that a binding such as drag("move") names in its argument, or nil.
func NamedBy(b *input.Binding, r *command.Registry) *command.Command {
	if len(b.Script.Args) == 0 || b.Script.Command.Params[0].Unit != command.CommandName {
		return nil
	}
	return r.Find(firstText(b))
}

// keysOf names the keys of some built-in commands.
func (in *Input) keysOf(names ...string) string {
	var labels []string
	for _, name := range names {
		labels = append(labels, in.KeyFor(in.w.Builtin(name), ""))
	}
	return strings.Join(labels, " ")
}

var shortGestures = strings.NewReplacer("Left click", "Click", "Left drag", "Drag", "Wheel up", "Wheel", "+Left ", "+")

// gestureFor names the first use of the mouse that runs a built-in command, if there is one.
func (in *Input) gestureFor(name string) string {
	for _, b := range in.Keys().Calling(in.w.Builtin(name)) {
		if b.Chord.OnPointer() {
			return shortGestures.Replace(b.Chord.Label())
		}
	}
	return ""
}
