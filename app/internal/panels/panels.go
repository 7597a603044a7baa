// Package panels is the menus, panels and dialogs, in Dear ImGui. Menus, the palette and forms are all made from the
// registry, so no operation has any code here.
package panels

import (
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

// Sizes in points.
const (
	menuHeight     = 26
	toolbarHeight  = 34
	statusHeight   = 26
	timelineHeight = 36
	sidebarWidth   = 300
	consoleHeight  = 190
)

// Panels belongs to the frame loop. There can be one at a time.
type Panels struct {
	// Shown is false when the viewport has the whole window. Menus, dialogs and errors still come up over it.
	Shown bool
	// Statistics is the text to show over the view, when that is asked for.
	Statistics string

	bench  *workbench.Workbench
	mono   *imgui.Font
	scale  float32
	layout layout

	atlas          *image.NRGBA
	drawing, spare *view.Panels

	// later holds what was asked for during a tick. It runs after it, since a command may itself draw a frame.
	later         []func()
	explanation   string
	covered       []image.Rectangle // by panels over the view
	popup, typing bool              // a menu is open; a number is being typed
	openMenu      bool
	dialog        dialog
	dialogOpened  bool
	folder        string // where the file browser was last used

	field      field
	adjust     adjust
	outliner   outliner
	properties properties
	history    historyList
	console    console
	materials  materials
	body       bodyFields
	uvs        uvView
}

// Open starts Dear ImGui.
func (p *Panels) Open() {
	imgui.CreateContext()
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures | imgui.BackendFlagsRendererHasVtxOffset | imgui.BackendFlagsHasMouseCursors)
	io.SetConfigInputTrickleEventQueue(false) // the window ticks after each stroke, so a queue would only lag behind it
	io.SetConfigInputTextCursorBlink(false)   // it would keep an idle window drawing
	io.Fonts().SetTexMinWidth(1024)
	io.Fonts().SetTexMinHeight(512)
	addFont(goregular.TTF)
	p.mono = addFont(gomono.TTF)
	p.drawing = new(view.Panels)
	p.spare = new(view.Panels)
}

// Close ends Dear ImGui.
func (p *Panels) Close() { imgui.DestroyContext() }

// layout is where each part of the window is, in pixels. An absent part is empty.
type layout struct{ window, menu, toolbar, sidebar, console, timeline, status, view image.Rectangle }

// Lay divides up a window, and returns the part that is the viewport's.
func (p *Panels) Lay(size image.Point, scale float64) image.Rectangle {
	if p.scale != float32(scale) {
		p.scale = float32(scale)
		p.applyTheme()
	}
	rest := image.Rectangle{Max: size}
	// No part takes more than half of what is left, so that a small window still has a view.
	cut := func(edge *int, sign int, points float32, room int) image.Rectangle {
		whole := rest
		*edge += sign * min(int(p.px(points)), room/2)
		switch edge {
		case &rest.Min.Y:
			whole.Max.Y = *edge
		case &rest.Max.Y:
			whole.Min.Y = *edge
		default:
			whole.Min.X = *edge
		}
		return whole
	}
	l := layout{window: rest}
	if p.Shown {
		l.menu = cut(&rest.Min.Y, 1, menuHeight, rest.Dy())
		l.status = cut(&rest.Max.Y, -1, statusHeight, rest.Dy())
		l.toolbar = cut(&rest.Min.Y, 1, toolbarHeight, rest.Dy())
		l.sidebar = cut(&rest.Max.X, -1, sidebarWidth, rest.Dx())
	}
	if p.console.open {
		l.console = cut(&rest.Max.Y, -1, consoleHeight, rest.Dy())
	}
	if p.Shown && p.bench.View.Cast.Clips != nil {
		l.timeline = cut(&rest.Max.Y, -1, timelineHeight, rest.Dy())
	}
	l.view = rest
	p.layout = l
	return rest
}

