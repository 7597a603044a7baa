package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
)

func (p *Panels) toolbar() {
	area := p.layout.toolbar
	bar("toolbar", area, xy(p.px(10), (float32(area.Dy())-imgui.FrameHeight())/2), paper, func() {
		mode := p.bench.Scene().Selection().Mode().String()
		tools := p.bench.Find("use_tool")
		axes := p.bench.Find("use_axes")
		p.variantButtons(p.bench.Find("select_mode"), func(variant string) bool { return variant == mode })
		// A group that would be cut off is left out, since the menus have it too. The widths are in points.
		for _, group := range []struct {
			width float32
			draw  func()
		}{
			{290, func() { p.variantButtons(tools, tools.Checked) }},
			{115, func() { p.dropDown(axes, command.Title(tool.AxesNames[p.bench.Axes])+" axes") }},
			{98, func() {
				p.switchButton("snapping", "Snap")
				imgui.SameLineV(0, p.px(2))
				p.dropDown(p.bench.Find("snap_to"), "to")
			}},
			{52, func() { p.switchButton("xray", "X-ray") }},
			{46, func() { p.switchButton("play_mode", "Play") }},
			{132, func() { p.switchButton("palette", "Search commands") }},
		} {
			if imgui.ItemRectMax().X+p.px(16+group.width) <= float32(area.Max.X) {
				imgui.SameLineV(0, p.px(16))
				group.draw()
			}
		}
	})
}

func (p *Panels) button(c *command.Command, title, variant string, on bool) {
	if toggleButton(title, on) {
		p.do(func() { p.bench.Choose(c, variant) })
	}
	p.explainCommand(c, variant)
}

func (p *Panels) explainCommand(c *command.Command, variant string) {
	if key := p.bench.KeyFor(c, variant); key != "" {
		p.explain(key + ": " + c.Doc)
	} else {
		p.explain(c.Doc)
	}
}

func (p *Panels) variantButtons(c *command.Command, on func(variant string) bool) {
	for i, variant := range c.MenuVariants() {
		if i > 0 {
			imgui.SameLineV(0, p.px(2))
		}
		p.button(c, command.Title(variant), variant, on(variant))
	}
}

func (p *Panels) switchButton(name, title string) {
	c := p.bench.Find(name)
	p.button(c, title, "", c.Checked != nil && c.Checked(""))
}

func (p *Panels) dropDown(c *command.Command, title string) {
	imgui.SetNextItemWidth(width(title) + imgui.FrameHeight() + p.px(12))
	if !imgui.BeginCombo("##"+c.Name, title) {
		p.explain(c.Doc)
		return
	}
	p.variantItems(c)
	imgui.EndCombo()
}
