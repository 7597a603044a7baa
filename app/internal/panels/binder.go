package panels

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/app/internal/search"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
)

// binder waits for the key to bind some code to.
type binder struct {
	title, code string
	chord       *input.Chord
}

// newBinder has a key do what the palette would.
func newBinder(w *workbench.Workbench, m search.Match) *binder {
	return &binder{title: m.Title, code: bindingCode(w, m)}
}

func bindingCode(w *workbench.Workbench, m search.Match) string {
	if m.Code != "" {
		return m.Code
	}
	c := m.Command
	registry := w.Config.Registry
	positional, named, _ := m.Arguments(quantity.ReaderOf(w.Session()))
	args, err := w.Commands.Bind(c, positional, named)
	noneTyped := len(positional)+len(named) == 0
	hasMenuValues := slices.ContainsFunc(c.Params, func(p command.Param) bool { return p.Initial != "" })
	switch {
	case err != nil || noneTyped && hasMenuValues: // its arguments are not known until the key is pressed
		return fmt.Sprintf("%s(%q)", registry.ScriptName(w.Builtin("choose")), registry.ScriptName(c))
	case c.Held:
		return "+" + registry.ScriptName(c)
	case len(c.Brief(args).Args) == 0:
		return registry.ScriptName(c)
	}
	return registry.Statement(c, args)
}

func (*binder) name() string { return "binder" }

// trap takes any key that can be bound, but for those that close the dialog.
func (b *binder) trap(_ *ui, chord input.Chord) bool {
	cancels := chord == input.Chord{Key: "escape"}
	confirms := b.chord != nil && chord == input.Chord{Key: "enter"}
	if _, err := input.ParseChord(chord.String()); err != nil || chord.Key == "" || cancels || confirms {
		return false
	}
	b.chord = &chord
	return true
}

func (b *binder) draw(u *ui) (done bool) {
	room := u.dialogWidth(360)
	showWrapped(ink, "Press the key for "+b.title+".", room)
	showWrapped(dimInk, b.code, room)
	u.explanation = "Esc: close"
	if b.chord == nil {
		return false
	}
	showText(linkInk, b.chord.Label())
	if old := u.bench.Input.Keys().Find(*b.chord); old != nil {
		showWrapped(warning, "It now runs "+fitted(old.Text, room)+".", room)
	}
	confirmed := u.defaultButton("Bind (Enter)")
	if confirmed {
		table := u.bench.Modes.KeyTable()
		u.runBuiltin("bind_key", starlark.String(b.chord.String()), starlark.String(b.code), starlark.String(table))
	}
	return u.cancelButton("Cancel") || confirmed
}
