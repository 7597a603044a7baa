package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
)

// dialog has the keyboard and the pointer until it is closed.
type dialog interface {
	// draw reports whether it is done.
	draw(*Panels) (done bool)
}

// question is a dialog that something waits for, however it comes to be closed.
type question interface{ answer() }

// open shows a dialog in the place of any other. With nil it shows none.
func (p *Panels) open(d dialog) {
	if q, ok := p.dialog.(question); ok {
		p.do(q.answer)
	}
	p.dialog, p.dialogOpened = d, false
}

func (p *Panels) showDialog() {
	d := p.dialog
	if d == nil {
		return
	}
	name := fmt.Sprintf("%T", d)
	if !p.dialogOpened {
		imgui.OpenPopupStr(name)
	}
	p.dialogOpened = true
	window := point(p.layout.window.Size())
	imgui.SetNextWindowPosV(xy(window.X/2, min(p.px(90), window.Y/8)), imgui.CondAlways, xy(0.5, 0))
	imgui.SetNextWindowSizeConstraints(xy(0, 0), xy(window.X, window.Y*7/8))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, p.pair(14, 12))
	open := imgui.BeginPopupV(name, imgui.WindowFlagsNoMove|imgui.WindowFlagsNoNav)
	imgui.PopStyleVar()
	if open {
		escaped := pressed(imgui.KeyEscape) && p.field.typing == 0
		open = !d.draw(p) && !escaped
		if !open {
			imgui.CloseCurrentPopup()
		}
		imgui.EndPopup()
	}
	if !open && p.dialog == d {
		p.open(nil)
	}
}

// dialogWidth is a width in points, or less if the window is narrow.
func (p *Panels) dialogWidth(points float32) float32 {
	return max(p.px(50), min(p.px(points), float32(p.layout.window.Dx())-p.px(50)))
}

// listHeight is that of some lines, or less if the window is low.
func (p *Panels) listHeight(lines int) float32 {
	return max(p.px(30), min(float32(lines)*imgui.TextLineHeightWithSpacing(), float32(p.layout.window.Dy())*7/8-p.px(170)))
}

// ownDialogs holds, by a command's name, what asks for its arguments in the place of a form.
var ownDialogs = map[string]func(*workbench.Workbench) dialog{}

// Ask implements workbench.Dialogs.
func (p *Panels) Ask(c *command.Command) {
	if len(c.Params) > 0 && (c.Params[0].Unit == "file" || c.Params[0].Unit == "new file") {
		p.open(browserFor(p, c))
	} else if own := ownDialogs[c.Name]; own != nil {
		p.open(own(p.bench))
	} else {
		p.open(&argumentForm{command: c, args: p.bench.Starting(c)})
	}
}

// argumentForm asks for a command's arguments.
type argumentForm struct {
	command *command.Command
	args    command.Args
	ticks   int
}

func (f *argumentForm) draw(p *Panels) bool {
	say(ink, f.command.Title())
	sayWrapped(dimInk, f.command.Doc, p.px(formLabel+formValue))
	imgui.Separator()
	f.ticks++
	tabbedIn := f.ticks > 1 && pressed(imgui.KeyTab) && p.field.typing == 0 && p.field.passedFor == 0 && !imgui.IsAnyItemActive()
	if tabbedIn || f.ticks == 2 && len(f.args) > 0 && f.command.Params[0].Default == nil {
		p.field.passOn()
	}
	p.form(f.command, f.args)
	imgui.Separator()
	run := toggleButton(f.command.Title(), true) || pressed(imgui.KeyEnter)
	imgui.SameLine()
	if run {
		p.do(func() { p.bench.Call(f.command, starlark.Tuple(f.args)) })
	}
	return imgui.Button("Cancel") || run
}
