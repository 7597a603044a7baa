package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/workbench"
)

// brushPanel has the settings of the brush in hand.
type brushPanel struct{}

func (brushPanel) draw(u *ui) {
	brush := u.bench.Modes.Brush()
	c := brush.Command
	u.floating("brush", bottomLeft.in(u.layout.view, u.px(viewMargin)), bottomLeft, func() {
		imgui.AlignTextToFramePadding()
		showIcon(iconOf(c, ""), ink)
		inBold(func() { showText(ink, c.Title()) })
		u.fields.form(c, brush.Args)
		caption("", u.labelWidth(c))
		if workbench.ColourOf(c) >= 0 {
			u.commandChip(u.bench.Builtin("pick_colour"), "", chip{text: "Pick", on: u.bench.Modes.IsPickingColour()})
			u.sameLine(2)
		}
		u.commandChip(u.bench.Builtin("cancel"), "", chip{icon: "check", text: "Done"})
	})
}
