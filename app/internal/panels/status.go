package panels

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/display/view"
)

// statusLine says what the mouse and the keys do now, and gives the latest report.
type statusLine struct{}

func (s statusLine) draw(u *ui) {
	u.strip("status", u.layout.status, imgui.FontSize(), darkPaper, func() {
		room := roomLeft()
		free := room - s.drawHint(u, s.hint(u), room)
		if free > u.px(120) {
			latest := fitted(u.bench.Latest, free-u.px(30))
			imgui.SameLineV(room+u.px(10)-width(latest), 0)
			showText(dimInk, latest)
		}
	})
}

func (statusLine) hint(u *ui) string {
	switch {
	case u.bench.Input.Captured():
		return u.bench.Modes.Hint()
	case u.explanation != "":
		return u.explanation
	case u.dialog != nil || u.popupOpen:
		return "Esc: close"
	}
	return u.bench.Modes.Hint()
}

// drawHint takes parts of the form "key: action", divided by tabs. It shows each with its key lit, as far as there is
// room, and returns the width that it took.
func (statusLine) drawHint(u *ui, hint string, room float32) (used float32) {
	const (
		gap        = 20 // points
		longestKey = 23 // a colon after more is part of a sentence
	)
	for part := range strings.SplitSeq(hint, "\t") {
		if used > 0 {
			used += u.px(gap)
			if used+width(part) > room {
				break
			}
			u.sameLine(gap)
		}
		part = fitted(part, room)
		if key, action, ok := strings.Cut(part, ": "); ok && len(key) <= longestKey {
			showText(view.Accent, key)
			imgui.SameLineV(0, width(": "))
			showText(ink, action)
		} else {
			showText(ink, part)
		}
		used += width(part)
	}
	return used
}
