package panels

import (
	"math"
	"reflect"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

// parametersPanel has a row for each parameter of the document. One with a range has a slider too.
type parametersPanel struct {
	held  string  // the name of that which is being dragged, or empty
	value float64 // which the document does not have until it is let go
}

func (*parametersPanel) drawButtons(u *ui, place int) {
	if u.titleButton("add", "plus", place, false, "Add a parameter, whose name any number field then takes.") {
		u.choose(u.bench.Builtin("set_parameter"), "")
	}
}

func (p *parametersPanel) draw(u *ui) {
	all := u.bench.Session().History.Parameters()
	nameWidth := u.px(propertyLabel)
	for _, parameter := range all {
		nameWidth = max(nameWidth, min(roomLeft()/2, width(parameter.Name)+u.px(10)))
	}
	for _, parameter := range all {
		imgui.PushIDStr(parameter.Name)
		caption(fitted(parameter.Name, nameWidth-u.px(6)), nameWidth)
		u.controls.name(parameter.Name, "name")
		u.itemMenu(func(m menu) {
			if m.action("remove_parameter", "Remove", true) {
				u.runBuiltin("remove_parameter", starlark.String(parameter.Name))
			}
		})
		p.drawValue(u, parameter)
		imgui.PopID()
	}
}

// paramOf describes a parameter of the document as that of an operation, for a field to edit.
func paramOf(p document.Parameter) *command.Param {
	param := &command.Param{Name: p.Name, Help: p.Name, Min: p.Min, Max: p.Max, Type: reflect.TypeFor[float64]()}
	if p.Unit == "count" {
		param.Type = reflect.TypeFor[int]()
	} else {
		param.Unit = command.Unit(p.Unit)
	}
	return param
}

func (p *parametersPanel) drawValue(u *ui, parameter document.Parameter) {
	const fieldWidth = 64
	typed := quantity.Typed{Value: parameter.Value, Formula: parameter.Formula}
	if p.held == parameter.Name {
		typed = quantity.Typed{Value: p.value}
	}
	result := untouched
	if span := parameter.Max - parameter.Min; parameter.Formula == "" && span > 0 && !math.IsInf(span, 0) {
		result = slider(u, parameter, &typed.Value, roomLeft()-u.px(fieldWidth+fieldGap))
		u.sameLine(fieldGap)
	}
	isSliding := imgui.IsItemActive()
	result = max(result, u.fields.term("value", paramOf(parameter), &typed, roomLeft(), transparent))
	u.controls.name(parameter.Name)

	if result == changing {
		p.held = parameter.Name
		p.value = typed.Value
	} else if p.held == parameter.Name && !isSliding && !u.fields.isDragging() {
		p.held = ""
	}
	set := u.bench.Builtin("set_parameter")
	args := set.Defaults()
	args[0] = starlark.String(parameter.Name)
	args[1] = typed.Argument()
	u.fields.apply(result, set, args)
}

func slider(u *ui, parameter document.Parameter, value *float64, width float32) (result edit) {
	const steps = 100
	step := quantity.PowerOfTen((parameter.Max - parameter.Min) / steps)
	if parameter.Unit == "count" {
		step = 1
	}
	place := float32(*value)
	imgui.SetNextItemWidth(width)
	low, high := float32(parameter.Min), float32(parameter.Max)
	if imgui.SliderFloatV("##slider", &place, low, high, "", imgui.SliderFlagsNoInput) {
		slid := max(parameter.Min, min(parameter.Max, quantity.Round(float64(place), step)))
		if slid != *value {
			*value = slid
			result = changing
		}
	}
	share := max(0, min(1, float32(*value-parameter.Min)/(high-low)))
	end := xy(imgui.ItemRectMin().X+max(u.px(6), share*width), imgui.ItemRectMax().Y)
	imgui.WindowDrawList().AddRectFilledV(imgui.ItemRectMin(), end, packed(filled), u.px(5), 0)
	u.controls.name(parameter.Name, "slider")
	if imgui.IsItemDeactivatedAfterEdit() {
		result = changed
	}
	return result
}
