package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

// toolbar has the selection modes, the tools and their settings.
type toolbar struct{}

func (t toolbar) draw(u *ui) {
	w := u.bench
	u.strip("toolbar", u.layout.toolbar, imgui.FrameHeight(), paper, func() {
		t.drawChoices(u, "select_mode", modeName(w.Scene()))
		t.drawIfRoom(u, 290, func() { t.drawChoices(u, "use_tool", w.Tools.Active.Name()) })
		t.drawIfRoom(u, 115, func() { u.dropDown("use_axes", command.Title(tool.AxesNames[w.Tools.Axes])+" axes") })
		t.drawIfRoom(u, 98, func() {
			u.builtinButton("snapping", "Snap")
			u.sameLine(2)
			u.dropDown("snap_to", "to")
		})
		t.drawIfRoom(u, 52, func() { u.builtinButton("xray", "X-ray") })
		t.drawIfRoom(u, 46, func() { u.builtinButton("play_mode", "Play") })
		t.drawIfRoom(u, 132, func() { u.builtinButton("palette", "Search commands") })
	})
}

// drawIfRoom leaves out a group of some width, in points, that would be cut off. The menus have it too.
func (toolbar) drawIfRoom(u *ui, width float32, draw func()) {
	const gap = 16
	if imgui.ItemRectMax().X+u.px(gap+width) <= float32(u.layout.toolbar.Max.X) {
		u.sameLine(gap)
		draw()
	}
}

// drawChoices has a button for each variant of a built-in command.
func (toolbar) drawChoices(u *ui, name, current string) {
	c := u.bench.Builtin(name)
	for i, variant := range c.MenuVariants() {
		if i > 0 {
			u.sameLine(2)
		}
		u.commandButton(c, variant, command.Title(variant), variant == current)
	}
}

// modeName is the choice of select_mode that is in force.
func modeName(s *scene.Scene) string {
	if s.BySurface() {
		return "surface"
	}
	return s.Selection().Mode().String()
}