// Tick lets the panels take their input and draw themselves. It returns what the user asked for, to be run afterwards.
func (p *Panels) Tick(elapsed time.Duration) (asked []func()) {
	io := imgui.CurrentIO()
	io.SetDisplaySize(point(p.layout.window.Size()))
	io.SetDeltaTime(float32(max(elapsed.Seconds(), 1e-5)))
	imgui.NewFrame()
	p.explanation, p.covered = "", p.covered[:0]
	p.field.begin()
	p.overView()
	if p.Shown {
		p.menuBar()
		p.toolbar()
		p.sidebar()
		p.adjustPanel()
		p.playPanel()
		p.timeline()
	}
	if p.bench.Checks.Shown {
		p.checksPanel()
	} else if p.uvs.shown { // they have one place
		p.uvPanel()
	}
	if p.materials.shown {
		p.materialsPanel()
	}
	if p.console.open {
		p.consolePanel()
	}
	p.contextMenu()
	p.showDialog()
	if p.Shown {
		p.statusLine()
	}
	p.popup = imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	p.typing = p.field.end() || p.outliner.renaming != 0
	if p.popup && p.dialog == nil && pressed(imgui.KeyEscape) {
		imgui.InternalClosePopupToLevel(0, true)
	}
	imgui.Render()
	p.serveAtlas()
	asked, p.later = p.later, nil
	return asked
}

func (p *Panels) do(action func()) { p.later = append(p.later, action) }

func (p *Panels) sidebar() {
	bar("sidebar", p.layout.sidebar, p.pair(10, 6), paper, func() {
		child("scrolled", 0, func() { // it scrolls only in a low window
			line := imgui.TextLineHeightWithSpacing()
			imgui.SeparatorText("Objects")
			listed := float32(max(4, len(p.outliner.lines))) * line
			child("objects", max(3*line, min(listed, float32(p.layout.sidebar.Dy())*0.27)), p.outlinerPanel)
			imgui.SeparatorText("Properties")
			p.propertiesPanel()
			imgui.SeparatorText("History")
			child("history", max(3*line, imgui.WindowHeight()-imgui.CursorPosY()), p.historyPanel)
		})
	})
}

// Register adds the commands that show panels.
func (p *Panels) Register(r *command.Registry, w *workbench.Workbench) {
	p.bench, w.Dialogs = w, p
	show := func(c command.Command, make func() dialog) {
		workbench.Declare(w, r, c, workbench.Plain(func() { p.open(make()) }))
	}
	show(command.Command{Name: "palette", Label: "Search commands", Doc: "Search all commands by name, and run one.", Group: "Help"}, func() dialog { return new(palette) })
	show(command.Command{Name: "show_keys", Doc: "List the keys in force.", Group: "Help"}, func() dialog { return new(keyList) })
	workbench.Declare(w, r, command.Command{Name: "context_menu", Doc: "Open the menu for the selection.", Unlisted: true}, workbench.Plain(func() {
		w.PickForMenu()
		p.openMenu = true
	}))
	workbench.Declare(w, r, command.Command{Name: "console", Doc: "Show or hide the Starlark console.", Group: "Tools", Checked: func(string) bool { return p.console.open }},
		workbench.Plain(func() { p.console.open, p.console.focus = !p.console.open, !p.console.open }))
	viewport.Switch(r, w, command.Command{Name: "show_checks", Label: "Print checks", Doc: "List what would spoil a 3D print.", Group: "Solid"}, func(*viewport.Viewport) *bool { return &w.Checks.Shown })
	viewport.Switch(r, w, command.Command{Name: "show_materials", Label: "Materials", Doc: "Assign and edit materials.", Group: "Surface"}, func(*viewport.Viewport) *bool { return &p.materials.shown })
	viewport.Switch(r, w, command.Command{Name: "show_uvs", Label: "UV view", Doc: "Show where the selected objects lie on their texture.", Group: "Surface"}, func(*viewport.Viewport) *bool { return &p.uvs.shown })
	viewport.Switch(r, w, command.Command{Name: "show_panels", Doc: "Show the menus and panels round the viewport.", Group: "View", DuringTool: true}, func(*viewport.Viewport) *bool { return &p.Shown })
}
