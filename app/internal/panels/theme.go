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
)

func vec4(c color.NRGBA) imgui.Vec4 {
	return imgui.Vec4{X: float32(c.R) / 255, Y: float32(c.G) / 255, Z: float32(c.B) / 255, W: float32(c.A) / 255}
}

func packed(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

func xy(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

// px turns points into whole pixels.
func (p *Panels) px(points float32) float32 { return float32(int(points*p.scale + 0.5)) }

func (p *Panels) pair(x, y float32) imgui.Vec2 { return xy(p.px(x), p.px(y)) }

func (p *Panels) applyTheme() {
	s := imgui.CurrentStyle()
	colours := s.Colors()
	for c, uses := range map[color.NRGBA][]imgui.Col{
		ink:       {imgui.ColText},
		dimInk:    {imgui.ColTextDisabled, imgui.ColScrollbarGrabActive},
		paper:     {imgui.ColWindowBg, imgui.ColPopupBg},
		darkPaper: {imgui.ColMenuBarBg, imgui.ColTitleBg, imgui.ColTitleBgActive},
		well:      {imgui.ColFrameBg, imgui.ColButton, imgui.ColSeparator},
		litWell: {
			imgui.ColBorder, imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColButtonHovered, imgui.ColHeaderHovered,
			imgui.ColScrollbarGrab, imgui.ColScrollbarGrabHovered,
		},
		chosen:      {imgui.ColHeader, imgui.ColHeaderActive, imgui.ColButtonActive, imgui.ColTextSelectedBg},
		view.Accent: {imgui.ColCheckMark, imgui.ColPlotHistogram, imgui.ColInputTextCursor},
		{}:          {imgui.ColScrollbarBg, imgui.ColNavCursor},
		{A: 120}:    {imgui.ColModalWindowDimBg},
	} {
		for _, use := range uses {
			colours[use] = vec4(c)
		}
	}
	s.SetColors(&colours)
	s.SetFontSizeBase(p.px(fontSize))
	s.SetWindowPadding(p.pair(10, 8))
	s.SetWindowMinSize(xy(1, 1))
	s.SetFramePadding(p.pair(7, 3))
	s.SetItemSpacing(p.pair(6, 5))
	s.SetItemInnerSpacing(p.pair(6, 4))
	s.SetCellPadding(p.pair(6, 2))
	s.SetScrollbarSize(p.px(11))
	s.SetSeparatorTextBorderSize(p.px(1))
	s.SetSeparatorTextPadding(p.pair(0, 2))
	s.SetFrameRounding(p.px(4))
	s.SetPopupRounding(p.px(6))
	s.SetWindowRounding(p.px(6))
	s.SetChildRounding(p.px(4))
	s.SetDisabledAlpha(0.45)
}
