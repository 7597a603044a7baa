package panels

import (
	"cmp"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/app/internal/search"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
)

// palette finds a command by a few letters, and takes its arguments.
type palette struct {
	text     string
	searched *string // nil until the first search
	matches  []search.Match
	chosen   int
	failure  string
}

func (p *palette) setFailure(why string) { p.failure = why }

// paletteKeys is what was pressed in the search box in one tick.
type paletteKeys struct {
	enter, tab bool
	moved      int // down the list
}

func (*palette) name() string { return "palette" }

// trap has Ctrl+K bind a key to the chosen command.
func (p *palette) trap(u *ui, chord input.Chord) bool {
	if chord != (input.Chord{Mods: input.Ctrl, Key: "k"}) || len(p.matches) == 0 {
		return false
	}
	u.open(newBinder(u.bench, p.matches[p.chosen]))
	return true
}

func (p *palette) draw(u *ui) (done bool) {
	room := u.dialogWidth(600)
	keys := p.drawSearchBox(u, room)
	textChanged := p.searched == nil || *p.searched != p.text
	if textChanged {
		p.searched = new(p.text)
		p.matches = search.Commands(u.bench.Config.Registry, u.bench.Scene(), p.text)
		p.chosen = 0
		p.failure = ""
	}
	p.chosen = max(0, min(p.chosen+keys.moved, len(p.matches)-1))
	clicked := false
	scrolling("matches", xy(room, u.listHeight(12)), func() {
		if keys.moved != 0 || textChanged {
			scrollTo(p.chosen)
		}
		clicked = p.drawMatches(u)
	})
	imgui.Separator()
	if len(p.matches) == 0 {
		showText(dimInk, "No command matches.")
		return false
	}
	m := p.matches[p.chosen]
	if p.failure != "" {
		showWrapped(bad, p.failure, room)
		u.controls.name("failure")
	}
	drawCommandHelp(u, m.Command, room)
	switch {
	case keys.tab && hasForm(m.Command):
		u.afterTick(func() { u.bench.Dialogs.Ask(m.Command) })
	case keys.enter || clicked:
		u.afterTick(func() { p.run(u, m) })
	default:
		return false
	}
	return true
}

func (p *palette) drawSearchBox(u *ui, room float32) (keys paletteKeys) {
	const (
		hint  = "Type a command, then any values, as in: extrude 1/4in"
		flags = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsCallbackHistory |
			imgui.InputTextFlagsCallbackCompletion
	)
	if !imgui.IsAnyItemActive() {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(room)
	entered := imgui.InputTextWithHint("##search", hint, &p.text, flags, func(data imgui.InputTextCallbackData) int {
		switch {
		case data.EventFlag() == imgui.InputTextFlagsCallbackCompletion:
			keys.tab = true
		case data.EventKey() == imgui.KeyUpArrow:
			keys.moved = -1
		case data.EventKey() == imgui.KeyDownArrow:
			keys.moved = 1
		}
		return 0
	})
	keys.enter = entered
	u.controls.name("search")
	return keys
}

func (p *palette) drawMatches(u *ui) (clicked bool) {
	rows(len(p.matches), func(i int) {
		m := p.matches[i]
		r := row{
			icon:     cmp.Or(iconOf(m.Command, m.Variant), "none"),
			text:     m.Title,
			note:     u.bench.Input.KeyFor(m.Command, m.Variant),
			selected: i == p.chosen,
		}
		if m.Command.Needs.Check(u.bench.Scene()) != nil {
			r.colour = dimInk
		}
		if r.draw() {
			p.chosen = i
			clicked = true
		}
		u.nameCommand(m.Command, m.Variant)
	})
	return clicked
}

func drawCommandHelp(u *ui, c *command.Command, room float32) {
	showWrapped(ink, c.Doc, room)
	showWrapped(dimInk, c.Signature(), room)
	u.explanation = "Enter: run\tUp, Down: choose\tCtrl+K: bind a key to it\tEsc: close"
	if hasForm(c) {
		u.explanation += "\tTab: fill in its values"
	}
}

func (p *palette) run(u *ui, m search.Match) {
	w := u.bench
	positional, named, err := m.Arguments(quantity.ReaderOf(w.Session()))
	switch {
	case m.Code != "":
		w.Commands.Enter(m.Code)
	case err != nil:
		w.Fail(&command.Error{Command: m.Command.Name, Cause: err})
		u.reopen(p)(err)
	case len(positional)+len(named) == 0 && asksForMore(w, m.Command):
		w.Commands.Choose(m.Command, "")
	case len(positional)+len(named) == 0 || m.Variant != "":
		w.Commands.Run(m.Command, positional, named...)
	default:
		u.try(p, m.Command, positional, named)
	}
}

func asksForMore(w *workbench.Workbench, c *command.Command) bool {
	return workbench.NeedsArguments(c) || tool.Aimable(c) || tool.Sketchable(c) || !workbench.IsReadyFor(c, w.Scene())
}
