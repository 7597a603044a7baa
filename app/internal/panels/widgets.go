package panels

import (
	"cmp"
	"image"
	"image/color"
	"sort"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/base/icons"
)

// This file has the widgets that need nothing of the ui.

func xy(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

func point(at image.Point) imgui.Vec2 { return xy(float32(at.X), float32(at.Y)) }

func rectangle(from, to imgui.Vec2) image.Rectangle {
	return image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y))
}

func windowRect() image.Rectangle {
	return rectangle(imgui.WindowPos(), imgui.WindowPos().Add(imgui.WindowSize()))
}

// roomLeft is the width from the next widget to the edge of its panel.
func roomLeft() float32 { return imgui.ContentRegionAvail().X }

// showText shows text as it is. ImGui's other text calls would read % and ## in it.
func showText(colour color.NRGBA, text string) {
	fonts.need(text)
	imgui.PushStyleColorVec4(imgui.ColText, vec4(colour))
	imgui.TextUnformatted(text)
	imgui.PopStyleColor()
}

// showWrapped wraps at a width, or with zero at the edge of the panel.
func showWrapped(colour color.NRGBA, text string, width float32) {
	if width > 0 {
		width += imgui.CursorPosX()
	}
	imgui.PushTextWrapPosV(width)
	showText(colour, text)
	imgui.PopTextWrapPos()
}

// label makes text safe as the label of a widget, where ## would hide the rest.
func label(text string) string {
	fonts.need(text)
	return strings.ReplaceAll(text, "##", "#\u00a0#")
}

func width(text string) float32 {
	fonts.need(text)
	return imgui.CalcTextSize(text).X
}

// inBold draws something in the heavier font.
func inBold(draw func()) {
	imgui.PushFont(fonts.bold, 0)
	draw()
	imgui.PopFont()
}

// inPoints turns points into whole pixels, by the size of the usual font.
func inPoints(points float32) float32 {
	return toPixels(points, imgui.CurrentStyle().FontSizeBase()/fontSize)
}

// drawIcon draws one in a square of a side, about a point.
func drawIcon(list *imgui.DrawList, name string, middle imgui.Vec2, side float32, colour color.NRGBA) {
	corner := middle.Sub(xy(side/2, side/2))
	mask := icons.Mask(name, int(side+0.5))
	if mask == nil {
		list.AddTextFontPtr(fonts.icons, side, corner, packed(colour), icons.Glyph(name))
		return
	}

	// A plugin's own icon is so few pixels that it needs no texture.
	origin := image.Pt(int(corner.X+0.5), int(corner.Y+0.5))
	for i, cover := range mask.Pix {
		if cover > 0 {
			at := origin.Add(image.Pt(i%mask.Stride, i/mask.Stride))
			tint := tool.Faded(colour, uint8(int(colour.A)*int(cover)/255))
			list.AddRectFilled(point(at), point(at).Add(xy(1, 1)), packed(tint))
		}
	}
}

// showIcon is a widget as high as a line of text.
func showIcon(name string, colour color.NRGBA) {
	side := imgui.TextLineHeight()
	imgui.TextUnformatted("") // which sits lower beside a field
	middle := imgui.ItemRectMin().Add(xy(side/2, side/2))
	drawIcon(imgui.WindowDrawList(), name, middle, inPoints(iconSize), colour)
	imgui.SameLineV(0, side+inPoints(7))
}

// fitted shortens the first line of some text to a width.
func fitted(text string, room float32) string {
	const mostRunes = 400
	text, _, _ = strings.Cut(text, "\n")
	runes := []rune(text)
	if len(runes) <= mostRunes && width(text) <= room {
		return text
	}
	n := sort.Search(min(len(runes), mostRunes), func(n int) bool { return width(string(runes[:n+1])+"…") > room })
	return string(runes[:n]) + "…"
}

// fittedEnd shortens a path from the front.
func fittedEnd(text string, room float32) string {
	runes := []rune(text)
	for width(text) > room && len(runes) > 0 {
		runes = runes[1:]
		text = "…" + string(runes)
	}
	return text
}

// row is a line of a list, with an icon and text on the left, and a note on the right.
type row struct {
	icon, text, note   string
	colour, noteColour color.NRGBA // zero for the usual
	indent, reserved   float32     // room to leave on the left and on the right
	selected           bool
}

func rowHeight() float32 { return inPoints(25) }

