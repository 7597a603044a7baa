package panels

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/check"
)

// checksPanel lists the print checks over the view, each with what it found and its fix.
func (p *Panels) checksPanel() {
	w := p.bench
	corner := point(p.layout.view.Min).Add(p.pair(10, 10))
	floating("checks", corner, xy(0, 0), 0, func() {
		p.cover()
		findings := w.Findings()
		verdict := "Ready to print"
		colour := good
		if slices.ContainsFunc(findings, func(f *check.Finding) bool { return f != nil && f.Spoiling }) {
			verdict, colour = "Would not print", bad
		} else if slices.Contains(findings, nil) {
			verdict, colour = "Checking…", dimInk
		} else if s := w.Scene(); s.Len() == 0 {
			verdict, colour = "Nothing to print", dimInk
		}
		say(colour, verdict)
		imgui.SameLineV(p.px(310), 0)
		if imgui.SmallButton("Close") {
			w.Checks.Shown = false
		}
		imgui.Separator()
		for i, c := range check.All() {
			imgui.PushIDInt(int32(i))
			p.findingRow(c, findings[i])
			imgui.PopID()
		}
		imgui.Separator()
		c := w.Find("check")
		args := command.Args{command.Value(w.Checks.Wall), command.Value(w.Checks.Overhang)}
		if p.form(c, args) != untouched {
			w.Checks.Wall, w.Checks.Overhang = command.As[*float64](args[0]), command.As[*float64](args[1])
		}
	})
}

func (p *Panels) findingRow(c *check.Check, found *check.Finding) {
	r := row{text: strings.Replace(command.Title(c.Name), "Nonm", "Non-m", 1), note: "pending"}
	faulty := found != nil && found.Count() > 0
	if found != nil {
		r.note = found.Summary()
	}
	if faulty {
		r.noteColour = warning
		if found.Spoiling {
			r.noteColour = bad
		}
	}
	r.reserved = p.px(96)
	if r.draw() && faulty {
		p.do(func() { p.bench.ShowFinding(found) })
	}
	p.explain(c.Doc)
	if !faulty {
		return
	}
	p.explain("Click: select and frame them\t" + c.Doc)
	imgui.SameLineV(p.px(273), 0)
	if imgui.SmallButton("Cause") {
		p.do(func() { p.bench.Named("go_to_cause", starlark.String(c.Name)) })
	}
	p.explain("Go to the step that brought this about.")
	if p.bench.Find(c.Fix) != nil {
		imgui.SameLineV(p.px(326), 0)
		if imgui.SmallButton("Fix") {
			p.do(func() { p.bench.Fix(found) })
		}
		p.explain(command.Title(c.Fix) + ": " + p.bench.Find(c.Fix).Doc)
	}
}
