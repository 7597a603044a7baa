package panels

import (
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/live"
	"github.com/scorp/scorp/scene"
)

// toolbar floats at the top of the view, with the selection modes and the settings of the view.
type toolbar struct{}

// The room, in points, in which both of its parts have words, the modes alone have, and both fit at all.
const roomForWords, roomForModeWords, roomForSettings = 830, 690, 420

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
	drawSymmetry(u)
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

// drawSymmetry has the live settings of the first selected object.
func drawSymmetry(u *ui) {
	var settings live.Settings
	if parts := u.bench.Scene().Selection().Parts(); len(parts) > 0 {
		settings = live.Of(u.bench.Scene().Object(parts[0].Object))
	}
	button := chip{icon: "flip-horizontal-2", on: settings != live.Settings{}, opens: true}
	u.menuChip("live", button, "Symmetry, subdivision and snapping to a surface.", func(m menu) {
		choice := func(name, text string, isOn bool, value starlark.Value) {
			if (chip{text: text, on: isOn}).draw(name + text) {
				u.runBuiltin(name, value)
			}
			u.controls.name(name, text)
			u.sameLine(2)
		}
		caption("Symmetry", u.px(90))
		choice("set_symmetry", "Off", settings.Symmetry == "", starlark.None)
		for _, axis := range axisNames {
			choice("set_symmetry", command.Title(axis), settings.Symmetry == axis, starlark.String(axis))
		}
		imgui.NewLine()
		caption("Subdivision", u.px(90))
		choice("set_subdivision", "Off", settings.Levels == 0, starlark.MakeInt(0))
		for levels := 1; levels <= 3; levels++ {
			choice("set_subdivision", strconv.Itoa(levels), settings.Levels == levels, starlark.MakeInt(levels))
		}
		imgui.NewLine()
		imgui.Separator()
		m.entry(u.bench.Builtin("apply_subdivision"))
		m.entry(u.bench.Builtin("snap_to_surface"))
	})
}

// modeName is the choice of select_mode that is in force.
func modeName(s *scene.Scene) string {
	if s.BySurface() {
		return "surface"
	}
	return s.Selection().Mode().String()
}
