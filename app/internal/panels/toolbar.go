package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/scene"
)

// toolbar floats at the top of the view, with the selection modes and the settings of the view.
type toolbar struct{}

// The room, in points, in which both of its parts have words, the modes alone have, and both fit at all.
const roomForWords, roomForModeWords, roomForSettings = 780, 640, 440

var modeIcons = map[string]string{
	"object": "box", "surface": "surface", "face": "face", "edge": "edge", "vertex": "vertex",
}

func (t toolbar) draw(u *ui) {
	room := float32(u.layout.view.Dx())/u.scale - cubeSize - 2*viewMargin
	at := topLeft.in(u.layout.view, u.px(viewMargin))
	u.floatingRow("toolbar", at, topLeft, func() {
		c := u.bench.Builtin("select_mode")
		for _, mode := range c.MenuVariants() {
			button := chip{icon: modeIcons[mode], on: mode == modeName(u.bench.Scene())}
			if room >= roomForModeWords || button.on && room >= roomForSettings+70 {
				button.text = command.Title(mode)
			}
			u.commandChip(c, mode, button)
			u.sameLine(2)
		}
		at.X += imgui.WindowWidth() + u.px(10)
		u.taken.top = imgui.WindowHeight() + u.px(viewMargin)
	})
	if room >= roomForSettings {
		u.floatingRow("settings", at, topLeft, func() { t.drawSettings(u, room >= roomForWords) })
	}
}

func (toolbar) drawSettings(u *ui, hasWords bool) {
	w := u.bench
	words := func(text string) string {
		if hasWords {
			return text
		}
		return ""
	}
	u.commandChip(w.Builtin("snapping"), "", chip{text: words("Snap")})
	u.sameLine(0)
	snapTo := w.Builtin("snap_to")
	u.menuChip("snap_to", chip{icon: "chevron-down"}, snapTo.Doc, func(m menu) { m.variants(snapTo) })
	u.sameLine(2)
	u.dropDown("use_axes", words(command.Title(tool.AxesNames[w.Tools.Axes])))
	u.sameLine(2)
	u.commandChip(w.Builtin("xray"), "", chip{})
	u.sameLine(2)
	shading := chip{icon: "sun", text: words(command.Title(view.MatcapNames[w.View.Style.Matcap])), opens: true}
	u.menuChip("shading", shading, "How the model is drawn.", func(m menu) {
		m.variants(w.Builtin("shading"))
		imgui.Separator()
		m.entry(w.Builtin("environment"))
		for _, name := range []string{"show_edges", "wireframe", "orthographic", "section", "four_views"} {
			m.entry(w.Builtin(name))
		}
	})
}

// modeName is the choice of select_mode that is in force.
func modeName(s *scene.Scene) string {
	if s.BySurface() {
		return "surface"
	}
	return s.Selection().Mode().String()
}
