package panels

import (
	"cmp"

	"github.com/AllenDang/cimgui-go/imgui"
)

// mostActions is how many the selection offers at once.
const mostActions = 5

// actionBar floats at the bottom of the view, with the likeliest things to do to the selection.
type actionBar struct{}

// bottomPlace is the middle of the bottom of the view, or as near as something of a width can be without covering what
// is in the left corner. It reports false if that does not fit.
func (u *ui) bottomPlace(width float32) (at imgui.Vec2, fits bool) {
	at = bottomMiddle.in(u.layout.view, u.px(viewMargin))
	at.X = max(at.X, u.taken.bottomLeft+u.px(viewMargin)+width/2)
	return at, at.X+width/2 <= float32(u.layout.view.Max.X)-u.px(viewMargin)
}

func (actionBar) draw(u *ui) {
	w := u.bench
	if w.Modes.UsingTool() || w.Commands.Asking != nil {
		return
	}
	suggestions := w.Suggestions()
	suggestions = suggestions[:min(len(suggestions), mostActions)]
	buttons := make([]chip, len(suggestions))
	for i, c := range suggestions {
		buttons[i] = chip{icon: cmp.Or(iconOf(c, ""), "circle-dot"), text: c.Title(), colour: ink}
	}
	at, fits := u.bottomPlace(rowWidth(buttons))
	for i := len(buttons) - 1; i >= 0 && !fits; i-- { // the least likely loses its words first
		buttons[i].text = ""
		at, fits = u.bottomPlace(rowWidth(buttons))
	}
	if !fits || len(buttons) == 0 {
		return
	}
	u.floatingRow("actions", at, bottomMiddle, func() {
		for i, c := range suggestions {
			u.commandChip(c, "", buttons[i])
			u.sameLine(2)
		}
		u.menuChip("more", chip{icon: "ellipsis"}, "More to do with it.", menu.forSelection)
	})
}

// rowWidth counts the last button too, which has only an icon.
func rowWidth(buttons []chip) float32 {
	total := inPoints(chipHeight + 6)
	for _, button := range buttons {
		total += button.size().X + inPoints(2)
	}
	return total
}
