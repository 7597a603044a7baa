package panels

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
	u.floatingRow("play", bottomMiddle.in(u.layout.view, u.px(viewMargin)), bottomMiddle, func() {
		for _, button := range playButtons {
			u.commandChip(u.bench.Builtin(button.command), "", chip{text: button.title, colour: ink})
			u.sameLine(2)
		}
		u.commandChip(u.bench.Builtin("play_mode"), "", chip{icon: "x", text: "Leave"})
	})
}
