package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"
)

// sidebar stacks the objects, the properties of the selection and the history.
type sidebar struct {
	outliner   outliner
	properties properties
	parameters parametersPanel
	history    historyPanel
}

func (s *sidebar) draw(u *ui, adjust *adjustPanel) {
	const outlinerShare = 0.27 // of the height, at most
	u.bar("sidebar", u.layout.sidebar, u.pair(10, 6), paper, func() {
		u.section("scrolled", 0, func() { // it scrolls only in a low window
			line := imgui.TextLineHeightWithSpacing()
			least := 3 * line

			imgui.SeparatorText("Objects")
			wanted := float32(max(4, len(s.outliner.lines))) * line
			allowed := float32(u.layout.sidebar.Dy()) * outlinerShare
			u.section("objects", max(least, min(wanted, allowed)), func() { s.outliner.draw(u) })

			imgui.SeparatorText("Properties")
			u.controls.within("properties", func() { s.properties.draw(u) })

			if all := u.bench.Session().History.Parameters(); len(all) > 0 {
				imgui.SeparatorText("Parameters")
				u.controls.within("parameters", func() { s.parameters.draw(u, all) })
			}

			imgui.SeparatorText("History")
			if stop := u.bench.Session().Interruption(); stop != nil {
				u.controls.within("waiting", func() { drawInterruption(u, stop) })
			}
			rest := imgui.WindowHeight() - imgui.CursorPosY()
			u.section("history", max(least, rest), func() { s.history.draw(u, adjust, s.properties.totals.Volume) })
		})
	})
}
