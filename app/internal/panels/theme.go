package panels

import (
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/display/view"
)

const fontSize = 16 // points

var (
	ink       = color.NRGBA{222, 226, 234, 255}
	dimInk    = color.NRGBA{146, 154, 170, 255}
	paper     = color.NRGBA{29, 32, 38, 255}
	darkPaper = color.NRGBA{21, 23, 28, 255}
	well      = color.NRGBA{46, 50, 60, 255}
	litWell   = color.NRGBA{62, 68, 82, 255}
	chosen    = color.NRGBA{128, 80, 30, 255}
	good      = color.NRGBA{130, 210, 130, 255}
	warning   = color.NRGBA{240, 200, 100, 255}
	bad       = color.NRGBA{255, 125, 115, 255}

	shade       = color.NRGBA{A: 120}
	transparent = color.NRGBA{}
)

func vec4(c color.NRGBA) imgui.Vec4 {
	return imgui.Vec4{X: float32(c.R) / 255, Y: float32(c.G) / 255, Z: float32(c.B) / 255, W: float32(c.A) / 255}
}

func packed(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// colourUses gives the parts of ImGui's widgets that each colour is for.
var colourUses = map[color.NRGBA][]imgui.Col{
	ink:       {imgui.ColText},
	dimInk:    {imgui.ColTextDisabled, imgui.ColScrollbarGrabActive},
	paper:     {imgui.ColWindowBg, imgui.ColPopupBg},
	darkPaper: {imgui.ColMenuBarBg, imgui.ColTitleBg, imgui.ColTitleBgActive},
	well:      {imgui.ColFrameBg, imgui.ColButton, imgui.ColSeparator},
	litWell: {
		imgui.ColBorder, imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColButtonHovered,
		imgui.ColHeaderHovered, imgui.ColScrollbarGrab, imgui.ColScrollbarGrabHovered,
	},
	chosen:      {imgui.ColHeader, imgui.ColHeaderActive, imgui.ColButtonActive, imgui.ColTextSelectedBg},
	view.Accent: {imgui.ColCheckMark, imgui.ColPlotHistogram, imgui.ColInputTextCursor},
	transparent: {imgui.ColScrollbarBg, imgui.ColNavCursor},
	shade:       {imgui.ColModalWindowDimBg},
}

func applyTheme(u *ui) {
	s := imgui.CurrentStyle()
	colours := s.Colors()
	for c, uses := range colourUses {
		for _, use := range uses {
			colours[use] = vec4(c)
		}
	}
	s.SetColors(&colours)
	s.SetFontSizeBase(u.px(fontSize))
	s.SetWindowPadding(u.pair(10, 8))
	s.SetWindowMinSize(xy(1, 1))
	s.SetFramePadding(u.pair(7, 3))
	s.SetItemSpacing(u.pair(6, 5))
	s.SetItemInnerSpacing(u.pair(6, 4))
	s.SetCellPadding(u.pair(6, 2))
	s.SetScrollbarSize(u.px(11))
	s.SetSeparatorTextBorderSize(u.px(1))
	s.SetSeparatorTextPadding(u.pair(0, 2))
	s.SetFrameRounding(u.px(4))
	s.SetPopupRounding(u.px(6))
	s.SetWindowRounding(u.px(6))
	s.SetChildRounding(u.px(4))
	s.SetDisabledAlpha(0.45)
}
