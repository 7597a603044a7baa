// Package panels is the menus, panels and dialogs, in Dear ImGui. Menus, the palette and forms are all made from the
// registry, so no operation has any code here.
//
// Each panel is a type that holds its own state and has a draw method, which takes the ui that they all share. A new
// panel is a field of Panels and a line in drawAll. A new dialog implements dialog, and is passed to ui.open.
package panels

import (
	"image"
	"os"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/scene"
)

// Panels belongs to the frame loop. There can be one at a time.
type Panels struct {
	// Shown is false when the viewport has the whole window. Menus, dialogs and errors still come up over it.
	Shown bool
	// Statistics is the text to show over the view, when that is asked for.
	Statistics string

	ui      ui
	backend backend
	typing  bool // a value is being typed or dragged, or an object renamed

	sidebar     sidebar
	adjust      adjustPanel
	materials   materialsPanel
	uvs         uvPanel
	console     console
	contextMenu contextMenu
}

// Open starts Dear ImGui.
func (p *Panels) Open() {
	p.ui.mono = p.backend.open()
	p.ui.controls.file = os.Getenv(ControlsVariable)
}

// Close ends Dear ImGui.
func (p *Panels) Close() { imgui.DestroyContext() }

// Lay divides up a window, and returns the part that is the viewport's.
func (p *Panels) Lay(size image.Point, scale float64) image.Rectangle {
	u := &p.ui
	if u.scale != float32(scale) {
		u.scale = float32(scale)
		applyTheme(u)
	}
	u.layout = layOut(size, u.scale, parts{
		bars:     p.Shown,
		console:  p.console.shown,
		timeline: p.Shown && u.bench.View.Cast.Clips != nil,
	})
	return u.layout.view
}

// Tick lets the panels take their input and draw themselves. It returns what the user asked for, to be run afterwards.
func (p *Panels) Tick(elapsed time.Duration) (actions []func()) {
	u := &p.ui
	p.backend.beginFrame(u.layout.window.Size(), elapsed)
	u.explanation = ""
	u.covered = u.covered[:0]
	u.fields.begin()

	p.drawAll()

	u.popupOpen = imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	p.typing = u.fields.end() || p.sidebar.outliner.renaming != scene.None
	if u.popupOpen && u.dialog == nil && pressed(imgui.KeyEscape) {
		imgui.InternalClosePopupToLevel(0, true)
	}
	u.publishControls()
	p.backend.endFrame()
	actions = u.actions
	u.actions = nil
	return actions
}

func (p *Panels) drawAll() {
	u := &p.ui
	drawOverlay(u, p.Statistics)
	if p.Shown && !p.materials.shown { // which covers it
		newCompass(u).draw(u)
	}
	notices{besideMaterials: p.materials.shown}.draw(u)
	if p.Shown {
		menuBar{}.draw(u)
		toolbar{}.draw(u)
		p.sidebar.draw(u, &p.adjust)
		p.adjust.draw(u)
		playPanel{}.draw(u)
		timeline{}.draw(u)
	}
	if u.bench.Checks.Shown {
		checksPanel{}.draw(u)
	} else if p.uvs.shown { // they have one place
		p.uvs.draw(u)
	}
	if p.materials.shown {
		p.materials.draw(u)
	}
	if p.console.shown {
		p.console.draw(u)
	}
	p.contextMenu.draw(u)
	u.drawDialog()
	if p.Shown {
		statusLine{}.draw(u) // last, since it explains whichever widget the pointer is on
	}
}

// Drawing returns the triangles of the latest tick: the same pointer for as long as they stay the same.
func (p *Panels) Drawing() *view.Panels { return p.backend.triangles() }

// Register adds the commands that show panels.
func (p *Panels) Register(r *command.Registry, w *workbench.Workbench) {
	u := &p.ui
	u.bench = w
	u.fields.ui = u
	w.Dialogs = dialogs{u}
	action := func(c command.Command, run func()) { workbench.Declare(w, r, c, workbench.Plain(run)) }
	toggle := func(c command.Command, shown *bool) {
		viewport.Switch(r, w, c, func(*viewport.Viewport) *bool { return shown })
	}
	action(command.Command{
		Name:  "palette",
		Label: "Search commands",
		Doc:   "Search all commands by name, and run one.",
		Group: "Help",
	}, func() { u.open(new(palette)) })
	action(command.Command{
		Name:  "show_keys",
		Doc:   "List the keys in force.",
		Group: "Help",
	}, func() { u.open(new(keyList)) })
	action(command.Command{
		Name:     "context_menu",
		Doc:      "Open the menu for the selection.",
		Unlisted: true,
	}, func() {
		w.Picker.PickForMenu()
		p.contextMenu.requested = true
	})
	action(command.Command{
		Name:    "console",
		Doc:     "Show or hide the Starlark console.",
		Group:   "Tools",
		Checked: func(string) bool { return p.console.shown },
	}, p.console.toggle)
	toggle(command.Command{
		Name:  "show_checks",
		Label: "Print checks",
		Doc:   "List what would spoil a 3D print.",
		Group: "Solid",
	}, &w.Checks.Shown)
	toggle(command.Command{
		Name:  "show_materials",
		Label: "Materials",
		Doc:   "Assign and edit materials.",
		Group: "Surface",
	}, &p.materials.shown)
	toggle(command.Command{
		Name:  "show_uvs",
		Label: "UV view",
		Doc:   "Show where the selected objects lie on their texture.",
		Group: "Surface",
	}, &p.uvs.shown)
	toggle(command.Command{
		Name:       "show_panels",
		Doc:        "Show the menus and panels round the viewport.",
		Group:      "View",
		DuringTool: true,
	}, &p.Shown)
}
