package panels

import (
	"fmt"
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
)

// historyList is the steps, with the change in volume of each.
type historyList struct {
	of       document.History
	line     []*document.Step
	branches []document.Branch // the latest few
	scrolls  int               // ticks for which to keep the current step in view, since a new row has no place until it is drawn
}

func (p *Panels) historyPanel() {
	l := &p.history
	history := p.bench.Session().History
	if history != l.of {
		l.of = history
		l.line = history.Line()
		l.scrolls = 2
		l.branches = history.Branches()
		l.branches = l.branches[:min(len(l.branches), 20)]
	}
	current := history.Current().Number - l.line[0].Number
	if l.scrolls > 0 {
		scrollTo(current)
		l.scrolls--
	}
	rows(len(l.line), func(i int) {
		step := l.line[i]
		r := row{text: "Start", note: "change in volume", selected: i == current, indent: p.px(4), reserved: p.px(4)}
		if i > 0 {
			r.text = fmt.Sprintf("%d  %s", step.Number, stepTitle(step))
			r.note = ""
		}
		if change := step.VolumeChange; math.Abs(change) > 1e-12*max(1, math.Abs(p.properties.totals.Volume)) {
			r.note = signed(change)
			r.noteColour = ink
		}
		if step.Off {
			r.note = "off"
		}
		if i > current || step.Scene == nil || step.Off {
			r.colour, r.noteColour = dimInk, dimInk
		}
		amendable := i > 0 && i <= current && step.Parent.Scene != nil
		right := imgui.CursorPosX() + imgui.ContentRegionAvail().X
		r.reserved += imgui.TextLineHeight() * float32(min(i, 1))
		if r.draw() && i != current {
			p.do(func() { p.bench.Named("go_to_step", starlark.MakeInt(step.Number)) })
		}
		p.explain("Click: go to this step\tRight click: change it, and more\t" + step.Report)
		if !amendable {
			return
		}
		p.stepMenu(step)
		if c := p.bench.Find(step.Invocation.Op); adjustable(c, step) && !c.Traits.Has(command.Selects) && p.icon("change", right-imgui.TextLineHeight(), "Click: change this step's values", func(list *imgui.DrawList, at pen) { drawPencil(list, at, p.adjust.chosen == step.Number) }) {
			p.adjust.choose(step)
		}
	})
	for n, b := range l.branches {
		imgui.PushIDInt(int32(-1 - n))
		r := row{text: fmt.Sprintf("Branch at %d: %s", b.First.Number, stepTitle(b.First)), note: fmt.Sprint("to ", b.Last.Number), colour: view.Hover, indent: p.px(4), reserved: p.px(4)}
		if r.draw() {
			p.do(func() { p.bench.Named("switch_branch", starlark.MakeInt(n)) })
		}
		p.explain("Click: go back to these steps, which were undone")
		imgui.PopID()
	}
	imgui.Dummy(xy(0, 0)) // or the list would not scroll to the foot of its last row
}

// signed gives four digits, or all of those before the point.
func signed(x float64) string {
	if size := math.Abs(x); size >= 1000 && size < 1e9 {
		return fmt.Sprintf("%+.0f", x)
	}
	return fmt.Sprintf("%+.4g", x)
}

func (p *Panels) stepMenu(step *document.Step) {
	if !imgui.BeginPopupContextItem() {
		return
	}
	if imgui.MenuItemBoolV("Change its values", "", false, adjustable(p.bench.Find(step.Invocation.Op), step)) {
		p.adjust.choose(step)
	}
	if name := map[bool]string{false: "switch_off", true: "switch_on"}[step.Off]; imgui.MenuItemBool(command.Title(name)) {
		p.do(func() { p.bench.Named(name, starlark.MakeInt(step.Number)) })
	}
	if imgui.MenuItemBool("Make an operation from here on…") {
		p.do(func() { p.open(recipeFrom(p.bench, step.Number)) })
	}
	imgui.EndPopup()
}

// stepTitle is the report of a step that only selects, since that says more than its name.
func stepTitle(step *document.Step) string {
	if what, ok := strings.CutPrefix(step.Report, "selected "); ok {
		return "Select " + what
	}
	return command.Title(step.Invocation.Op)
}
