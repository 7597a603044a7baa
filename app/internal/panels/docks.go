package panels

import (
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/command"
)

// docked is a panel that lives in a dock.
type docked struct {
	title func() string
	draw  func(*ui)
	// buttons draws any that go at the end of the title. place is the first that is free.
	buttons func(u *ui, place int)
	// listHeight is that of all the rows of a panel that scrolls. Any other gets the height that its content takes.
	listHeight func(*ui) float32

	// leastShare is of the window's width. The dock takes that until the user sets its width.
	leastShare float32

	// It is on show in some workspaces, or else while a switch is on, which a command turns off.
	workspaces command.Workspace
	shown      *bool
	switchedBy string

	contentHeight float32
	top           float32 // of its title, in the latest tick
}

// docks stacks the panels beside the view.
type docks struct {
	arrangement
	panels map[string]*docked
	moving string // the panel whose title is being dragged
}

// Sizes in points.
const (
	titleHeight = 32
	dockPadding = 8
	gripSize    = 5 // of the edges that are dragged
)

// shownIn lists the panels on show in a dock. Without bars those are only the ones that have been switched on.
func (d *docks) shownIn(side int, workspace command.Workspace, bars bool) []string {
	return sorted.Where(d.Docks[side], func(name string) bool {
		p := d.panels[name]
		if p.shown != nil {
			return *p.shown
		}
		return bars && p.workspaces&workspace != 0
	})
}

func (d *docks) widths(workspace command.Workspace, bars bool, window float32) (widths [2]float32) {
	for side := range widths {
		for _, name := range d.shownIn(side, workspace, bars) {
			widths[side] = max(widths[side], d.Widths[side])
			if d.Widths[side] == usualDock {
				widths[side] = max(widths[side], d.panels[name].leastShare*window)
			}
		}
	}
	return widths
}

func (d *docks) draw(u *ui, bars bool) {
	for side, area := range u.layout.docks {
		if area.Empty() {
			continue
		}
		u.bar(dockNames[side]+"_dock", area, xy(0, 0), paper, func() {
			imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
			scrolling("panels", xy(0, 0), func() { d.drawStack(u, d.shownIn(side, u.bench.Workspace, bars)) })
			imgui.PopStyleVar()
			d.drawEdge(u, side, area)
		})
	}
	if d.moving != "" {
		d.followMove(u, bars)
	}
}

func (d *docks) heightsOf(u *ui, names []string) []float32 {
	demands := make([]demand, len(names))
	room := imgui.WindowHeight() - float32(len(names))*(u.px(titleHeight)+u.px(gripSize))
	last := -1
	for i, name := range names {
		p := d.panels[name]
		switch resized := u.px(d.Heights[name]); {
		case d.Collapsed[name]:
			continue
		case resized > 0:
			demands[i] = demand{resized, resized}
		case p.listHeight != nil:
			demands[i] = demand{p.listHeight(u), 3 * rowHeight()}
		default:
			demands[i] = demand{max(u.px(4), p.contentHeight), max(u.px(4), p.contentHeight)}
		}
		last = i
	}
	heights := shareOut(demands, room)
	for _, height := range heights {
		room -= height
	}
	if last >= 0 {
		heights[last] += max(0, room)
	}
	return heights
}

func (d *docks) drawStack(u *ui, names []string) {
	heights := d.heightsOf(u, names)
	for i, name := range names {
		imgui.PushIDStr(name)
		outer := u.controls.panel
		u.controls.panel = name
		d.drawTitle(u, name)
		if !d.Collapsed[name] {
			d.drawContent(u, name, heights[i])
		}
		if i < len(names)-1 {
			d.drawDivider(u, name, heights[i])
		}
		u.controls.panel = outer
		imgui.PopID()
	}
}

func (d *docks) drawTitle(u *ui, name string) {
	p := d.panels[name]
	at := imgui.CursorScreenPos()
	size := xy(max(1, roomLeft()), u.px(titleHeight))
	p.top = at.Y
	imgui.SetNextItemAllowOverlap()
	if imgui.InvisibleButton("title", size) && d.moving == "" {
		u.runBuiltin("collapse_panel", starlark.String(name))
	}
	u.controls.name("title")
	u.explain("Click: fold or unfold\tDrag: move it, here or to the other side")
	if imgui.IsItemActive() && imgui.IsMouseDraggingV(imgui.MouseButtonLeft, u.px(6)) {
		d.moving = name
	}
	arrow := "chevron-down"
	if d.Collapsed[name] {
		arrow = "chevron-right"
	}
	list := imgui.WindowDrawList()
	middle := size.Y/2 + u.px(2)
	drawIcon(list, arrow, at.Add(xy(u.px(dockPadding+15), middle)), u.px(14), dimInk)
	inBold(func() {
		corner := at.Add(xy(u.px(dockPadding+28), middle-imgui.TextLineHeight()/2))
		list.AddTextVec2(corner, packed(ink), fitted(p.title(), size.X-u.px(100)))
	})
	next := imgui.CursorScreenPos()
	place := 0
	if p.shown != nil {
		if u.titleButton("close", "x", place, false, "Close this panel.") {
			u.runBuiltin(p.switchedBy, starlark.False)
		}
		place++
	}
	if p.buttons != nil && !d.Collapsed[name] {
		p.buttons(u, place)
	}
	imgui.SetCursorScreenPos(next)
	imgui.Dummy(xy(0, 0))
}

