package panels

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// colour is a code to type, and a swatch that opens a picker.
func (f *fields) colour(value *starlark.Value, width float32) edit {
	imgui.BeginGroup()
	defer imgui.EndGroup()
	imgui.SetNextItemWidth(width - imgui.FrameHeight() - f.ui.px(fieldGap))
	typed := f.colourCode(value)
	f.ui.sameLine(fieldGap)
	return max(typed, colourPicker(value))
}

func (f *fields) colourCode(value *starlark.Value) edit {
	before := command.As[mgl64.Vec3](*value)
	channel := func(k int) int { return int(math.Round(255 * before[k])) }
	code := command.Value(fmt.Sprintf("#%02X%02X%02X", channel(0), channel(1), channel(2)))
	if f.text(nil, &code) == untouched {
		return untouched
	}
	typed := strings.TrimSpace(command.As[string](code))
	channels, err := hex.DecodeString(strings.TrimPrefix(typed, "#"))
	if err != nil || len(channels) != 3 {
		f.ui.bench.Fail(fmt.Errorf("%q is no colour; type six digits, as in D9A633", typed))
		return untouched
	}
	*value = roundedColour(float32(channels[0])/255, float32(channels[1])/255, float32(channels[2])/255)
	return changed
}

func colourPicker(value *starlark.Value) (result edit) {
	const flags = imgui.ColorEditFlagsNoInputs | imgui.ColorEditFlagsNoOptions | imgui.ColorEditFlagsNoDragDrop
	before := command.As[mgl64.Vec3](*value)
	channels := [3]float32{float32(before[0]), float32(before[1]), float32(before[2])}
	if imgui.ColorEdit3V("##colour", &channels, flags) {
		after := roundedColour(channels[0], channels[1], channels[2])
		if command.As[mgl64.Vec3](after) != before { // text that is half typed counts as a change in every tick
			*value = after
			result = changing
		}
	}
	if imgui.IsItemDeactivatedAfterEdit() {
		result = changed
	}
	return result
}

func roundedColour(red, green, blue float32) starlark.Value {
	rounded := func(x float32) float64 { return math.Round(float64(x)*1000) / 1000 }
	return command.Value(mgl64.Vec3{rounded(red), rounded(green), rounded(blue)})
}
