package panels

import (
	"cmp"
	"errors"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document/journal"
)

// dialog has the keyboard and the pointer until it is closed.
type dialog interface {
	// name is the same for all dialogs of a type.
	name() string
	draw(*ui) (done bool)
}

// question is a dialog that something waits for, however it comes to be closed.
type question interface{ answer() }

// keyTrap is a dialog that sees keys before ImGui does. trap reports whether it takes one.
type keyTrap interface {
	trap(*ui, input.Chord) bool
}

// corrigible is a dialog that comes back if what it ran fails, and says why itself.
type corrigible interface {
	dialog
	setFailure(why string)
}

// try runs a command from a dialog, which has closed by then.
func (u *ui) try(from corrigible, c *command.Command, positional starlark.Tuple, named []starlark.Tuple) {
	u.bench.Commands.Try(c, positional, named, u.reopen(from))
}

func (u *ui) reopen(d corrigible) func(error) {
	return func(err error) {
		if u.dialog == nil && !errors.Is(err, command.ErrDefect) { // for which the checks come up
			d.setFailure(command.Sentence(u.bench.Worded(command.Cause(err).Error())))
			u.open(d)
		}
	}
}

// open shows a dialog in the place of any other. With nil it shows none.
func (u *ui) open(d dialog) {
	if q, ok := u.dialog.(question); ok {
		u.afterTick(q.answer)
	}
	u.dialog = d
	u.dialogShown = false
}

// dialogShare is how much of the window's height a dialog may take.
const dialogShare = 7.0 / 8

func (u *ui) drawDialog() {
	d := u.dialog
	if d == nil {
		return
	}
	if !u.dialogShown {
		imgui.OpenPopupStr(d.name())
		u.dialogShown = true
	}
	window := point(u.layout.window.Size())
	top := min(u.px(90), window.Y*(1-dialogShare))
	imgui.SetNextWindowPosV(xy(window.X/2, top), imgui.CondAlways, imgui.Vec2(topMiddle))
	imgui.SetNextWindowSizeConstraints(xy(0, 0), xy(window.X, window.Y*dialogShare))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, u.pair(14, 12))
	open := imgui.BeginPopupV(d.name(), imgui.WindowFlagsNoMove|imgui.WindowFlagsNoNav)
	imgui.PopStyleVar()

	done := !open // by a click outside it
	if open {
		escaped := pressed(imgui.KeyEscape) && u.fields.typing == 0
		u.controls.within(d.name(), func() { done = d.draw(u) || escaped })
		if done {
			imgui.CloseCurrentPopup()
		}
		imgui.EndPopup()
	}
	if done && u.dialog == d {
		u.open(nil)
	}
}

// dialogWidth is a width in points, or less if the window is narrow.
func (u *ui) dialogWidth(points float32) float32 {
	room := float32(u.layout.window.Dx()) - u.px(50)
	return max(u.px(50), min(u.px(points), room))
}

// listHeight is that of some lines, or less if the window is low.
func (u *ui) listHeight(lines int) float32 {
	room := float32(u.layout.window.Dy())*dialogShare - u.px(170)
	return max(u.px(30), min(float32(lines)*rowHeight(), room))
}

// dialogs implements workbench.Dialogs.
type dialogs struct{ ui *ui }

func (d dialogs) Ask(c *command.Command) {
	u := d.ui
	switch {
	case len(c.Params) > 0 && c.Params[0].IsPath():
		u.browse(browserFor(u, c))
	case c == u.bench.Builtin("make_operation"):
		u.open(recipeOfLatestSteps(u.bench))
	default:
		u.open(&argumentForm{command: c, args: u.bench.Commands.StartingArgs(c)})
	}
}

func (d dialogs) AskToSave(occasion workbench.Occasion, reply func(workbench.Answer)) {
	d.ui.open(&saveQuestion{occasion: occasion, reply: reply})
}

func (d dialogs) AskPath(suggestion, reason string, reply func(string)) {
	d.ui.browse(saveBrowser(d.ui, suggestion, reason, reply))
}

func (d dialogs) AskToReplace(paths []string, reply func(bool)) {
	d.ui.open(&replaceQuestion{paths: paths, reply: reply})
}

// OfferRecovery waits for another time if a dialog is in use.
func (d dialogs) OfferRecovery(found []journal.Abandoned) {
	if d.ui.dialog == nil {
		d.ui.open(&recoveryOffer{found: found})
	}
}

// argumentForm asks for a command's arguments.
type argumentForm struct {
	command *command.Command
	args    command.Args
	ticks   int
	failure string
}

func (f *argumentForm) setFailure(why string) {
	f.failure = why
	f.ticks = 0
}

func (*argumentForm) name() string { return "form" }

func (f *argumentForm) draw(u *ui) (done bool) {
	showIcon(cmp.Or(iconOf(f.command, ""), "pencil"), ink)
	inBold(func() { showText(ink, f.command.Title()) })
	showWrapped(dimInk, f.command.Doc, u.px(formLabel+formValue))
	imgui.Separator()
	f.ticks++
	if f.wantsFirstField(u) {
		u.fields.passKeyboardOn()
	}
	u.fields.form(f.command, f.args)
	if f.failure != "" {
		showWrapped(bad, f.failure, u.px(formLabel+formValue))
		u.controls.name("failure")
	}
	imgui.Separator()
	confirmed := u.defaultButton(f.command.Title())
	if confirmed {
		u.afterTick(func() { u.try(f, f.command, starlark.Tuple(f.args), nil) })
	}
	return u.cancelButton("Cancel") || confirmed
}

// wantsFirstField is true on Tab, and at the start if the first argument is required or a try has failed. In its
// first tick the form is hidden, and a Tab is the one that opened it.
func (f *argumentForm) wantsFirstField(u *ui) bool {
	if f.ticks == 2 && len(f.args) > 0 && (f.command.Params[0].Default == nil || f.failure != "") {
		return true
	}
	keyboardIsFree := u.fields.typing == 0 && u.fields.passedFor == 0 && !imgui.IsAnyItemActive()
	return f.ticks > 1 && pressed(imgui.KeyTab) && keyboardIsFree
}
