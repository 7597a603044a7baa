package panels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

const mostBranches = 20

// historyPanel lists the steps. One that only selects is folded into the step that used it.
type historyPanel struct {
	adjust          *adjustPanel
	showsSelections bool

	history  document.History
	registry *command.Registry
	entries  []historyEntry
	current  int               // in entries: the last that has been taken, or -1
	branches []document.Branch // the latest few
	titles   map[*document.Step]row

	// scrollTicks is for how long to keep the current step in view, since a new row has no place until it is drawn.
	scrollTicks int
}

// historyEntry is a step, with the selections that led up to it.
type historyEntry struct {
	*document.Step
	count int    // of steps in all
	doubt string // the first among them
}

// foldSelections also leaves out those at the end, which nothing has used yet.
func foldSelections(r *command.Registry, steps []*document.Step) (entries []historyEntry) {
	var next historyEntry
	for _, step := range steps {
		next = historyEntry{Step: step, count: next.count + 1, doubt: cmp.Or(next.doubt, step.Doubt)}
		if c := r.FindInvoked(step.Invocation); c == nil || !c.Traits.Has(command.Selects) || step.Off {
			entries = append(entries, next)
			next = historyEntry{}
		}
	}
	return entries
}

func (h *historyPanel) follow(u *ui) {
	history := u.bench.Session().History
	registry := u.bench.Config.Registry
	if history == h.history && registry == h.registry {
		return
	}
	h.history = history
	h.registry = registry
	steps := history.Line()[1:]
	h.entries = foldSelections(registry, steps)
	if h.showsSelections {
		h.entries = nil
		for _, step := range steps {
			h.entries = append(h.entries, historyEntry{step, 1, step.Doubt})
		}
	}
	now := history.Current().Number
	h.current = sort.Search(len(h.entries), func(i int) bool { return h.entries[i].Number > now }) - 1
	h.branches = history.Branches()
	h.branches = h.branches[:min(len(h.branches), mostBranches)]
	h.titles = map[*document.Step]row{}
	h.scrollTicks = 2
}

// rowOf remembers, since a title takes a pass over the step's selection.
func (h *historyPanel) rowOf(u *ui, step *document.Step) row {
	r, known := h.titles[step]
	if !known {
		r = row{icon: "circle-dot", text: workbench.StepTitle(h.registry, step)}
		c := h.registry.FindInvoked(step.Invocation)
		if c != nil && c.Traits.Has(command.Selects) {
			r.icon = "mouse-pointer-2"
		} else if c != nil {
			r.icon = cmp.Or(iconOf(c, ""), r.icon)
			r.note = workbench.StepValue(h.registry, step, u.bench.Scene().Unit())
		} else {
			r.icon = "puzzle"
			r.note = "not installed"
		}
		h.titles[step] = r
	}
	return r
}

func (h *historyPanel) height(u *ui) float32 {
	h.follow(u)
	lines := max(1, len(h.entries)+len(h.branches))
	if stop := u.bench.Session().Interruption(); stop != nil {
		lines += len(stop.Rest) + 4
	}
	return float32(lines) * rowHeight()
}

func (h *historyPanel) drawButtons(u *ui, place int) {
	if u.titleButton("selections", "mouse-pointer-2", place, h.showsSelections, "List the selections too.") {
		h.showsSelections = !h.showsSelections
		h.registry = nil // so that it is listed again
	}
}

func (h *historyPanel) draw(u *ui) {
	h.follow(u)
	stop := u.bench.Session().Interruption()
	if stop != nil {
		u.controls.within("waiting", func() { drawInterruption(u, stop) })
	}
	scrolling("steps", xy(0, 0), func() { h.drawRows(u, stop) })
}

func (h *historyPanel) drawRows(u *ui, stop *command.Interruption) {
	if h.scrollTicks > 0 {
		scrollTo(max(0, h.current))
		h.scrollTicks--
	}
	if len(h.entries) == 0 && stop == nil {
		row{text: "What you do is listed here.", colour: dimInk}.draw()
	}
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	defer imgui.PopStyleVar()
	rows(len(h.entries), func(i int) { h.drawStep(u, i) })
	if stop != nil && !slices.Contains(h.history.Line(), stop.Rest[len(stop.Rest)-1]) {
		h.drawWaiting(u, stop)
	}
	for n, branch := range h.branches {
		if stop == nil || branch.First != stop.Rest[0] {
			h.drawBranch(u, n, branch)
		}
	}
}

