package panels

import (
	"image"
	"image/color"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/display/view"
)

var toneColours = map[workbench.Tone]color.NRGBA{
	workbench.Reported: dimInk,
	workbench.Printed:  ink,
	workbench.Typed:    view.Hover,
	workbench.Warned:   warning,
	workbench.Failed:   bad,
}

// longestNotice is the width of a message before it is wrapped, in points.
const longestNotice = 2500

// notices shows, at the top of the view, a long command's progress and whatever has gone wrong.
type notices struct{ besideMaterials bool }

func (n notices) draw(u *ui) {
	w := u.bench
	alerts, _ := w.Alerts()
	if w.Commands.PreviewError != "" {
		alerts = []workbench.Message{{Tone: workbench.Warned, Text: w.Commands.PreviewError}}
	}
	busy := w.Runner.Busy()
	showProgress := busy != nil && u.dialog == nil && isSlow(busy)
	configIsFaulty := w.Reloader.Fault != "" || len(w.Config.PluginFaults) > 0
	if !showProgress && len(alerts) == 0 && w.Recovery.Warning == "" && !configIsFaulty {
		return
	}
	area := n.freeArea(u)
	room := min(u.px(560), float32(area.Dx())-u.px(60))
	u.floatingAt("notices", topMiddle.in(area, u.px(12)), topMiddle, imgui.WindowFlagsNoInputs, func() {
		if showProgress {
			n.drawProgress(u, busy)
		}
		if w.Recovery.Warning != "" {
			showWrapped(warning, w.Recovery.Warning, room)
			u.controls.name("recovery")
		}
		n.drawConfigFaults(u, room)
		for _, alert := range alerts {
			showWrapped(toneColours[alert.Tone], fitted(alert.Text, u.px(longestNotice)), room)
			u.controls.name("alert")
		}
	})
}

// freeArea is the part of the view between the panels at its top.
func (n notices) freeArea(u *ui) image.Rectangle {
	area := u.layout.view
	if u.bench.Checks.Shown {
		area.Min.X += min(int(u.px(checksWidth)), area.Dx()/2)
	}
	if n.besideMaterials {
		area.Max.X -= min(int(u.px(materialsWidth)), area.Dx()/2)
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
