package panels

import (
	"image/color"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
)

// edit is what has happened to a value in this tick. Of several, the greatest counts.
type edit int

const (
	untouched edit = iota
	changing       // it is still being dragged
	changed
)

// fields draws the widgets that edit values, and holds the state of the one that is being dragged or typed.
type fields struct {
	ui *ui

	typing      imgui.ID // a number
	typed       string
	typingTicks int
	typingDrawn bool // in this tick

	dragging      imgui.ID
	draggedFrom   float64
	draggingDrawn bool // in this tick

	editing imgui.ID // a text that has been changed to draft
	draft   string

	// Tab passes the keyboard to the next field of the same panel, which may not be drawn until the next tick.
	passedIn  imgui.ID
	passedFor int // ticks
}

func (f *fields) begin() {
	f.typingDrawn = false
	f.draggingDrawn = false
}

// end forgets a field whose panel has gone, and reports whether one has the keyboard.
func (f *fields) end() bool {
	f.passedFor = max(0, f.passedFor-1)
	if !f.typingDrawn {
		f.typing = 0
	}
	if !f.draggingDrawn {
		f.dragging = 0
	}
	return f.typing != 0 || f.dragging != 0 || f.passedFor > 0
}

func (f *fields) isDragging() bool { return f.dragging != 0 }

func (f *fields) passKeyboardOn() {
	f.passedIn = imgui.InternalCurrentWindow().ID()
	f.passedFor = 2
}

// takeKeyboard reports whether the keyboard was passed to the field about to be drawn.
func (f *fields) takeKeyboard() bool {
	passed := f.passedFor > 0 && f.passedIn == imgui.InternalCurrentWindow().ID()
	if passed {
		f.passedFor = 0
	}
	return passed
}

// textBox passes the keyboard on at Tab. A double click selects all of it, and not only a word.
func (f *fields) textBox(id string, text *string) (edited, tabbed bool) {
	const flags = imgui.InputTextFlagsAutoSelectAll | imgui.InputTextFlagsCallbackCompletion |
		imgui.InputTextFlagsCallbackAlways
	edited = imgui.InputTextWithHint(id, "", text, flags, func(data imgui.InputTextCallbackData) int {
		if data.EventFlag() == imgui.InputTextFlagsCallbackCompletion {
			tabbed = true
		}
		if doubleClicked() {
			data.SelectAll()
		}
		return 0
	})
	if tabbed {
		imgui.InternalClearActiveID()
		f.passKeyboardOn()
	}
	return edited, tabbed
}

// number is a value to drag sideways, or to click and type with units and arithmetic.
func (f *fields) number(id string, param *command.Param, value *float64, width float32, stripe color.NRGBA) edit {
	own := imgui.IDStr(id)
	if f.takeKeyboard() {
		f.startTyping(own, *value)
	}
	if f.typing == own {
		return f.typeNumber(id, param, value, width)
	}
	clicked := f.numberButton(id, param, *value, width, stripe)
	result := untouched
	switch {
	case f.dragging == own && pressed(imgui.KeyEscape):
		imgui.InternalClearActiveID()
		f.dragging = 0
		*value = f.draggedFrom
		f.ui.afterTick(f.ui.bench.Commands.EndPreview)
	case imgui.IsItemActive() && imgui.IsMouseDraggingV(imgui.MouseButtonLeft, f.ui.px(3)):
		result = f.dragNumber(own, param, value)
	case f.dragging == own:
		f.dragging = 0
		result = changed
	case clicked:
		f.startTyping(own, *value)
	}
	if f.dragging == own {
		f.draggingDrawn = true
	}
	return result
}

func (f *fields) numberButton(id string, param *command.Param, value float64, width float32, stripe color.NRGBA) bool {
	u := f.ui
	corner := imgui.CursorScreenPos()
	imgui.PushStyleVarX(imgui.StyleVarFramePadding, u.px(3))
	clicked := imgui.ButtonV(shortened(value, width-u.px(14))+"###"+id, xy(width, 0))
	imgui.PopStyleVar()
	stripeEnd := corner.Add(xy(u.px(3), imgui.FrameHeight()))
	imgui.WindowDrawList().AddRectFilledV(corner, stripeEnd, packed(stripe), u.px(2), imgui.DrawFlagsRoundCornersLeft)
	u.explain(command.Sentence(param.Help) + ".\tDrag: change\tClick: type, as in 1/4in")
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	return clicked
}

func (f *fields) dragNumber(own imgui.ID, param *command.Param, value *float64) edit {
	if f.dragging != own {
		f.dragging = own
		f.draggedFrom = *value
	}
	v := f.ui.bench.View
	lengthOfAPoint := v.Camera.Height() / float64(v.Size.Y) * v.Style.Scale
	rate := tool.Rate(param, f.draggedFrom, lengthOfAPoint)
	step := quantity.PowerOfTen(2 * rate)
	if tool.Counts(param, f.draggedFrom) {
		step = 1
	}
	travel := float64(imgui.MouseDragDeltaV(imgui.MouseButtonLeft, 0).X / f.ui.scale)
	dragged := tool.Clamp(param, quantity.Round(f.draggedFrom+rate*travel, step), step)
	if dragged == *value {
		return untouched
	}
	*value = dragged
	return changing
}

// shortened drops digits until a number fits, for as long as that makes it shorter.
func shortened(x float64, room float32) string {
	text := quantity.Format(x)
	for digits := 5; digits > 1 && width(text) > room; digits-- {
		if fewer := strconv.FormatFloat(x, 'g', digits, 64); len(fewer) < len(text) {
			text = fewer
		}
	}
	return text
}

func (f *fields) startTyping(id imgui.ID, value float64) {
	f.typing = id
	f.typed = quantity.Format(value)
	f.typingTicks = 0
	f.typingDrawn = true
}

func (f *fields) typeNumber(id string, param *command.Param, value *float64, width float32) edit {
	f.typingDrawn = true
	if f.typingTicks == 0 {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(width)
	_, tabbed := f.textBox("##typed"+id, &f.typed)
	f.typingTicks++
	if !tabbed && stillTyping(f.typingTicks) {
		return untouched
	}
	f.typing = 0
	if pressed(imgui.KeyEscape) || f.typed == quantity.Format(*value) {
		return untouched
	}
	parsed, err := quantity.Parse(f.typed, param.Unit, f.ui.bench.Scene().Unit())
	if err != nil {
		f.ui.bench.Fail(err)
		return untouched
	}
	*value = parsed
	return changed
}

// apply previews a command while a field is dragged, and runs it when that ends.
func (f *fields) apply(result edit, c *command.Command, args command.Args) {
	commands := &f.ui.bench.Commands
	switch result {
	case changing:
		f.ui.afterTick(func() { commands.Preview(c, args) })
	case changed:
		f.ui.afterTick(func() { commands.Commit(c, args) })
	}
}
