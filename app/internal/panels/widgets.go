package panels

import (
	"cmp"
	"image"
	"image/color"
	"sort"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

const fixedWindow = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoSavedSettings |
	imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsNoNav | imgui.WindowFlagsNoDocking

func point(at image.Point) imgui.Vec2 { return xy(float32(at.X), float32(at.Y)) }

// bar is a panel that fills a part of the window.
func bar(name string, area image.Rectangle, padding imgui.Vec2, colour color.NRGBA, content func()) {
	imgui.SetNextWindowPos(point(area.Min))
	imgui.SetNextWindowSize(point(area.Size()))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 0)
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	imgui.PushStyleColorVec4(imgui.ColWindowBg, vec4(colour))
	open := imgui.BeginV(name, nil, fixedWindow|imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse)
	imgui.PopStyleColor()
	imgui.PopStyleVarV(3)
	if open {
		content()
	}
	imgui.End()
}

// floating is a panel over the view, as large as its content. pivot says which of its corners is at the point.
func floating(name string, at, pivot imgui.Vec2, flags imgui.WindowFlags, content func()) {
	imgui.SetNextWindowPosV(at, imgui.CondAlways, pivot)
	imgui.SetNextWindowBgAlpha(0.94)
	if imgui.BeginV(name, nil, fixedWindow|imgui.WindowFlagsAlwaysAutoResize|flags) {
		content()
	}
	imgui.End()
}

func child(name string, height float32, content func()) {
	if imgui.BeginChildStrV(name, xy(0, height), 0, imgui.WindowFlagsNoNav) {
		content()
	}
	imgui.EndChild()
}

// say shows text as it is. ImGui's other text calls would read % and ## in it.
func say(colour color.NRGBA, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, vec4(colour))
	imgui.TextUnformatted(text)
	imgui.PopStyleColor()
}

// sayWrapped wraps at a width, or with zero at the edge of the panel.
func sayWrapped(colour color.NRGBA, text string, width float32) {
	if width > 0 {
		width += imgui.CursorPosX()
	}
	imgui.PushTextWrapPosV(width)
	say(colour, text)
	imgui.PopTextWrapPos()
}

// label makes text safe as the label of a widget, where ## would hide the rest.
func label(text string) string { return strings.ReplaceAll(text, "##", "#\u00a0#") }

func width(text string) float32 { return imgui.CalcTextSize(text).X }

// fitted shortens text to a width.
func fitted(text string, room float32) string {
	text, _, _ = strings.Cut(text, "\n")
	runes := []rune(text)
	if len(runes) <= 400 && width(text) <= room {
		return text
	}
	n := sort.Search(min(len(runes), 400), func(n int) bool { return width(string(runes[:n+1])+"…") > room })
	return string(runes[:n]) + "…"
}

// row is a line of a list, with text on the left and a note on the right.
type row struct {
	text, note         string
	colour, noteColour color.NRGBA // zero for the usual
	indent, reserved   float32     // room to leave on the left and on the right
	selected           bool
}

// draw reports a click. Give each row an ID of its own first.
func (r row) draw() bool {
	at := imgui.CursorScreenPos()
	room := imgui.ContentRegionAvail().X - r.reserved
	if r.selected {
		r.noteColour = cmp.Or(r.noteColour, ink) // dim ink is lost on that ground
		imgui.PushStyleColorVec4(imgui.ColHeaderHovered, vec4(chosen))
		defer imgui.PopStyleColor()
	}
	clicked := imgui.SelectableBoolV("##row", r.selected, imgui.SelectableFlagsAllowDoubleClick|imgui.SelectableFlagsAllowOverlap|imgui.SelectableFlagsNoAutoClosePopups, xy(0, 0))
	note := fitted(r.note, room*0.6)
	list := imgui.WindowDrawList()
	list.AddTextVec2(at.Add(xy(r.indent, 0)), packed(cmp.Or(r.colour, ink)), fitted(r.text, room-r.indent-width(note+"  ")))
	list.AddTextVec2(at.Add(xy(room-width(note), 0)), packed(cmp.Or(r.noteColour, dimInk)), note)
	return clicked
}

// rows draws only those of n equal rows that can be seen.
func rows(n int, draw func(i int)) {
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	for clipper.BeginV(int32(n), imgui.TextLineHeightWithSpacing()); clipper.Step(); {
		for i := clipper.DisplayStart(); i < clipper.DisplayEnd(); i++ {
			imgui.PushIDInt(i)
			draw(int(i))
			imgui.PopID()
		}
	}
}

// scrollTo brings row i of a list of equal rows into view.
func scrollTo(i int) {
	line := imgui.TextLineHeightWithSpacing()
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
		imgui.PushStyleColorVec4(imgui.ColButton, vec4(chosen))
		imgui.PushStyleColorVec4(imgui.ColButtonHovered, vec4(chosen))
		defer imgui.PopStyleColorV(2)
	}
	return imgui.Button(text)
}

// cover notes that the current panel lies over the view.
func (p *Panels) cover() {
	from := imgui.WindowPos()
	to := imgui.WindowPos().Add(imgui.WindowSize())
	p.covered = append(p.covered, image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y)))
}

// explain puts text in the status line while the pointer is on the latest widget.
func (p *Panels) explain(text string) {
	if imgui.IsItemHoveredV(imgui.HoveredFlagsAllowWhenDisabled) {
		p.explanation = text
	}
}
