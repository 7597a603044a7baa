package panels

import (
	"cmp"
	"image/color"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/display/view"
)

func (p *Panels) statusLine() {
	area := p.layout.status
	bar("status", area, xy(p.px(10), (float32(area.Dy())-imgui.FontSize())/2), darkPaper, func() {
		room := imgui.ContentRegionAvail().X
		hint := cmp.Or(p.explanation, p.bench.Hint())
		if p.bench.Captive() {
			hint = p.bench.Hint()
		} else if p.dialog != nil || p.popup {
			hint = cmp.Or(p.explanation, "Esc: close")
		}
		used := p.hint(hint, room)
		if latest := fitted(p.bench.Latest, room-used-p.px(30)); room-used > p.px(120) {
			imgui.SameLineV(room+p.px(10)-width(latest), 0)
			say(dimInk, latest)
		}
	})
}

// hint shows each part with its key lit, as far as there is room, and returns the width that it took.
func (p *Panels) hint(text string, room float32) (used float32) {
	for part := range strings.SplitSeq(text, "\t") {
		if used > 0 {
			used += p.px(20)
			if used+width(part) > room {
				break
			}
			imgui.SameLineV(0, p.px(20))
		}
		part = fitted(part, room)
		if key, rest, ok := strings.Cut(part, ": "); ok && len(key) < 24 {
			say(view.Accent, key)
			imgui.SameLineV(0, width(": "))
			say(ink, rest)
		} else {
			say(ink, part)
		}
		used += width(part)
	}
	return used
}

// notices shows, at the top of the view, a long command's progress and whatever has gone wrong.
func (p *Panels) notices() {
	area, w := p.layout.view, p.bench
	if w.Checks.Shown {
		area.Min.X += min(int(p.px(390)), area.Dx()/2)
	}
	if p.materials.shown {
		area.Max.X -= min(int(p.px(materialLabel+formValue+30)), area.Dx()/2)
	}
	alert, left := w.Alert()
	if w.Objection != "" {
		alert = workbench.Message{Tone: workbench.Warned, Text: w.Objection}
		left = 1
	}
	busy := w.Runner.Busy()
	slow := busy != nil && p.dialog == nil && time.Since(busy.Since) > workbench.Noticeable && (!busy.Preview || time.Since(busy.Since) > 5*workbench.Noticeable)
	if !slow && left == 0 && w.Peril == "" && w.ConfigFault == "" {
		return
	}
	floating("notices", xy(float32(area.Min.X+area.Max.X)/2, float32(area.Min.Y)+p.px(12)), xy(0.5, 0), imgui.WindowFlagsNoInputs, func() {
		if slow {
			say(ink, busy.Label+"…")
			imgui.SameLine()
			say(dimInk, "Esc cancels")
			done := float32(busy.Done)
			if done < 0 {
				done = -float32(time.Since(busy.Since).Seconds()) // ImGui sweeps a negative one to and fro
			}
			imgui.ProgressBarV(done, p.pair(280, 6), "")
		}
		room := min(p.px(560), float32(area.Dx())-p.px(60))
		if w.Peril != "" {
			sayWrapped(warning, w.Peril, room)
		}
		if w.ConfigFault != "" {
			sayWrapped(bad, fitted(w.ConfigFault, p.px(2500)), room)
			sayWrapped(dimInk, "The settings from before stay in force until this is mended.", room)
		}
		if left > 0 {
			sayWrapped(toneColours[alert.Tone], fitted(alert.Text, p.px(2500)), room)
		}
	})
}

var toneColours = [...]color.NRGBA{workbench.Reported: dimInk, workbench.Printed: ink, workbench.Typed: view.Hover, workbench.Warned: warning, workbench.Failed: bad}
