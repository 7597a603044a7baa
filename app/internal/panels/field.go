package panels

import (
	"cmp"
	"fmt"
	"image/color"
	"reflect"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/base/formula"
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
	latest      quantity.Typed // what was last typed
	latestAxis  int            // of the part of a vector that was last edited
	typingTicks int
	typingDrawn bool // in this tick

	// entered is the field whose number is on its way to a command. If that fails it takes the keyboard again, so that
	// the digits of a correction do not run as keys.
	entered        imgui.ID
	enteredText    string
	failuresBefore int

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
	w := f.ui.bench
	switch {
	case f.entered == 0:
	case w.Failures > f.failuresBefore && f.ui.dialog == nil:
		f.typing = f.entered
		f.typed = f.enteredText
		f.typingTicks = 0
		f.passedFor = 0
		f.entered = 0
	case w.Runner.Busy() == nil:
		f.entered = 0
	}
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

// argument is term, for a number or a formula among the arguments of a command.
func (f *fields) argument(
	id string, param *command.Param, value *starlark.Value, width float32, stripe color.NRGBA,
) edit {
	typed := quantity.ReaderOf(f.ui.bench.Session()).Of(*value, param.Unit)
	result := f.term(id, param, &typed, width, stripe)
	if result != untouched {
		*value = typed.Argument()
	}
	return result
}

// term is a value to drag sideways, or to click and type with units, arithmetic and parameters. One that has a formula
// is not dragged, which would lose that.
func (f *fields) term(id string, param *command.Param, typed *quantity.Typed, width float32, stripe color.NRGBA) edit {
	own := imgui.IDStr(id)
	value := &typed.Value
	if f.takeKeyboard() {
		f.startTyping(own, *typed)
	}
	if f.typing == own {
		return f.typeNumber(id, param, typed, width)
	}
	clicked := f.numberButton(id, param, *typed, width, stripe)
	result := untouched
	switch {
	case f.dragging == own && pressed(imgui.KeyEscape):
		imgui.InternalClearActiveID()
		f.dragging = 0
		*value = f.draggedFrom
		f.ui.afterTick(f.ui.bench.Commands.EndPreview)
	case typed.Formula == "" && imgui.IsItemActive() && imgui.IsMouseDraggingV(imgui.MouseButtonLeft, f.ui.px(3)):
		result = f.dragNumber(own, param, value)
	case f.dragging == own:
		f.dragging = 0
		result = changed
	case clicked:
		f.startTyping(own, *typed)
	}
	if f.dragging == own {
		f.draggingDrawn = true
	}
	return result
}

func (f *fields) numberButton(
	id string, param *command.Param, typed quantity.Typed, width float32, stripe color.NRGBA,
) bool {
	u := f.ui
	corner := imgui.CursorScreenPos()
	imgui.PushStyleVarX(imgui.StyleVarFramePadding, u.px(8))
	imgui.PushStyleVarVec2(imgui.StyleVarButtonTextAlign, xy(0, 0.5))
	text := shortened(typed.Value, width-u.px(14))
	if suffixed := text + f.suffix(param); fitsIn(suffixed, width-u.px(60)) {
		text = suffixed
	}
	colour := ink
	hint := command.Sentence(param.Help) + ".\tDrag: change\tClick: type, as in 1/4in or wall=2"
	if typed.Formula != "" {
		text = typed.Formula + "  = " + text
		if !fitsIn(text, width-u.px(14)) {
			text = fitted(typed.Formula, width-u.px(14))
		}
		colour = linkInk
		hint = typed.Formula + " is " + quantity.Format(typed.Value) + ".\tClick: type another"
	}
	imgui.PushStyleColorVec4(imgui.ColText, vec4(colour))
	clicked := imgui.ButtonV(label(text)+"###"+id, xy(width, 0))
	imgui.PopStyleColor()
	imgui.PopStyleVarV(2)
	stripeEnd := corner.Add(xy(u.px(2), imgui.FrameHeight()))
	imgui.WindowDrawList().AddRectFilledV(corner, stripeEnd, packed(stripe), u.px(2), imgui.DrawFlagsRoundCornersLeft)
	u.explain(hint)
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	return clicked
}

func fitsIn(text string, room float32) bool { return width(text) <= room }

// suffix is the unit of a parameter's numbers.
func (f *fields) suffix(param *command.Param) string {
	switch param.Unit {
	case command.Length:
		return unitSuffix(f.ui.bench.Scene(), "")
	case command.Angle:
		return "°"
	}
	return ""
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

func textOf(typed quantity.Typed) string { return cmp.Or(typed.Formula, quantity.Format(typed.Value)) }

func (f *fields) startTyping(id imgui.ID, typed quantity.Typed) {
	f.typing = id
	f.typed = textOf(typed)
	f.typingTicks = 0
	f.typingDrawn = true
}

func (f *fields) typeNumber(id string, param *command.Param, value *quantity.Typed, width float32) edit {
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
	own := f.typing
	f.typing = 0
	if pressed(imgui.KeyEscape) || f.typed == textOf(*value) {
		return untouched
	}
	if tabbed || pressed(imgui.KeyEnter) { // a click elsewhere means to leave
		f.entered = own
		f.enteredText = f.typed
		f.failuresBefore = f.ui.bench.Failures
	}
	parsed, err := f.read(param)
	if err != nil {
		f.ui.bench.Fail(err)
		return untouched
	}
	*value = parsed
	f.latest = parsed
	return changed
}

// read works out what has been typed. With a name and = before it, it first makes that a parameter.
func (f *fields) read(param *command.Param) (quantity.Typed, error) {
	numbers := quantity.ReaderOf(f.ui.bench.Session())
	name, text, declares := strings.Cut(f.typed, "=")
	name = strings.TrimSpace(name)
	if !declares {
		return numbers.Read(f.typed, param.Unit)
	}
	typed, err := numbers.Read(text, param.Unit)
	if err != nil || name == "" {
		return typed, err
	}
	if !formula.IsName(name) {
		return typed, fmt.Errorf("%q cannot be the name of a parameter", name)
	}
	unit := starlark.String(command.Length)
	if param.Unit == command.Angle {
		unit = starlark.String(command.Angle)
	} else if param.Plain().Kind() == reflect.Int {
		unit = "count"
	}
	f.ui.runBuiltin("set_parameter", starlark.String(name), typed.Argument(), starlark.None, starlark.None, unit)
	return quantity.Typed{Value: typed.Value, Formula: name}, nil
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
