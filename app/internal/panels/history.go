package panels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document"
)

const mostBranches = 20

// historyPanel lists the steps, with the change in volume of each.
type historyPanel struct {
	history  document.History
	registry *command.Registry
	line     []*document.Step
	current  int               // in line
	branches []document.Branch // the latest few
	titles   map[*document.Step]string
	// scrollTicks is for how long to keep the current step in view, since a new row has no place until it is drawn.
	scrollTicks int
}

func (h *historyPanel) load(history document.History) {
	h.history = history
	h.line = history.Line()
	h.current = history.Current().Number - h.line[0].Number
	h.branches = history.Branches()
	h.branches = h.branches[:min(len(h.branches), mostBranches)]
	h.titles = map[*document.Step]string{}
	h.scrollTicks = 2
}

// title remembers, since a title takes a pass over the step's selection.
func (h *historyPanel) title(step *document.Step) string {
	title, known := h.titles[step]
	if !known {
		title = workbench.StepTitle(h.registry, step)
		h.titles[step] = title
	}
	return title
}

// draw leaves out a change in volume that is only rounding, beside volume.
func (h *historyPanel) draw(u *ui, adjust *adjustPanel, volume float64) {
	if history := u.bench.Session().History; history != h.history {
		h.load(history)
	}
	if registry := u.bench.Config.Registry; registry != h.registry {
		h.registry = registry
		clear(h.titles)
	}
	if h.scrollTicks > 0 {
		scrollTo(h.current)
		h.scrollTicks--
	}
	leastChange := 1e-12 * max(1, math.Abs(volume))
	rows(len(h.line), func(i int) { h.drawStep(u, adjust, i, leastChange) })
	stop := u.bench.Session().Interruption()
	if stop != nil && h.line[len(h.line)-1] != stop.Rest[len(stop.Rest)-1] {
		h.drawWaiting(u, stop)
	}
	for n, branch := range h.branches {
		if stop == nil || branch.First != stop.Rest[0] {
			h.drawBranch(u, n, branch)
		}
	}
	imgui.Dummy(xy(0, 0)) // or the list would not scroll to the foot of its last row
}

// drawWaiting lists the steps that an interruption has left. One that has failed is red.
func (h *historyPanel) drawWaiting(u *ui, stop *command.Interruption) {
	imgui.PushIDStr("waiting")
	defer imgui.PopID()
	rows(len(stop.Rest), func(i int) {
		r := row{text: h.title(stop.Rest[i]), note: "waiting", colour: dimInk, indent: u.px(4), reserved: u.px(4)}
		if i == 0 && stop.Cause != "" {
			r.colour = bad
			r.note = "failed"
			r.noteColour = bad
		}
		r.draw()
		u.controls.name(r.note, strconv.Itoa(stop.Rest[i].Number))
	})
}

func (h *historyPanel) stepRow(u *ui, i int, leastChange float64) row {
	step := h.line[i]
	r := row{text: "Start", note: "change in volume", selected: i == h.current, indent: u.px(4), reserved: u.px(4)}
	if i > 0 {
		r.text = fmt.Sprintf("%d  %s", step.Number, h.title(step))
		r.note = ""
		r.reserved += imgui.TextLineHeight() // for the pencil
	}
	if math.Abs(step.VolumeChange) > leastChange {
		r.note = signed(step.VolumeChange)
		r.noteColour = ink
	}
	if step.Doubt != "" {
		r.colour = warning
	}
	if step.Off {
		r.note = "off"
	}
	if i > h.current || step.Scene == nil || step.Off {
		r.colour = dimInk
		r.noteColour = dimInk
	}
	return r
}

func (h *historyPanel) drawStep(u *ui, adjust *adjustPanel, i int, leastChange float64) {
	step := h.line[i]
	name := strconv.Itoa(step.Number)
	pencilAt := imgui.CursorPosX() + roomLeft() - imgui.TextLineHeight()
	if h.stepRow(u, i, leastChange).draw() && i != h.current {
		u.runBuiltin("go_to_step", starlark.MakeInt(step.Number))
	}
	u.controls.name(name)
	u.explain("Click: go to this step\tRight click: change it, and more\t" + cmp.Or(step.Doubt, step.Report))
	if i == 0 || i > h.current || step.Parent.Scene == nil { // it cannot be amended
		return
	}
	c := h.registry.FindInvoked(step.Invocation)
	adjustable := isAdjustable(c, step)
	drawStepMenu(u, adjust, step, c)
	if !adjustable || c.Traits.Has(command.Selects) {
		return
	}
	clicked, pen := u.icon(name, "change", pencilAt, "Click: change this step's values")
	pen.pencil(adjust.chosen == step.Number)
	if clicked {
		adjust.toggleStep(step)
	}
}

func drawStepMenu(u *ui, adjust *adjustPanel, step *document.Step, c *command.Command) {
	if !imgui.BeginPopupContextItem() {
		return
	}
	defer imgui.EndPopup()
	m := menu{u}
	if m.action("change", "Change its values", isAdjustable(c, step)) {
		adjust.toggleStep(step)
	}
	toggle := "switch_off"
	if step.Off {
		toggle = "switch_on"
	}
	if m.action(toggle, command.Title(toggle), true) {
		u.runBuiltin(toggle, starlark.MakeInt(step.Number))
	}
	number := starlark.MakeInt(step.Number)
	readsFile := c != nil && slices.ContainsFunc(c.Params, func(p command.Param) bool { return p.Unit == command.File })
	if readsFile && m.action("amend", "Read its file again", !step.Off) {
		u.runBuiltin("amend", number)
	}
	isLast := step == u.bench.Session().History.Current()
	if m.action("roll_back", "Insert steps after it", !isLast) {
		u.runBuiltin("roll_back", number)
	}
	if m.action("move_up", "Move up", step.Parent.Parent != nil) {
		u.runBuiltin("move_step", number, starlark.MakeInt(step.Number-1))
	}
	if m.action("move_down", "Move down", !isLast) {
		u.runBuiltin("move_step", number, starlark.MakeInt(step.Number+1))
	}
	if m.action("delete_step", "Delete", true) {
		u.runBuiltin("delete_step", number)
	}
	if m.action("make_operation", "Make an operation from here on…", true) {
		u.afterTick(func() { u.open(recipeFrom(u.bench, step.Number)) })
	}
}

func (h *historyPanel) drawBranch(u *ui, n int, branch document.Branch) {
	imgui.PushIDInt(int32(-1 - n)) // apart from those of the steps
	defer imgui.PopID()
	r := row{
		text:     fmt.Sprintf("Branch at %d: %s", branch.First.Number, h.title(branch.First)),
		note:     fmt.Sprint("to ", branch.Last.Number),
		colour:   view.Hover,
		indent:   u.px(4),
		reserved: u.px(4),
	}
	if r.draw() {
		u.runBuiltin("switch_branch", starlark.MakeInt(n))
	}
	u.controls.name("branch", strconv.Itoa(n))
	u.explain("Click: go back to these steps, which were undone")
}

// signed gives four digits, or all of those before the point.
func signed(x float64) string {
	if size := math.Abs(x); size >= 1000 && size < 1e9 {
		return fmt.Sprintf("%+.0f", x)
	}
	return fmt.Sprintf("%+.4g", x)
}
