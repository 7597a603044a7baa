package panels

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// longestArgument keeps the points of a large add_mesh out of the form.
const longestArgument = 2000

// adjustPanel is the form for the latest step, or for an earlier one that has been chosen.
type adjustPanel struct {
	latest  *document.Step
	number  int              // of the step on show
	chosen  int              // the ID of a step, or zero; it lasts until the history goes on or back
	command *command.Command // nil if the step has nothing to adjust
	args    command.Args
	stale   bool // args are not those of the step
	folded  bool
	isShown bool
	// wantsKeyboard says that its first field is to take what is being typed.
	wantsKeyboard bool
	isBrief       bool     // it leaves out the options that are mostly for sketches
	box           mesh.Box // of what the step worked on
	knob          planeKnob
	tagAt         mgl64.Vec3
}

func isAdjustable(c *command.Command, step *document.Step) bool {
	if c == nil || step.Parent == nil || c.Kind != command.Edit || step.Parent.Scene == nil {
		return false
	}
	if c.Tool != nil || !hasForm(c) {
		return c.Tool != nil
	}
	isTooLong := func(arg document.Arg) bool { return len(arg.Value) > longestArgument && !tool.Brushable(c) }
	return !slices.ContainsFunc(step.Invocation.Args, isTooLong)
}

// showsUnasked reports whether the form comes up by itself after a step.
func showsUnasked(c *command.Command, step *document.Step) bool {
	return !step.Off && c.MenuVariants() == nil && (!c.Unlisted || tool.Draggable(c))
}

// toggleStep shows the form of a step, or goes back to the latest if that step is the chosen one.
func (a *adjustPanel) toggleStep(step *document.Step) {
	a.stale = true
	a.folded = false
	if a.chosen == step.ID {
		a.chosen = 0
	} else {
		a.chosen = step.ID
	}
}

func (a *adjustPanel) load(r *command.Registry, latest *document.Step) {
	if a.latest != nil && a.latest.Number != latest.Number {
		a.chosen = 0
	}
	step := latest
	for a.chosen > 0 && step.ID != a.chosen && step.Parent != nil {
		step = step.Parent
	}
	a.latest = latest
	a.number = step.Number
	a.command = nil
	a.stale = false
	c, args, err := r.Recall(step.Invocation)
	if err == nil && isAdjustable(c, step) && (a.chosen > 0 || showsUnasked(c, step)) {
		a.command = c
		a.args = args
		a.isBrief = !workbench.IsSketch(step.Parent.Scene) && c.ParamMeaning(command.MeansCombine) >= 0
		if showsAim(c) { // since that takes a pass over the selection
			a.box = step.Parent.Scene.SelectionBox()
		}
	}
}

func (a *adjustPanel) draw(u *ui) {
	w := u.bench
	// After a change that failed, the form goes back to the values that hold.
	idle := w.Runner.Busy() == nil && !u.fields.isDragging() && !a.knob.held && len(u.actions) == 0
	if step := w.Session().History.Current(); idle && (step != a.latest || a.stale) {
		a.load(w.Config.Registry, step)
		a.tagAt = w.Runner.Committed.Focus.Surface
	}
	a.isShown = a.command != nil && !w.Modes.UsingTool() && w.Modes.Brush() == nil && w.Modes.Game() == nil
	if !a.isShown {
		return
	}
	u.floating("adjust", bottomLeft.in(u.layout.view, u.px(viewMargin)), bottomLeft, func() {
		u.taken.bottomLeft = float32(windowRect().Max.X)
		a.drawTitle(u)
		if a.folded {
			return
		}
		if a.wantsKeyboard {
			a.wantsKeyboard = false
			u.fields.passKeyboardOn()
		}
		shown, hasMore := a.shownCommand()
		if result := u.fields.form(shown, a.args); result != untouched {
			a.apply(u, result == changed)
		}
		if hasMore {
			caption("", u.labelWidth(a.command))
			a.isBrief = !(chip{icon: "chevron-down", text: "More"}).draw("more")
			u.controls.name("more")
		}
		if a.command.Tool != nil {
			a.drawToolButton(u, chip{icon: "pencil", text: "Edit in the view"}, w.Tools.Reopen)
		} else if tool.Aimable(a.command) {
			a.drawToolButton(u, chip{icon: "crosshair", text: "Pick in the view"}, w.Tools.Aim)
		}
	})
}

