package panels

import (
	"image"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
)

// ui is what every panel and dialog shares.
type ui struct {
	bench    *workbench.Workbench
	theme    config.Theme
	scale    float32 // pixels to a point
	layout   layout
	fields   fields
	controls controls

	dialog      dialog
	dialogShown bool   // ImGui has been told to open it
	folder      string // where the file browser was last used

	// These are gathered afresh in each tick.
	actions     []func()
	explanation string            // for the status line
	covered     []image.Rectangle // by panels over the view
	// taken is the corners of the view that are in use: what floats in the middle keeps between them.
	taken     struct{ top, bottomLeft float32 }
	popupOpen bool // a menu or a dialog
}

func toPixels(points, scale float32) float32 { return float32(int(points*scale + 0.5)) }

// px turns points into whole pixels.
func (u *ui) px(points float32) float32 { return toPixels(points, u.scale) }

func (u *ui) pair(x, y float32) imgui.Vec2 { return xy(u.px(x), u.px(y)) }

// sameLine puts the next widget some points to the right of the latest.
func (u *ui) sameLine(gap float32) { imgui.SameLineV(0, u.px(gap)) }

// afterTick puts off what the user asks for until the tick is over, since a command may itself draw a frame.
func (u *ui) afterTick(action func()) { u.actions = append(u.actions, action) }

// run runs a command after the tick.
func (u *ui) run(c *command.Command, positional starlark.Tuple, named ...starlark.Tuple) {
	u.afterTick(func() { u.bench.Commands.Run(c, positional, named...) })
}

// runBuiltin runs one of scorp's own commands after the tick.
func (u *ui) runBuiltin(name string, positional ...starlark.Value) {
	u.run(u.bench.Builtin(name), positional)
}

// choose does what a command's menu entry does, after the tick.
func (u *ui) choose(c *command.Command, variant string) {
	u.afterTick(func() { u.bench.Commands.Choose(c, variant) })
}

// explain puts text in the status line while the pointer is on the latest widget.
func (u *ui) explain(text string) {
	if imgui.IsItemHoveredV(imgui.HoveredFlagsAllowWhenDisabled) {
		u.explanation = text
	}
}

func (u *ui) explainParam(param *command.Param) { u.explain(command.Sentence(param.Help) + ".") }

const fixedWindow = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove |
	imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsNoNav |
	imgui.WindowFlagsNoDocking

// bar is a panel that fills a part of the window.
func (u *ui) bar(name string, area image.Rectangle, padding imgui.Vec2, colour color.NRGBA, content func()) {
	imgui.SetNextWindowPos(point(area.Min))
	imgui.SetNextWindowSize(point(area.Size()))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 0)
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	imgui.PushStyleColorVec4(imgui.ColWindowBg, vec4(colour))
	open := imgui.BeginV(name, nil, fixedWindow|imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse)
	imgui.PopStyleColor()
	imgui.PopStyleVarV(3)
	if open {
		u.controls.within(name, content)
	}
	imgui.End()
}

// strip is a bar with one line of some height, in its middle.
func (u *ui) strip(name string, area image.Rectangle, lineHeight float32, colour color.NRGBA, content func()) {
	u.bar(name, area, xy(u.px(10), (float32(area.Dy())-lineHeight)/2), colour, content)
}

// floating is a panel over the view, as large as its content.
func (u *ui) floating(name string, at imgui.Vec2, pivot anchor, content func()) {
	u.floatingAt(name, at, pivot, 0, func() {
		u.coverView()
		content()
	})
}

// floatingRow is a floating line of chips.
func (u *ui) floatingRow(name string, at imgui.Vec2, pivot anchor, content func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, u.pair(3, 3))
	u.floating(name, at, pivot, content)
	imgui.PopStyleVar()
}

// floatingAt puts the panel's own anchor at a point.
func (u *ui) floatingAt(name string, at imgui.Vec2, pivot anchor, flags imgui.WindowFlags, content func()) {
	imgui.SetNextWindowPosV(at, imgui.CondAlways, imgui.Vec2(pivot))
	if imgui.BeginV(name, nil, fixedWindow|imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoScrollbar|flags) {
		u.controls.within(name, content)
	}
	imgui.End()
}

// coverView notes that the current panel keeps the pointer from the view.
func (u *ui) coverView() { u.covered = append(u.covered, windowRect()) }

// button reports a click. Its name is for tests, and stays when its text changes.
func (u *ui) button(name, text string) bool {
	clicked := imgui.Button(text)
	u.controls.name(name)
	return clicked
}

// defaultButton is the lit button of a dialog. It reports a click, or Enter.
func (u *ui) defaultButton(text string) bool {
	clicked := toggleButton(text, true)
	u.controls.name("confirm")
	return clicked || pressed(imgui.KeyEnter)
}

// cancelButton goes beside the latest widget.
func (u *ui) cancelButton(text string) bool {
	imgui.SameLine()
	return u.button("cancel", text)
}

// builtinButton is lit while its command is checked.
func (u *ui) builtinButton(name, title string) {
	c := u.bench.Builtin(name)
	if toggleButton(title, isChecked(c, "")) {
		u.choose(c, "")
	}
	u.controls.name(c.Name)
	u.tipFor(c, "")
}

// dropDown lists the variants of a built-in command.
func (u *ui) dropDown(name, title string) {
	c := u.bench.Builtin(name)
	u.menuChip(name, chip{icon: c.Icon, text: title, opens: true}, c.Doc, func(m menu) { m.variants(c) })
}

// drawRule draws a line of one point, to the right or down from a corner.
func (u *ui) drawRule(from, to image.Point) {
	end := xy(max(float32(to.X), float32(from.X)+u.px(1)), max(float32(to.Y), float32(from.Y)+u.px(1)))
	list := imgui.WindowDrawList()
	list.PushClipRectFullScreen()
	list.AddRectFilled(point(from), end, packed(rule))
	list.PopClipRect()
}
