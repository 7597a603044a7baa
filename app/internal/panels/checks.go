package panels

import (
	"image/color"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/scene"
)

// Where the buttons of the checks panel start, and the width that it takes from the view, in points.
const (
	checksCauseColumn = 273
	checksCloseColumn = 310
	checksFixColumn   = 326
	checksWidth       = 390
)

// checksPanel lists the print checks over the view, each with what it found and its fix.
type checksPanel struct{}

func (p checksPanel) draw(u *ui) {
	checks := &u.bench.Checks
	u.floating("checks", topLeft, func() {
		findings := checks.Findings()
		showText(verdict(findings, u.bench.Scene()))
		imgui.SameLineV(u.px(checksCloseColumn), 0)
		if u.smallButton("Close", "close") {
			checks.Shown = false
		}
		imgui.Separator()
		for i, c := range check.All() {
			imgui.PushIDInt(int32(i))
			p.drawFinding(u, c, findings[i])
			imgui.PopID()
		}
		imgui.Separator()
		limits := command.Args{command.Value(checks.Wall), command.Value(checks.Overhang)}
		if u.fields.form(u.bench.Builtin("check"), limits) != untouched {
			checks.Wall = command.As[*float64](limits[0])
			checks.Overhang = command.As[*float64](limits[1])
		}
	})
}

func verdict(findings []*check.Finding, s *scene.Scene) (color.NRGBA, string) {
	switch {
	case slices.ContainsFunc(findings, func(f *check.Finding) bool { return f != nil && f.Spoiling }):
		return bad, "Would not print"
	case slices.Contains(findings, nil):
		return dimInk, "Checking…"
	case s.Len() == 0:
		return dimInk, "Nothing to print"
	}
	return good, "Ready to print"
}

// hyphens puts back what a name cannot hold.
var hyphens = strings.NewReplacer("Nonm", "Non-m")

// drawFinding takes nil for a check that is pending.
func (p checksPanel) drawFinding(u *ui, c *check.Check, found *check.Finding) {
	r := row{text: hyphens.Replace(command.Title(c.Name)), note: "pending", reserved: u.px(96)}
	if found != nil {
		r.note = found.Summary()
	}
	faulty := found != nil && found.Count() > 0
	if faulty {
		r.noteColour = warning
		if found.Spoiling {
			r.noteColour = bad
		}
	}
	clicked := r.draw()
	u.controls.name(c.Name)
	if !faulty {
		u.explain(c.Doc)
		return
	}
	if clicked {
		u.afterTick(func() { u.bench.Checks.ShowFinding(found) })
	}
	u.explain("Click: select and frame them\t" + c.Doc)
	p.drawRemedies(u, found)
}

func (checksPanel) drawRemedies(u *ui, found *check.Finding) {
	imgui.SameLineV(u.px(checksCauseColumn), 0)
	if u.smallButton("Cause", found.Name, "cause") {
		u.runBuiltin("go_to_cause", starlark.String(found.Name))
	}
	u.explain("Go to the step that brought this about.")
	fix := u.bench.Checks.FixFor(found.Check)
	if fix == nil {
		return
	}
	imgui.SameLineV(u.px(checksFixColumn), 0)
	if u.smallButton("Fix", found.Name, "fix") {
		u.afterTick(func() { u.bench.Checks.Fix(found) })
	}
	u.explain(command.Title(fix.Name) + ": " + fix.Doc)
}
