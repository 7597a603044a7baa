package panels

import (
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

// historyList is the steps, with the change in volume of each.
type historyList struct {
	of      document.History
	line    []*document.Step
	scrolls int // ticks for which to keep the current step in view, since a new row has no place until it is drawn
}

func (p *Panels) historyPanel() {
	l, history := &p.history, p.bench.Session().History
	if history != l.of {
		l.of, l.line, l.scrolls = history, history.Line(), 2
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
			r.text, r.note = fmt.Sprintf("%d  %s", step.Number, stepTitle(step)), ""
		}
		if change := step.VolumeChange; math.Abs(change) > 1e-12*max(1, math.Abs(p.properties.totals.Volume)) {
			r.note, r.noteColour = fmt.Sprintf("%+.4g", change), ink
		}
		if i > current || step.Scene == nil {
			r.colour, r.noteColour = dimInk, dimInk
		}
		if r.draw() && i != current {
			p.do(func() { p.bench.Named("go_to_step", starlark.MakeInt(step.Number)) })
		}
		if p.explain("Click: go to this step\t" + step.Report); r.note != "" && i > 0 {
			p.explain("Click: go to this step\tIt changed the volume by " + r.note + "\t" + step.Report)
		}
	})
}

// stepTitle is the report of a step that only selects, since that says more than its name.
func stepTitle(step *document.Step) string {
	if what, ok := strings.CutPrefix(step.Report, "selected "); ok {
		return "Select " + what
	}
	return command.Title(step.Call.Op)
}
