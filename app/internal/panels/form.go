package panels

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

// Sizes in points.
const (
	formLabel = 76
	formValue = 190
	fieldGap  = 2 // between the parts of one value
)

// hasForm reports whether a command has anything to put in a form.
func hasForm(c *command.Command) bool {
	return slices.ContainsFunc(c.Params, func(p command.Param) bool { return !p.Pointed })
}

func (u *ui) labelWidth(c *command.Command) float32 {
	widest := u.px(formLabel)
	for _, param := range c.Params {
		widest = max(widest, width(command.Title(param.Name))+u.px(12))
	}
	return widest
}

// form is a row for each parameter, which edits args in place.
func (f *fields) form(c *command.Command, args command.Args) (result edit) {
	u := f.ui
	labelWidth := u.labelWidth(c)
	for i := range c.Params {
		param := &c.Params[i]
		if param.Pointed {
			continue
		}
		imgui.PushIDInt(int32(i))
		caption(command.Title(param.Name), labelWidth)
		u.explainParam(param)
		room := u.px(formValue)
		if param.Type.Kind() == reflect.Pointer {
			result = max(result, f.optional(param, &args[i], room))
		} else {
			result = max(result, f.value(param, &args[i], room))
		}
		imgui.PopID()
	}
	return result
}

// caption goes before a field, and takes a fixed width.
func caption(text string, width float32) {
	start := imgui.CursorPosX()
	imgui.AlignTextToFramePadding()
	showText(dimInk, text)
	imgui.SameLine()
	imgui.SetCursorPosX(start + width)
}

// optional puts a check box before a value that may be None.
func (f *fields) optional(param *command.Param, value *starlark.Value, width float32) (result edit) {
	u := f.ui
	given := *value != starlark.None
	if imgui.Checkbox("##given", &given) {
		result = changed
		*value = starlark.None
		if given {
			*value = param.Neutral()
		}
	}
	u.controls.name(param.Name, "given")
	u.explainParam(param)
	u.sameLine(fieldGap)
	if *value == starlark.None {
		showText(dimInk, " not set")
		return result
	}
	return max(result, f.value(param, value, width-imgui.FrameHeight()-u.px(fieldGap)))
}

// value draws the field that suits a parameter.
func (f *fields) value(param *command.Param, value *starlark.Value, width float32) (result edit) {
	imgui.SetNextItemWidth(width)
	switch kind := param.Plain().Kind(); {
	case kind == reflect.Float64 || kind == reflect.Int:
		return f.numberValue(param, value, width)
	case param.Unit == command.Colour:
		result = f.colour(value, width)
	case param.Plain() == reflect.TypeFor[mgl64.Vec3]():
		return f.vectorValue(param, value, width)
	case kind == reflect.Bool:
		result = checkField(value)
	case param.Choices != nil:
		result = f.ui.choiceField(param.Choices, value)
	default:
		result = f.text(param, value)
	}
	f.ui.controls.name(param.Name)
	f.ui.explainParam(param)
	return result
}

func (f *fields) numberValue(param *command.Param, value *starlark.Value, width float32) edit {
	result := f.argument("number", param, value, width, transparent)
	f.ui.controls.name(param.Name)
	return result
}

var axisNames = [3]string{"x", "y", "z"}

func (f *fields) vectorValue(param *command.Param, value *starlark.Value, width float32) (result edit) {
	each := (width - 2*f.ui.px(fieldGap)) / 3
	parts := make(starlark.Tuple, 3)
	for k, axis := range axisNames {
		if k > 0 {
			f.ui.sameLine(fieldGap)
		}
		parts[k] = *value // one number may stand for three
		if command.IsSequence(*value) && starlark.Len(*value) == 3 {
			parts[k] = (*value).(starlark.Indexable).Index(k)
		}
		if own := f.argument(param.Name+axis, param, &parts[k], each, view.AxisColour[k]); own != untouched {
			result = max(result, own)
			f.latestAxis = k
		}
		f.ui.controls.name(param.Name, axis)
	}
	if result != untouched {
		*value = parts
	}
	return result
}

// vector is vectorValue for plain numbers. It also gives them as they were typed, with any formula.
func (f *fields) vector(param *command.Param, v *mgl64.Vec3, width float32) (written starlark.Value, result edit) {
	written = command.Value(*v)
	result = f.vectorValue(param, &written, width)
	if result != untouched {
		for k, part := range written.(starlark.Tuple) {
			v[k] = f.latest.Value
			if _, isFormula := part.(starlark.String); !isFormula {
				v[k] = command.As[float64](part)
			}
		}
	}
	return written, result
}

func checkField(value *starlark.Value) edit {
	on := command.As[bool](*value)
	if !imgui.Checkbox("##on", &on) {
		return untouched
	}
	*value = starlark.Bool(on)
	return changed
}

func (u *ui) choiceField(choices []string, value *starlark.Value) (result edit) {
	current := command.As[string](*value)
	list := imgui.WindowDrawList()
	arrow := imgui.CursorScreenPos().Add(xy(imgui.CalcItemWidth()-inPoints(13), imgui.FrameHeight()/2))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, xy(inPoints(8), inPoints(8)))
	open := imgui.BeginComboV("##choice", label(current), imgui.ComboFlagsNoArrowButton)
	imgui.PopStyleVar()
	drawIcon(list, "chevron-down", arrow, inPoints(13), dimInk)
	if !open {
		return untouched
	}
	for _, choice := range choices {
		if imgui.SelectableBoolV(label(choice), choice == current, 0, xy(0, 0)) {
			*value = starlark.String(choice)
			result = changed
		}
		u.controls.name("choice", choice)
	}
	imgui.EndCombo()
	return result
}

// text edits a string as it is, and any other value as a Starlark literal.
func (f *fields) text(param *command.Param, value *starlark.Value) edit {
	own := imgui.IDStr("##text")
	text, isString := starlark.AsString(*value)
	if !isString {
		text = (*value).String()
	}
	if f.editing == own {
		text = f.draft
	}
	if f.takeKeyboard() {
		imgui.SetKeyboardFocusHere()
	}
	if edited, _ := f.textBox("##text", &text); edited {
		f.editing = own
		f.draft = text
	}
	if f.editing != own || imgui.IsItemActive() {
		return untouched
	}
	f.editing = 0
	if pressed(imgui.KeyEscape) {
		return untouched
	}
	if isString {
		*value = starlark.String(text)
		return changed
	}
	parsed, err := command.Literal(text)
	if err != nil {
		f.ui.bench.Fail(fmt.Errorf("%s must be %s", param.Name, param.TypeName()))
		return untouched
	}
	*value = parsed
	return changed
}
