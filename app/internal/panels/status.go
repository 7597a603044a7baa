package panels

import (
	"image"
	"image/color"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/command"
)

// statusLine says what the mouse and the keys do now, and gives the latest report and the state of the model.
type statusLine struct{}

// statusGap is between its parts, in points.
const statusGap = 16

func (s statusLine) draw(u *ui) {
	area := u.layout.status
	u.strip("status", area, imgui.FontSize(), paper, func() {
		u.drawRule(area.Min, image.Pt(area.Max.X, area.Min.Y))
		room := roomLeft()
		free := room - s.drawHint(u, s.hint(u), room) - u.px(statusGap)
		right := room + u.px(10)
		put := func(colour color.NRGBA, text string) {
			if needed := width(text) + u.px(statusGap); text != "" && needed <= free {
				imgui.SameLineV(right-width(text), 0)
				showText(colour, text)
				right -= needed
				free -= needed
			}
		}
		put(dimInk, s.savedText(u.bench.Session()))
		if box := u.bench.View.Box(); !box.Empty() {
			put(dimInk, dimensions(box.Size(), u.px(50))+unitSuffix(u.bench.Scene(), ""))
		}
		if free > u.px(140) {
			put(dimInk, fitted(u.bench.Outcome(), free-u.px(2*statusGap)))
		}
	})
}

func (statusLine) savedText(s *command.Session) string {
	switch {
	case s.Unsaved():
		return "Not saved"
	case s.File.Named():
		return "Saved"
	}
	return ""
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
		longestKey = 23 // a colon after more is part of a sentence
		keyPadding = 10 // points
	)
	for part := range strings.SplitSeq(hint, "\t") {
		if used > 0 {
			if used+u.px(statusGap+keyPadding)+width(part) > room {
				break
			}
			used += u.px(statusGap)
			u.sameLine(statusGap)
		}
		part = fitted(part, room)
		if key, action, ok := strings.Cut(part, ": "); ok && len(key) <= longestKey {
			showKey(key)
			imgui.SameLineV(0, width(": "))
			part = action
			used += width(key+": ") + u.px(keyPadding)
		}
		showText(dimInk, part)
		used += width(part)
	}
	return used
}
