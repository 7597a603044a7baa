package panels

import (
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Sizes in points.
const (
	fontSize = 16
	iconSize = 16
)

// The colours in force. Like Dear ImGui's own style, they are the program's and not a panel's.
var (
	ink, dimInk, linkInk color.NRGBA // text; the same, faint; a formula or a key
	good, warning, bad   color.NRGBA
	paper, card          color.NRGBA // what is docked; what floats
	well, litWell, rule  color.NRGBA // a field; one under the pointer, or a button that is on; a dividing line
	chosen, filled       color.NRGBA // a selected row; the part of a slider up to its value
)

var (
	primary     = rgb(0x3b6fd8)
	white       = rgb(0xffffff)
	transparent = color.NRGBA{}
)

// colours gives each of those in the dark theme and in the light one.
var colours = map[*color.NRGBA][2]uint32{
	&ink:     {0xe2e5ea, 0x1e2228},
	&dimInk:  {0x9399a4, 0x626a76},
	&linkInk: {0x8fb4ff, 0x2456c0},
	&good:    {0x6fcf8a, 0x1c7c3e},
	&warning: {0xf0c060, 0x945f00},
	&bad:     {0xff7d73, 0xc22b20},
	&paper:   {0x1b1d21, 0xf6f7f9},
	&card:    {0x23262c, 0xffffff},
	&well:    {0x2d3037, 0xe9ebef},
	&litWell: {0x3d424c, 0xd8dce3},
	&rule:    {0x363a42, 0xd3d7de},
	&chosen:  {0x324256, 0xd3e1f8},
	&filled:  {0x3a4d6e, 0xb9cef2},
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func vec4(c color.NRGBA) imgui.Vec4 {
	return imgui.Vec4{X: float32(c.R) / 255, Y: float32(c.G) / 255, Z: float32(c.B) / 255, W: float32(c.A) / 255}
}

func packed(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// colourUses gives the parts of ImGui's widgets that each colour is for.
var colourUses = map[*color.NRGBA][]imgui.Col{
	&ink:    {imgui.ColText, imgui.ColInputTextCursor},
	&dimInk: {imgui.ColTextDisabled, imgui.ColScrollbarGrabActive},
	&paper:  {imgui.ColMenuBarBg},
	&card:   {imgui.ColWindowBg, imgui.ColPopupBg},
	&well:   {imgui.ColFrameBg, imgui.ColButton, imgui.ColHeaderHovered},
	&rule:   {imgui.ColBorder, imgui.ColSeparator},
	&litWell: {
		imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColButtonHovered, imgui.ColButtonActive,
		imgui.ColScrollbarGrab, imgui.ColScrollbarGrabHovered,
	},
	&chosen:      {imgui.ColHeader, imgui.ColHeaderActive},
	&filled:      {imgui.ColTextSelectedBg},
	&linkInk:     {imgui.ColCheckMark, imgui.ColPlotHistogram, imgui.ColDragDropTarget},
	&transparent: {imgui.ColScrollbarBg, imgui.ColNavCursor, imgui.ColSliderGrab, imgui.ColSliderGrabActive},
}

func applyTheme(u *ui) {
	for colour, each := range colours {
		*colour = rgb(each[u.theme])
	}
	s := imgui.CurrentStyle()
	all := s.Colors()
	for colour, uses := range colourUses {
		for _, use := range uses {
			all[use] = vec4(*colour)
		}
	}
	s.SetColors(&all)
	s.SetFontSizeBase(u.px(fontSize))
	s.SetWindowPadding(u.pair(12, 10))
	s.SetWindowMinSize(xy(1, 1))
	s.SetFramePadding(u.pair(8, 4))
	s.SetItemSpacing(u.pair(6, 5))
	s.SetItemInnerSpacing(u.pair(6, 4))
	s.SetCellPadding(u.pair(6, 2))
	s.SetScrollbarSize(u.px(9))
	s.SetSeparatorTextBorderSize(u.px(1))
	s.SetSeparatorTextPadding(u.pair(0, 2))
	s.SetFrameRounding(u.px(5))
	s.SetPopupRounding(u.px(8))
	s.SetWindowRounding(u.px(8))
	s.SetChildRounding(u.px(5))
	s.SetWindowBorderSize(u.px(1))
	s.SetPopupBorderSize(u.px(1))
	s.SetDisabledAlpha(0.45)
}
