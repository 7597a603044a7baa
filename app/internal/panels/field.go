package panels

import (
	"image/color"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
)

// edit is what has happened to a value in this tick.
type edit int

const (
	untouched edit = iota
	changing       // it is still being dragged
	changed
)

// field is the state of the one value that is being dragged or typed.
type field struct {
	typing, dragging imgui.ID
	text             string
	editing          imgui.ID // a text that has been changed to draft
	draft            string
	from             float64 // the value when the drag began
	waiting          int     // ticks for which the text box has not had the keyboard
	seen             bool    // it was drawn in this tick
	dragSeen         bool
	// Tab passes the keyboard to the next field of the same panel, which may not be drawn until the next tick.
	passedIn  imgui.ID
	passedFor int // ticks
}

func (f *field) passOn() {
	f.passedIn = imgui.InternalCurrentWindow().ID()
	f.passedFor = 2
}

// takeKeyboard reports whether the keyboard was passed to the field about to be drawn.
func (f *field) takeKeyboard() bool {
	passed := f.passedFor > 0 && f.passedIn == imgui.InternalCurrentWindow().ID()
	if passed {
		f.passedFor = 0
	}
	return passed
}

// tabs watches a text box for Tab, and keeps a double click from selecting only a part of it.
func tabs(tabbed *bool) imgui.InputTextCallback {
	return func(data imgui.InputTextCallbackData) int {
		*tabbed = *tabbed || data.EventFlag() == imgui.InputTextFlagsCallbackCompletion
		if imgui.IsMouseDoubleClicked(0) {
			data.SelectAll()
		}
		return 0
	}
}

const fieldFlags = imgui.InputTextFlagsAutoSelectAll | imgui.InputTextFlagsCallbackCompletion | imgui.InputTextFlagsCallbackAlways

func (f *field) startTyping(id imgui.ID, value float64) {
	f.typing = id
	f.text = quantity.Format(value)
	f.waiting = 0
	f.seen = true
}

func (f *field) begin() { f.seen, f.dragSeen = false, false }

// end reports whether a field has the keyboard.
func (f *field) end() bool {
	f.passedFor = max(0, f.passedFor-1)
	if !f.seen {
		f.typing = 0
	}
	if !f.dragSeen { // its panel has gone
		f.dragging = 0
	}
	return f.typing != 0 || f.dragging != 0 || f.passedFor > 0
}

// number is a value to drag sideways, or to click and type with units and arithmetic.
func (p *Panels) number(id string, param *command.Param, value *float64, width float32, stripe color.NRGBA) edit {
	f := &p.field
	own := imgui.IDStr(id)
	if f.takeKeyboard() {
		f.startTyping(own, *value)
	}
	if f.typing == own {
		return p.typeNumber(id, param, value, width)
	}
	defer func() { f.dragSeen = f.dragSeen || f.dragging == own }()
	at := imgui.CursorScreenPos()
	imgui.PushStyleVarX(imgui.StyleVarFramePadding, p.px(3))
	clicked := imgui.ButtonV(shortened(*value, width-p.px(14))+"###"+id, xy(width, 0))
	imgui.PopStyleVar()
	imgui.WindowDrawList().AddRectFilledV(at, at.Add(xy(p.px(3), imgui.FrameHeight())), packed(stripe), p.px(2), imgui.DrawFlagsRoundCornersLeft)
	p.explain(command.Sentence(param.Help) + ".\tDrag: change\tClick: type, as in 1/4in")
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	switch {
	case f.dragging == own && pressed(imgui.KeyEscape):
		imgui.InternalClearActiveID()
		f.dragging, *value = 0, f.from
		p.do(p.bench.EndPreview)
	case imgui.IsItemActive() && imgui.IsMouseDraggingV(0, p.px(3)):
		if f.dragging != own {
			f.dragging, f.from = own, *value
		}
		v := p.bench.View
		rate := tool.Rate(param, f.from, v.Camera.Height()/float64(v.Size.Y)*v.Style.Scale)
		step := quantity.PowerOfTen(2 * rate)
		if tool.Counts(param, f.from) {
			step = 1
		}
		was := *value
		travel := float64(imgui.MouseDragDeltaV(0, 0).X / p.scale)
		*value = tool.Clamp(param, quantity.Round(f.from+rate*travel, step), step)
		if *value != was {
			return changing
		}
	case f.dragging == own:
		f.dragging = 0
		return changed
	case clicked:
		f.startTyping(own, *value)
	}
	return untouched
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

func (p *Panels) typeNumber(id string, param *command.Param, value *float64, width float32) edit {
	f, tab := &p.field, false
	f.seen = true
	if f.waiting == 0 {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(width)
	imgui.InputTextWithHint("##typed"+id, "", &f.text, fieldFlags, tabs(&tab))
	f.waiting++
	if !tab && (imgui.IsItemActive() || !imgui.IsItemDeactivated() && f.waiting < 4) {
		return untouched
	}
	f.typing = 0
	if tab {
		imgui.InternalClearActiveID()
		f.passOn()
	}
	if pressed(imgui.KeyEscape) || f.text == quantity.Format(*value) {
		return untouched
	}
	typed, err := quantity.Parse(f.text, param.Unit, p.bench.Scene().Unit())
	if err != nil {
		p.bench.Fail(err)
		return untouched
	}
	*value = typed
	return changed
}