// draw reports a click. Give each row an ID of its own first.
func (r row) draw() bool {
	at := imgui.CursorScreenPos()
	size := xy(max(1, roomLeft()), rowHeight())
	imgui.SetNextItemAllowOverlap()
	clicked := imgui.InvisibleButton("row", size)
	clicked = clicked && !wasDoubleClick()
	list := imgui.WindowDrawList()
	switch {
	case r.selected:
		list.AddRectFilledV(at, at.Add(size), packed(chosen), inPoints(5), 0)
	case rowIsHovered():
		list.AddRectFilledV(at, at.Add(size), packed(well), inPoints(5), 0)
	}
	left := inPoints(7) + r.indent
	right := size.X - inPoints(7) - r.reserved
	if r.icon != "" {
		middle := at.Add(xy(left+inPoints(iconSize)/2, size.Y/2))
		drawIcon(list, r.icon, middle, inPoints(iconSize), cmp.Or(r.colour, dimInk))
		left += inPoints(iconSize + 9)
	}
	note := fitted(r.note, (right-left)*0.6)
	text := fitted(r.text, right-left-width(note+"  "))
	top := float32(int((size.Y - imgui.TextLineHeight()) / 2))
	list.AddTextVec2(at.Add(xy(left, top)), packed(cmp.Or(r.colour, ink)), text)
	list.AddTextVec2(at.Add(xy(right-width(note), top)), packed(cmp.Or(r.noteColour, dimInk)), note)
	return clicked || imgui.IsItemHovered() && doubleClicked()
}

// wasDoubleClick reports that the latest press was the second of two, which a row has acted on already.
func wasDoubleClick() bool {
	return imgui.CurrentIO().MouseClickedLastCount()[imgui.MouseButtonLeft] == 2
}

// rowIsHovered is true over the buttons on the latest row too.
func rowIsHovered() bool {
	const flags = imgui.HoveredFlagsAllowWhenOverlappedByItem | imgui.HoveredFlagsAllowWhenBlockedByActiveItem
	return imgui.IsItemHoveredV(flags)
}

// rows draws only those of n equal rows that can be seen.
func rows(n int, draw func(i int)) {
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	defer imgui.PopStyleVar()
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	clipper.BeginV(int32(n), rowHeight())
	for clipper.Step() {
		for i := clipper.DisplayStart(); i < clipper.DisplayEnd(); i++ {
			imgui.PushIDInt(i)
			draw(int(i))
			imgui.PopID()
		}
	}
}

// scrolling is a box of a fixed size whose content scrolls.
func scrolling(id string, size imgui.Vec2, content func()) {
	if imgui.BeginChildStrV(id, size, 0, 0) {
		content()
	}
	imgui.EndChild()
}

// framedList is scrolling on a dark ground.
func framedList(id string, size imgui.Vec2, content func()) {
	imgui.PushStyleColorVec4(imgui.ColFrameBg, vec4(paper))
	if imgui.BeginChildStrV(id, size, imgui.ChildFlagsFrameStyle, 0) {
		content()
	}
	imgui.EndChild()
	imgui.PopStyleColor()
}

// scrollTo brings row i of a list of equal rows into view.
func scrollTo(i int) {
	line := rowHeight()
	top := float32(i) * line
	imgui.SetScrollYFloat(max(min(imgui.ScrollY(), top), top+line-imgui.WindowHeight()))
}

// path starts a line through points, for the list to stroke or fill. The binding's AddPolyline and AddConvexPolyFilled
// pass only the first point on to C.
func path(list *imgui.DrawList, points []imgui.Vec2) *imgui.DrawList {
	for _, at := range points {
		list.PathLineTo(at)
	}
	return list
}

func toggleButton(text string, on bool) bool {
	if on {
		imgui.PushStyleColorVec4(imgui.ColButton, vec4(primary))
		imgui.PushStyleColorVec4(imgui.ColButtonHovered, vec4(primary))
		imgui.PushStyleColorVec4(imgui.ColText, vec4(white))
		defer imgui.PopStyleColorV(3)
	}
	return imgui.Button(text)
}

// ticksToFocus is how long a new text box may take to get the keyboard.
const ticksToFocus = 4

// stillTyping reports that the latest text box, which has been drawn for some ticks, has the keyboard or soon will.
func stillTyping(ticks int) bool {
	return imgui.IsItemActive() || !imgui.IsItemDeactivated() && ticks < ticksToFocus
}

func pressed(key imgui.Key) bool { return imgui.IsKeyPressedBoolV(key, false) }

func doubleClicked() bool { return imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) }

// falseFirst compares two flags, for sorting.
func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
