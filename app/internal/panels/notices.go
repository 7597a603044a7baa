package panels

import (
	"cmp"
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/app/internal/workbench"
)

var toneColours = map[workbench.Tone]*color.NRGBA{
	workbench.Reported: &dimInk,
	workbench.Printed:  &ink,
	workbench.Typed:    &linkInk,
	workbench.Warned:   &warning,
	workbench.Failed:   &bad,
}

// longestNotice is the width of a message before it is wrapped, in points.
const longestNotice = 2500

// notices shows, at the top of the view, a long command's progress and whatever has gone wrong.
type notices struct{}

func (n notices) draw(u *ui) {
	w := u.bench
	alerts, _ := w.Alerts()
	if w.Commands.PreviewError != "" {
		alerts = []workbench.Message{{Tone: workbench.Warned, Text: w.Commands.PreviewError}}
	}
	if _, tells := u.dialog.(corrigible); tells {
		alerts = nil
	}
	busy := w.Runner.Busy()
	request := w.Commands.Asking
	showProgress := busy != nil && u.dialog == nil && isSlow(busy)
	configIsFaulty := w.Reloader.Fault != "" || len(w.Config.PluginFaults) > 0
	if !showProgress && len(alerts) == 0 && w.Recovery.Warning == "" && !configIsFaulty && request == nil {
		return
	}
	area := n.freeArea(u)
	room := min(u.px(560), float32(area.Dx())-u.px(80))
	u.floatingAt("notices", topMiddle.in(area, u.px(12)), topMiddle, imgui.WindowFlagsNoInputs, func() {
		if showProgress {
			n.drawProgress(u, busy)
		}
		if request != nil {
			showIcon(cmp.Or(iconOf(request.Command, ""), "mouse-pointer-2"), linkInk)
			showWrapped(ink, request.Prompt(w.Scene()), room)
			u.controls.name("request")
		}
		if w.Recovery.Warning != "" {
			showWrapped(warning, w.Recovery.Warning, room)
			u.controls.name("recovery")
		}
		n.drawConfigFaults(u, room)
		for _, alert := range alerts {
			showIcon("triangle-alert", *toneColours[alert.Tone])
			showWrapped(*toneColours[alert.Tone], fitted(w.Worded(alert.Text), u.px(longestNotice)), room)
			u.controls.name("alert")
			for _, call := range strings.Split(alert.Text, "\n")[1:] {
				showText(dimInk, fittedEnd(call, room))
				u.controls.name("traceback")
			}
		}
	})
}

// freeArea is the part of the view under the toolbar and beside the view cube.
func (notices) freeArea(u *ui) image.Rectangle {
	area := u.layout.view
	area.Min.Y += int(u.taken.top)
	if u.taken.top > 0 {
		inset := min(int(u.px(cubeSize)), area.Dx()/4)
		area.Min.X += inset
		area.Max.X -= inset
	}
	return area
}

// isSlow gives a preview longer, or the bar would flicker through a drag.
func isSlow(busy *runner.Progress) bool {
	if busy.Preview {
		return time.Since(busy.Since) > 5*workbench.Noticeable
	}
	return time.Since(busy.Since) > workbench.Noticeable
}

func (notices) drawProgress(u *ui, busy *runner.Progress) {
	showText(ink, busy.Label+"…")
	imgui.SameLine()
	showText(dimInk, "Esc cancels")
	done := float32(busy.Done)
	if done < 0 {
		done = -float32(time.Since(busy.Since).Seconds()) // ImGui sweeps a negative one to and fro
	}
	imgui.ProgressBarV(done, u.pair(280, 6), "")
	u.controls.name("progress")
}

func (notices) drawConfigFaults(u *ui, room float32) {
	if fault := u.bench.Reloader.Fault; fault != "" {
		showWrapped(bad, fitted(fault, u.px(longestNotice)), room)
		u.controls.name("config_fault")
		showWrapped(dimInk, "The settings from before stay in force until this is mended.", room)
	}
	faults := u.bench.Config.PluginFaults
	for _, fault := range faults {
		showWrapped(bad, fitted(fault.Error(), u.px(longestNotice)), room)
		u.controls.name("plugin_fault")
	}
	if len(faults) > 0 {
		showWrapped(dimInk, "Only what uses a broken file fails until it is mended.", room)
	}
}
