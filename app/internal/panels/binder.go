package panels

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/search"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

// binder waits for the key to bind some code to.
type binder struct {
	title, code string
	chord       *input.Chord
}

// Traps offers a key to the dialog, and reports whether it takes it as it is.
func (p *Panels) Traps(chord input.Chord) bool {
	if d, searching := p.dialog.(*palette); searching && chord == (input.Chord{Mods: input.Ctrl, Key: "k"}) && len(d.matches) > 0 {
		p.open(binderFor(p.bench, d.matches[d.at]))
		return true
	}
	b, binding := p.dialog.(*binder)
	if _, err := input.ParseChord(chord.String()); !binding || err != nil || chord.Key == "" || chord == (input.Chord{Key: "escape"}) || b.chord != nil && chord == (input.Chord{Key: "enter"}) {
		return false
	}
	b.chord = &chord
	return true
}

// binderFor has a key do what the palette would.
func binderFor(w *workbench.Workbench, m search.Match) *binder {
	b := &binder{title: m.Title, code: m.Code}
	c := m.Command
	positional, named, _ := m.Arguments(w.Scene().Unit())
	args, err := w.Bind(c, positional, named)
	switch plain := len(positional)+len(named) == 0; {
	case m.Code != "":
	case err != nil || plain && slices.ContainsFunc(c.Params, func(p command.Param) bool { return p.Initial != "" }):
		b.code = fmt.Sprintf("choose(%q)", c.Name) // its arguments are not known until then
	case c.Held:
		b.code = "+" + c.Name
	default:
		b.code = strings.TrimSuffix(c.Brief(args).String(), "()")
	}
	return b
}

func (b *binder) draw(p *Panels) bool {
	room := p.dialogWidth(360)
	mode := p.bench.Mode()
	sayWrapped(ink, "Press the key for "+b.title+".", room)
	sayWrapped(dimInk, b.code, room)
	p.explanation = "Esc: close"
	if b.chord == nil {
		return false
	}
	say(view.Accent, b.chord.Label())
	if old := p.bench.Keys().Find(*b.chord); old != nil {
		sayWrapped(warning, "It now runs "+fitted(old.Text, room)+".", room)
	}
	done := toggleButton("Bind (Enter)", true) || pressed(imgui.KeyEnter)
	if done {
		p.do(func() {
			p.bench.Named("bind_key", starlark.String(b.chord.String()), starlark.String(b.code), starlark.String(mode))
		})
	}
	imgui.SameLine()
	return imgui.Button("Cancel") || done
}
