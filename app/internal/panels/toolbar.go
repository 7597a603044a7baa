package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/internal/command"
)

func (p *Panels) toolbar() {
	area := p.layout.toolbar
	bar("toolbar", area, xy(p.px(10), (float32(area.Dy())-imgui.FrameHeight())/2), paper, func() {
		mode := p.bench.Scene().Selection().Mode().String()
		p.variantButtons(p.bench.Find("select_mode"), func(variant string) bool { return variant == mode })
		p.gap()
		tools := p.bench.Find("use_tool")
		p.variantButtons(tools, tools.Checked)
		p.gap()
		axes := p.bench.Find("use_axes")
		for _, variant := range axes.MenuVariants() {
			if axes.Checked(variant) {
				p.dropDown(axes, command.Title(variant)+" axes")
			}
		}
		p.gap()
		p.switchButton("snapping", "Snap")
		imgui.SameLineV(0, p.px(2))
		p.dropDown(p.bench.Find("snap_to"), "to")
		p.gap()
		p.switchButton("xray", "X-ray")
		p.gap()
		p.switchButton("palette", "Search commands")
	})
}

func (p *Panels) gap() { imgui.SameLineV(0, p.px(16)) }

func (p *Panels) button(c *command.Command, title, variant string, on bool) {
	if toggleButton(title, on) {
		p.do(func() { p.bench.Choose(c, variant) })
	}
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
