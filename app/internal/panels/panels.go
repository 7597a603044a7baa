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

	caret     image.Rectangle
	composing string

	docks       docks
	outliner    outliner
	properties  properties
	parameters  parametersPanel
	history     historyPanel
	materials   materialsPanel
	uvs         uvPanel
	printer     printerPanel
	adjust      adjustPanel
	diameter    diameterTag
	section     sectionPanel
	console     console
	contextMenu contextMenu
}

// Open starts Dear ImGui. wake makes the frame loop run, from any goroutine.
func (p *Panels) Open(wake func()) {
	p.backend.open()
	fonts.open(wake)
	p.uvs.backend = &p.backend
	p.ui.controls.file = os.Getenv(ControlsVariable)
	p.docks.arrangement = loadArrangement()
	p.docks.panels = p.dockedPanels()
}

func (p *Panels) dockedPanels() map[string]*docked {
	titled := func(title string) func() string { return func() string { return title } }
	return map[string]*docked{
		"objects": {
			title: titled("Objects"), workspaces: command.Everywhere,
			draw: p.outliner.draw, buttons: p.outliner.drawButtons, listHeight: p.outliner.height,
		},
		"properties": {
			title:      func() string { return p.properties.title(&p.ui) },
			workspaces: command.Everywhere, draw: p.properties.draw,
		},
		"parameters": {
			title: titled("Parameters"), workspaces: command.Model,
			draw: p.parameters.draw, buttons: p.parameters.drawButtons,
		},
		"history": {
			title: titled("History"), workspaces: command.Model,
			draw: p.history.draw, buttons: p.history.drawButtons, listHeight: p.history.height,
		},
		"printer": {title: titled("Printer"), workspaces: command.Print, draw: p.printer.draw},
		"checks": {
			title: titled("Print checks"), shown: &p.ui.bench.Checks.Shown, switchedBy: "show_checks",
			draw: checksPanel{}.draw,
		},
		"materials": {
			title: titled("Materials"), shown: &p.materials.shown, switchedBy: "show_materials", draw: p.materials.draw,
		},
		"uvs": {
			title: titled("UVs"), shown: &p.uvs.shown, switchedBy: "show_uvs",
			draw: p.uvs.draw, listHeight: p.uvs.height, leastShare: 0.33,
		},
	}
}

// Close ends Dear ImGui.
func (p *Panels) Close() {
	fonts.close()
	imgui.DestroyContext()
}

// Lay divides up a window, and returns the part that is the viewport's.
func (p *Panels) Lay(size image.Point, scale float64) image.Rectangle {
	u := &p.ui
	if u.scale != float32(scale) || u.theme != u.bench.Config.Theme {
		u.theme = u.bench.Config.Theme
		u.scale = float32(scale)
		applyTheme(u)
	}
	u.layout = layOut(size, u.scale, parts{
		bars:     p.Shown,
		console:  p.console.shown,
		docks:    p.docks.widths(u.bench.Workspace, p.Shown, float32(size.X)/u.scale),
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
	u.taken.top = 0
	u.taken.bottomLeft = 0
	u.fields.begin()

	p.drawAll()
	p.drawComposition()

	u.popupOpen = imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	p.typing = u.fields.end() || p.outliner.renaming != scene.None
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
	if p.Shown {
		topBar{}.draw(u)
		toolStrip{}.draw(u)
		timeline{}.draw(u)
		p.drawOverView()
	}
	p.docks.draw(u, p.Shown)
	drawOverlay(u, p.Statistics)
	notices{}.draw(u)
	if p.console.shown {
		p.console.draw(u)
	}
	p.contextMenu.draw(u)
	u.drawDialog()
	if p.Shown {
		statusLine{}.draw(u) // last, since it explains whichever widget the pointer is on
	}
}

// drawOverView goes from the corners inward, since each part keeps clear of those before it.
func (p *Panels) drawOverView() {
	u := &p.ui
	w := u.bench
	newViewCube(u).draw(u)
	toolbar{}.draw(u)
	if w.View.Section.On {
		p.section.draw(u)
	}
	drawOffer(u)
	p.adjust.draw(u)
	switch {
	case w.Modes.Game() != nil:
		playPanel{}.draw(u)
	case w.StartPage:
		startPage{}.draw(u)
	case w.Modes.UsingTool():
		toolButtons{}.draw(u)
	case w.Modes.Brush() != nil:
		brushPanel{}.draw(u)
	default:
		actionBar{}.draw(u)
		hasTag := p.diameter.draw(u)
		p.adjust.drawOnModel(u, !hasTag)
	}
}

// Drawing returns the triangles of the latest tick: the same pointer for as long as they stay the same.
func (p *Panels) Drawing() *view.Panels { return p.backend.triangles() }