// drawWaiting lists the steps that an interruption has left. One that has failed is red.
func (h *historyPanel) drawWaiting(u *ui, stop *command.Interruption) {
	imgui.PushIDStr("waiting")
	defer imgui.PopID()
	rows(len(stop.Rest), func(i int) {
		r := h.rowOf(u, stop.Rest[i])
		r.note = "waiting"
		r.colour = dimInk
		if i == 0 && stop.Cause != "" {
			r.colour = bad
			r.note = "failed"
			r.noteColour = bad
		}
		r.draw()
		u.controls.name(r.note, strconv.Itoa(stop.Rest[i].Number))
	})
}

func (h *historyPanel) drawStep(u *ui, i int) {
	entry := h.entries[i]
	step := entry.Step
	r := h.rowOf(u, step)
	r.selected = step.ID == h.adjust.chosen || h.adjust.chosen == 0 && i == h.current
	if entry.doubt != "" {
		r.colour = warning
	}
	if step.Off {
		r.note = "off"
	}
	if i > h.current || step.Scene == nil || step.Off {
		r.colour = dimInk
	}
	c := h.registry.FindInvoked(step.Invocation)
	canAmend := i <= h.current && step.Parent.Scene != nil
	switch clicked := r.draw(); {
	case !clicked:
	case i > h.current || doubleClicked():
		u.runBuiltin("go_to_step", starlark.MakeInt(step.Number))
	case canAmend && isAdjustable(c, step):
		h.adjust.toggleStep(step)
	}
	u.controls.name(strconv.Itoa(step.Number))
	u.controls.name("row", r.text+", "+r.note)
	u.explain("Click: change its values\tDouble click: go to it\tRight click: more\t" + describeStep(entry, c))
	if canAmend {
		u.itemMenu(func(m menu) { h.drawStepMenu(m, i, c) })
	}
}

func describeStep(entry historyEntry, c *command.Command) string {
	if c == nil {
		return entry.Invocation.Op + " is not installed, so this step and those before it cannot be amended"
	}
	if entry.doubt != "" {
		return entry.doubt
	}
	const rounding = 1e-12 // of the whole volume
	s := entry.Scene
	if s != nil && math.Abs(entry.VolumeChange) <= rounding*math.Abs(s.Totals(s.Handles()...).Volume) {
		return fmt.Sprint("Step ", entry.Number)
	}
	return fmt.Sprintf("Step %d, volume %s", entry.Number, signed(entry.VolumeChange))
}

func (h *historyPanel) drawStepMenu(m menu, i int, c *command.Command) {
	u := m.ui
	entry := h.entries[i]
	step := entry.Step
	number := starlark.MakeInt(step.Number)
	if m.action("change", "Change its values", isAdjustable(c, step)) {
		h.adjust.toggleStep(step)
	}
	if m.action("go_to_step", "Go back to it", i != h.current) {
		u.runBuiltin("go_to_step", number)
	}
	toggle := "switch_off"
	if step.Off {
		toggle = "switch_on"
	}
	if m.action(toggle, command.Title(toggle), true) {
		u.runBuiltin(toggle, number)
	}
	readsFile := c != nil && slices.ContainsFunc(c.Params, func(p command.Param) bool { return p.Unit == command.File })
	if readsFile && m.action("amend", "Read its file again", !step.Off) {
		u.runBuiltin("amend", number)
	}
	if m.action("roll_back", "Insert steps after it", i != h.current) {
		u.runBuiltin("roll_back", number)
	}
	count := starlark.MakeInt(entry.count)
	if m.action("move_up", "Move up", i > 0) {
		u.runBuiltin("move_step", number, starlark.MakeInt(step.Number-h.entries[i-1].count), count)
	}
	if m.action("move_down", "Move down", i != h.current) {
		u.runBuiltin("move_step", number, starlark.MakeInt(h.entries[i+1].Number), count)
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
		icon:   "git-branch",
		text:   "Earlier try: " + h.rowOf(u, branch.Last).text,
		colour: linkInk,
	}
	if r.draw() {
		u.runBuiltin("switch_branch", starlark.MakeInt(n))
	}
	u.controls.name("branch", strconv.Itoa(n))
	u.explain(fmt.Sprint("Click: go back to what was undone, from step ", branch.First.Number))
}

// signed gives four digits, or all of those before the point.
func signed(x float64) string {
	if size := math.Abs(x); size >= 1000 && size < 1e9 {
		return fmt.Sprintf("%+.0f", x)
	}
	return fmt.Sprintf("%+.4g", x)
}
