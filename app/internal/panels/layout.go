package panels

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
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

// layout is where each part of the window is, in pixels. An absent part is empty.
type layout struct{ window, menu, toolbar, sidebar, console, timeline, status, view image.Rectangle }

// parts says what there is besides the view.
type parts struct {
	bars              bool // the menus, the toolbar, the sidebar and the status line
	console, timeline bool
}

// layOut cuts each part off the view. None takes more than half of what is left, so a small window still has a view.
func layOut(size image.Point, scale float32, shown parts) layout {
	window := image.Rectangle{Max: size}
	l := layout{window: window, view: window}
	px := func(points float32) int { return int(toPixels(points, scale)) }
	if shown.bars {
		l.menu = l.cutTop(px(menuHeight))
		l.status = l.cutBottom(px(statusHeight))
		l.toolbar = l.cutTop(px(toolbarHeight))
		l.sidebar = l.cutRight(px(sidebarWidth))
	}
	if shown.console {
		l.console = l.cutBottom(px(consoleHeight))
	}
	if shown.timeline {
		l.timeline = l.cutBottom(px(timelineHeight))
	}
	return l
}

func (l *layout) cutTop(height int) image.Rectangle {
	part := l.view
	l.view.Min.Y += min(height, l.view.Dy()/2)
	part.Max.Y = l.view.Min.Y
	return part
}

func (l *layout) cutBottom(height int) image.Rectangle {
	part := l.view
	l.view.Max.Y -= min(height, l.view.Dy()/2)
	part.Min.Y = l.view.Max.Y
	return part
}

func (l *layout) cutRight(width int) image.Rectangle {
	part := l.view
	l.view.Max.X -= min(width, l.view.Dx()/2)
	part.Min.X = l.view.Max.X
	return part
}

// anchor is a place in the view, from (0, 0) at the top left to (1, 1) at the bottom right.
type anchor imgui.Vec2

var (
	topLeft      = anchor{X: 0, Y: 0}
	topMiddle    = anchor{X: 0.5, Y: 0}
	topRight     = anchor{X: 1, Y: 0}
	bottomLeft   = anchor{X: 0, Y: 1}
	bottomMiddle = anchor{X: 0.5, Y: 1}
)

// in gives the point of an area, a margin in from its edges.
func (a anchor) in(area image.Rectangle, margin float32) imgui.Vec2 {
	from := point(area.Min).Add(xy(margin, margin))
	size := point(area.Size()).Sub(xy(2*margin, 2*margin))
	return from.Add(xy(a.X*size.X, a.Y*size.Y))
}
