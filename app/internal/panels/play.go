package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"
)

// playPanel has the controls of play mode.
type playPanel struct{}

var playButtons = []struct{ command, title string }{
	{"pause_play", "Pause"},
	{"step_play", "Step"},
	{"reset_play", "Reset"},
	{"show_bodies", "Shapes"},
	{"keep_play", "Keep"},
}

func (playPanel) draw(u *ui) {
	if u.bench.Modes.Game() == nil {
		return
	}
	u.floating("play", bottomMiddle, func() {
		for _, button := range playButtons {
			u.builtinButton(button.command, button.title)
			imgui.SameLine()
		}
		u.commandButton(u.bench.Builtin("play_mode"), "", "Leave", false)
	})
}