// shownCommand keeps out of a brief form the options that are as usual.
func (a *adjustPanel) shownCommand() (shown *command.Command, hasMore bool) {
	shown = new(*a.command)
	shown.Params = slices.Clone(shown.Params)
	for i, p := range shown.Params {
		isOption := p.Means == command.MeansOption || p.Means == command.MeansCombine
		if a.isBrief && isOption && a.args[i].String() == p.Default.String() {
			shown.Params[i].Pointed = true
			hasMore = true
		}
	}
	return shown, hasMore
}

func (a *adjustPanel) drawTitle(u *ui) {
	title := a.command.Title()
	if a.chosen > 0 {
		title = fmt.Sprint(title, ", step ", a.number)
	}
	start := imgui.CursorPosX()
	imgui.AlignTextToFramePadding()
	showIcon(cmp.Or(iconOf(a.command, ""), "pencil"), ink)
	inBold(func() { showText(ink, title) })
	imgui.SameLine()
	arrow := "chevron-right"
	if !a.folded {
		arrow = "chevron-down"
		imgui.SetCursorPosX(max(imgui.CursorPosX(), start+u.labelWidth(a.command)+u.px(formValue-24)))
	}
	if (chip{icon: arrow, height: 24}).draw("fold") {
		a.folded = !a.folded
	}
	u.controls.name("title")
	u.tip("", "", "Changing a value here runs the step again, and any after it.")
}

func (a *adjustPanel) drawToolButton(u *ui, button chip, start func(*command.Command, command.Args, int) error) {
	caption("", u.labelWidth(a.command))
	button.on = true
	if button.draw("aim") {
		c, number := a.command, a.number
		args := slices.Clone(a.args)
		u.afterTick(func() {
			if err := start(c, args, number); err != nil {
				u.bench.Fail(err)
			}
		})
	}
	u.controls.name("aim")
}

func showsAim(c *command.Command) bool {
	aim := tool.ShownAimOf(c)
	return aim.Direction >= 0 && aim.Spot >= 0 && c.Needs != 0
}

// drawOnModel shows the step's plane or axis, and the tag of its main length.
func (a *adjustPanel) drawOnModel(u *ui, withTag bool) {
	if a.command == nil || a.folded {
		return
	}
	main := &a.command.Params[0]
	hasMainLength := main.Unit == command.Length && main.Type.Kind() == reflect.Float64
	if showsAim(a.command) {
		a.drawAim(u, tool.ShownAimOf(a.command))
	}
	isModelling := u.bench.Workspace == command.Model && !u.bench.View.Section.On
	if withTag && isModelling && a.chosen == 0 && a.command.Needs != 0 && hasMainLength {
		at, inFront := new(u.bench.View.View()).Project(a.tagAt)
		if !inFront || u.bench.Scene().Selection().Empty() {
			return
		}
		prefix := cmp.Or(main.Symbol, a.command.Title())
		u.tag("tag", at, prefix, string(u.bench.Scene().Unit()), func(width float32) {
			if result := u.fields.value(main, &a.args[0], width); result != untouched {
				a.apply(u, result == changed)
			}
		})
	}
}

func (a *adjustPanel) drawAim(u *ui, aim tool.Aim) {
	args, err := u.bench.Session().Resolve(a.command, a.args)
	if err != nil || args[aim.Spot] == starlark.None || args[aim.Direction] == starlark.None {
		return
	}
	point := command.As[mgl64.Vec3](args[aim.Spot])
	direction := geom.Unit(command.As[mgl64.Vec3](args[aim.Direction]))
	if !aim.IsPlane {
		var sketch tool.Sketch
		tool.SketchAxis(u.bench.Tools.Env(), &sketch, point, direction, a.box.Join(u.bench.View.Focus.Box))
		drawSketch(u, sketch)
		return
	}
	handle := tool.PlaneHandle{Plane: geom.Plane{Point: point, Normal: direction}, Box: a.box}
	if result := a.knob.draw(u, "plane_knob", &handle); result != untouched {
		a.args[aim.Spot] = command.Value(handle.Point)
		a.apply(u, result == changed)
	}
}

func (a *adjustPanel) apply(u *ui, final bool) {
	c, number := a.command, a.number
	args, err := c.Bind(starlark.Tuple(a.args), nil)
	a.stale = true
	u.afterTick(func() {
		if err == nil {
			u.bench.Commands.Adjust(number, c, args, final)
		} else if final {
			u.bench.Commands.EndPreview()
			u.bench.Fail(err)
		}
	})
}
