package panels

import (
	"fmt"
	"image/color"
	"math"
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
	formLabel = 84
	formValue = 204
)

// formFor reports whether a command has anything to put in a form.
func formFor(c *command.Command) bool {
	return slices.ContainsFunc(c.Params, func(p command.Param) bool { return !p.Pointed })
}

// form is a row for each parameter, which edits args in place.
func (p *Panels) form(c *command.Command, args command.Args) (result edit) {
	labels := p.px(formLabel)
	for _, param := range c.Params {
		labels = max(labels, width(command.Title(param.Name))+p.px(12))
	}
	for i := range c.Params {
		if param := &c.Params[i]; !param.Pointed {
			imgui.PushIDInt(int32(i))
			p.caption(command.Title(param.Name), labels)
			p.explain(command.Sentence(param.Help) + ".")
			result = max(result, p.optional(param, &args[i], p.px(formValue)))
			imgui.PopID()
		}
	}
	return result
}

func (p *Panels) caption(text string, width float32) {
	start := imgui.CursorPosX()
	imgui.AlignTextToFramePadding()
	say(dimInk, text)
	imgui.SameLine()
	imgui.SetCursorPosX(start + width)
}

// optional puts a check box before a value that may be None.
func (p *Panels) optional(param *command.Param, value *starlark.Value, width float32) (result edit) {
	if param.Type.Kind() != reflect.Pointer {
		return p.value(param, value, width)
	}
	if given := *value != starlark.None; imgui.Checkbox("##given", &given) {
		*value, result = starlark.None, changed
		if given {
			*value = param.Neutral()
		}
	}
	p.explain(command.Sentence(param.Help) + ".")
	imgui.SameLineV(0, p.px(2))
	if *value == starlark.None {
		say(dimInk, " not set")
		return result
	}
	return max(result, p.value(param, value, width-imgui.FrameHeight()-p.px(2)))
}

func (p *Panels) value(param *command.Param, value *starlark.Value, width float32) (result edit) {
	imgui.SetNextItemWidth(width)
	switch kind := param.Plain().Kind(); {
	case kind == reflect.Float64 || kind == reflect.Int:
		x := command.As[float64](*value)
		result = p.number("number", param, &x, width, color.NRGBA{})
		if result != untouched {
			*value = starlark.Float(x)
		}
		return result
	case param.Unit == "colour":
		result = colourField(value)
	case param.Plain() == reflect.TypeFor[mgl64.Vec3]():
		v := command.As[mgl64.Vec3](*value)
		result = p.vector(param, &v, width)
		if result != untouched {
			*value = command.Value(v)
		}
		return result
	case kind == reflect.Bool:
		if on := command.As[bool](*value); imgui.Checkbox("##on", &on) {
			*value = starlark.Bool(on)
			result = changed
		}
	case param.Choices != nil:
		result = choose(param.Choices, value)
	default:
		result = p.text(param, value)
	}
	p.explain(command.Sentence(param.Help) + ".")
	return result
}

func (p *Panels) vector(param *command.Param, v *mgl64.Vec3, width float32) (result edit) {
	for k := range v {
		if k > 0 {
			imgui.SameLineV(0, p.px(2))
		}
		result = max(result, p.number(param.Name+"xyz"[k:k+1], param, &v[k], (width-2*p.px(2))/3, view.AxisColour[k]))
	}
	return result
}

func colourField(value *starlark.Value) (result edit) {
	v := command.As[mgl64.Vec3](*value)
	channels := [3]float32{float32(v[0]), float32(v[1]), float32(v[2])}
	if imgui.ColorEdit3V("##colour", &channels, imgui.ColorEditFlagsDisplayHex|imgui.ColorEditFlagsNoOptions|imgui.ColorEditFlagsNoDragDrop) {
		for k, x := range channels {
			v[k] = math.Round(float64(x)*1000) / 1000
		}
		if v != command.As[mgl64.Vec3](*value) { // text that is half typed counts as a change in every tick
			*value = command.Value(v)
			result = changing
		}
	}
	if imgui.IsItemDeactivatedAfterEdit() {
		result = changed
	}
	return result
}

func choose(choices []string, value *starlark.Value) (result edit) {
	current := command.As[string](*value)
	if !imgui.BeginCombo("##choice", label(current)) {
		return untouched
	}
	for _, choice := range choices {
		if imgui.SelectableBoolV(label(choice), choice == current, 0, xy(0, 0)) {
			*value = starlark.String(choice)
			result = changed
		}
	}
	imgui.EndCombo()
	return result
}

// text edits a string as it is, and any other value as a Starlark literal.
func (p *Panels) text(param *command.Param, value *starlark.Value) edit {
	own := imgui.IDStr("##text")
	text, isString := starlark.AsString(*value)
	if !isString {
		text = (*value).String()
	}
	if p.field.editing == own {
		text = p.field.draft
	}
	if p.field.takeKeyboard() {
		imgui.SetKeyboardFocusHere()
	}
	tab := false
	if imgui.InputTextWithHint("##text", "", &text, fieldFlags, tabs(&tab)) {
		p.field.editing, p.field.draft = own, text
	}
	if tab {
		imgui.InternalClearActiveID()
		p.field.passOn()
	}
	if p.field.editing != own || imgui.IsItemActive() {
		return untouched
	}
	p.field.editing = 0
	if pressed(imgui.KeyEscape) {
		return untouched
	}
	parsed := starlark.Value(starlark.String(text))
	err := error(nil)
	if !isString {
		parsed, err = command.Literal(text)
	}
	if err != nil {
		p.bench.Fail(fmt.Errorf("%s must be %s", param.Name, param.TypeName()))
		return untouched
	}
	*value = parsed
	return changed
}
