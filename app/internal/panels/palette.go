package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/search"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
)

// palette finds a command by a few letters, and takes its arguments.
type palette struct {
	text     string
	searched *string
	matches  []search.Match
	at       int
}

func (d *palette) draw(p *Panels) bool {
	room := p.dialogWidth(600)
	moved := 0
	asksForm := false
	if !imgui.IsAnyItemActive() {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(room)
	const flags = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsCallbackHistory | imgui.InputTextFlagsCallbackCompletion
	run := imgui.InputTextWithHint("##search", "Type a command, then any values, as in: extrude 1/4in", &d.text, flags, func(data imgui.InputTextCallbackData) int {
		if data.EventFlag() == imgui.InputTextFlagsCallbackHistory {
			moved = map[imgui.Key]int{imgui.KeyUpArrow: -1, imgui.KeyDownArrow: 1}[data.EventKey()]
		}
		asksForm = asksForm || data.EventFlag() == imgui.InputTextFlagsCallbackCompletion
		return 0
	})
	fresh := d.searched == nil || *d.searched != d.text
	if fresh {
		d.searched = new(d.text)
		d.matches = search.Commands(p.bench.Config.Registry, p.bench.Scene(), d.text)
		d.at = 0
	}
	d.at = max(0, min(d.at+moved, len(d.matches)-1))
	if imgui.BeginChildStrV("matches", xy(room, p.listHeight(12)), 0, 0) {
		if moved != 0 || fresh {
			scrollTo(d.at)
		}
		run = d.list(p) || run
	}
	imgui.EndChild()
	imgui.Separator()
	if len(d.matches) == 0 {
		say(dimInk, "No command matches.")
		return false
	}
	m := d.matches[d.at]
	if problem := m.Command.Needs.Check(p.bench.Scene()); problem != nil {
		sayWrapped(warning, command.Sentence(problem.Error())+".", room)
	}
	sayWrapped(ink, m.Command.Doc, room)
	sayWrapped(dimInk, m.Command.Signature(), room)
	p.explanation = "Enter: run\tUp, Down: choose\tCtrl+K: bind a key to it\tEsc: close"
	if formFor(m.Command) {
		p.explanation += "\tTab: fill in its values"
	}
	asksForm = asksForm && formFor(m.Command)
	if asksForm {
		p.do(func() { p.Ask(m.Command) })
	} else if run {
		p.do(func() { runMatch(p.bench, m) })
	}
	return run || asksForm
}

func (d *palette) list(p *Panels) (clicked bool) {
	rows(len(d.matches), func(i int) {
		m := d.matches[i]
		r := row{text: m.Title, note: p.bench.KeyFor(m.Command, m.Variant), selected: i == d.at, indent: p.px(4), reserved: p.px(4)}
		if m.Command.Needs.Check(p.bench.Scene()) != nil {
			r.colour = dimInk
		}
		if r.draw() {
			d.at, clicked = i, true
		}
	})
	return clicked
}

func runMatch(w *workbench.Workbench, m search.Match) {
	positional, named, err := m.Arguments(w.Scene().Unit())
	switch {
	case m.Code != "":
		w.Enter(m.Code)
	case err != nil:
		w.Fail(&command.Error{Command: m.Command.Name, Cause: err})
	case len(positional)+len(named) == 0 && workbench.Lacks(m.Command):
		w.Choose(m.Command, "")
	default:
		w.Call(m.Command, positional, named...)
	}
}