// titleButton is an icon at the end of a panel's title, or some places in from that. It reports a click.
func (u *ui) titleButton(name, icon string, place int, on bool, help string) bool {
	below := imgui.CursorScreenPos()
	x := rightEdge() - u.px(dockPadding) - float32(place+1)*rowHeight()
	imgui.SetCursorScreenPos(xy(x, below.Y-u.px(titleHeight-5)))
	clicked := chip{icon: icon, height: 25, on: on}.draw(name)
	u.controls.name(name)
	u.tip("", "", help)
	imgui.SetCursorScreenPos(below)
	return clicked
}

func (d *docks) drawContent(u *ui, name string, height float32) {
	p := d.panels[name]
	padding := u.pair(dockPadding, 0)
	if p.listHeight == nil {
		padding.X += u.px(7) // to line up with the text of rows
	}
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	open := imgui.BeginChildStrV(name, xy(0, height), imgui.ChildFlagsAlwaysUseWindowPadding, imgui.WindowFlagsNoNav)
	imgui.PopStyleVar()
	if open {
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, u.px(4))
		u.controls.within(name, func() { p.draw(u) })
		imgui.PopStyleVar()
		p.contentHeight = imgui.CursorPosY()
	}
	imgui.EndChild()
}

// drawDivider is dragged to set the height of the panel above it. A double click leaves that to its content again.
func (d *docks) drawDivider(u *ui, name string, height float32) {
	imgui.InvisibleButton("divider", xy(max(1, roomLeft()), u.px(gripSize)))
	u.controls.name("divider")
	u.explain("Drag: resize\tDouble click: fit its content")
	imgui.WindowDrawList().AddRectFilled(
		xy(imgui.ItemRectMin().X, imgui.ItemRectMax().Y-u.px(1)), imgui.ItemRectMax(), packed(rule))
	if d.Collapsed[name] {
		return
	}
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		imgui.SetMouseCursor(imgui.MouseCursorResizeNS)
	}
	switch {
	case imgui.IsItemHovered() && doubleClicked():
		delete(d.Heights, name)
	case imgui.IsItemActive() && imgui.IsMouseDraggingV(imgui.MouseButtonLeft, u.px(2)):
		dragged := height + imgui.MousePos().Y - imgui.ItemRectMin().Y - u.px(gripSize)/2
		d.Heights[name] = max(rowHeight(), dragged) / u.scale
	case imgui.IsItemDeactivated():
		d.save()
	}
}

// drawEdge is dragged to set the width of a dock. It is a child of its own, so that it lies over the panels.
func (d *docks) drawEdge(u *ui, side int, area image.Rectangle) {
	x := float32(area.Min.X)
	lineX := area.Min.X
	if side == leftDock {
		x = float32(area.Max.X) - u.px(gripSize)
		lineX = area.Max.X - int(u.px(1))
	}
	size := xy(u.px(gripSize), float32(area.Dy()))
	imgui.SetCursorScreenPos(xy(x, float32(area.Min.Y)))
	scrolling("edge", size, func() {
		u.drawRule(image.Pt(lineX, area.Min.Y), image.Pt(lineX, area.Max.Y))
		imgui.InvisibleButton("edge", size)
		u.controls.name("edge")
		if imgui.IsItemHovered() || imgui.IsItemActive() {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		}
		if imgui.IsItemActive() && imgui.IsMouseDraggingV(imgui.MouseButtonLeft, u.px(2)) {
			dragged := float32(area.Max.X) - imgui.MousePos().X
			if side == leftDock {
				dragged = imgui.MousePos().X - float32(area.Min.X)
			}
			d.Widths[side] = max(narrowestDock, min(widestDock, dragged/u.scale))
		}
		if imgui.IsItemDeactivated() {
			d.save()
		}
	})
}

// followMove shows where the panel that is being dragged would go, and puts it there when it is let go.
func (d *docks) followMove(u *ui, bars bool) {
	pointer := imgui.MousePos()
	view := u.layout.view
	side := rightDock
	if pointer.X < float32(view.Min.X+view.Max.X)/2 {
		side = leftDock
	}
	area := u.layout.docks[side]
	from, to := point(area.Min), point(area.Max)
	above := ""
	if area.Empty() {
		from.X -= float32(side) * u.px(d.Widths[side])
		to.X = from.X + u.px(d.Widths[side])
	} else {
		from.Y = to.Y - u.px(4)
		for _, name := range slices.Backward(d.shownIn(side, u.bench.Workspace, bars)) {
			if top := d.panels[name].top; pointer.Y < top+2*u.px(titleHeight) {
				above = name
				from.Y = top
			}
		}
		to.Y = from.Y + u.px(4)
	}
	list := imgui.ForegroundDrawListViewportPtr()
	list.AddRectFilled(from, to, packed(tool.Faded(primary, 150)))
	drawTag(u, list, pointer.Add(u.pair(14, 4)), white, d.panels[d.moving].title())
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		u.runBuiltin("dock_panel", starlark.String(d.moving), starlark.String(dockNames[side]), starlark.String(above))
		d.moving = ""
	}
}
