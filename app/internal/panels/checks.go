package panels

import (
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/model/check"
	"github.com/scorp/scorp/scene"
)

// checksPanel lists the print checks, each with what it found and its fix.
type checksPanel struct{}

func (p checksPanel) draw(u *ui) {
	checks := &u.bench.Checks
	findings := checks.Findings()
	colour, words := verdict(findings, u.bench.Scene())
	icon := "circle-alert"
	if colour == good {
		icon = "circle-check"
	}
	showIcon(icon, colour)
	showText(colour, words)
	u.controls.name("verdict", words)
	imgui.UnindentV(u.px(7))
	var listed []int
	for i := range findings {
		if checks.IsListed(i) {
			listed = append(listed, i)
		}
	}
	rows(len(listed), func(i int) { p.drawFinding(u, checks.List()[listed[i]], findings[listed[i]]) })
	imgui.IndentV(u.px(7))
	imgui.Spacing()
	params := u.bench.Builtin("check").Params
	for i, limit := range []**float64{&checks.Wall, &checks.Overhang} {
		imgui.PushIDStr(params[i].Name)
		value := command.Value(*limit)
		caption(command.Title(params[i].Name), u.px(propertyLabel))
		if u.fields.optional(&params[i], &value, roomLeft()) != untouched {
			*limit = command.As[*float64](value)
		}
		imgui.PopID()
	}
}

func verdict(findings []*check.Finding, s *scene.Scene) (color.NRGBA, string) {
	var spoiling []*check.Finding
	for _, f := range findings {
		if f != nil && f.Count() > 0 && f.Verdict != "" {
			return bad, f.Verdict
		}
		if f != nil && f.Spoiling {
			spoiling = append(spoiling, f)
		}
	}
	switch {
	case len(spoiling) == 1 && spoiling[0].Caveat != "":
		return warning, spoiling[0].Caveat
	case len(spoiling) > 0:
		return bad, "Would not print"
	case slices.Contains(findings, nil):
		return dimInk, "Checking…"
	case !slices.ContainsFunc(s.Handles(), s.Visible):
		return dimInk, "Nothing to print"
	}
	return good, "Ready to print"
}

// drawFinding takes nil for a check that is pending.
func (p checksPanel) drawFinding(u *ui, c *check.Check, found *check.Finding) {
	r := row{text: c.Title(), note: "pending"}
	if found != nil {
		r.note = found.Summary()
	}
	faulty := found != nil && found.Count() > 0
	if faulty {
		r.reserved = 2 * rowHeight()
		r.noteColour = warning
		if c.Paint.A > 0 { // which says what the colour on the model means
			r.icon = "paint-bucket"
			r.colour = tool.Faded(c.Paint, 255)
		}
		if found.Spoiling || found.Verdict != "" {
			r.noteColour = bad
		}
	}
	if found != nil && found.Failure != nil {
		r.noteColour = bad
	}
	clicked := r.draw()
	u.controls.name(c.Name)
	if found != nil && found.Failure != nil {
		u.explain(found.Failure.Error())
		return
	}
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
	if u.rowButton(found.Name, "cause", "history", 1, dimInk, "Go to the step that brought this about.") {
		u.runBuiltin("go_to_cause", starlark.String(found.Name))
	}
	fix := u.bench.Checks.FixFor(found.Check)
	if fix != nil && u.rowButton(found.Name, "fix", "wrench", 0, linkInk, "Fix it. "+fix.Doc) {
		u.afterTick(func() { u.bench.Checks.Fix(found) })
	}
}
