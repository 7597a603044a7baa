package panels

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Sizes in points.
const (
	menuHeight     = 40
	stripWidth     = 46
	statusHeight   = 28
	timelineHeight = 38
	consoleHeight  = 190
	viewMargin     = 12 // round what floats over the view
)

// layout is where each part of the window is, in pixels. An absent part is empty.
type layout struct {
	window, menu, strip, console, timeline, status, view image.Rectangle
	docks                                                [2]image.Rectangle
}

// parts says what there is besides the view.
type parts struct {
	bars              bool // the menus, the tool strip and the status line
	console, timeline bool
	docks             [2]float32 // their widths in points, or zero
}

// layOut cuts each part off the view. None takes more than half of what is left, so a small window still has a view.
func layOut(size image.Point, scale float32, shown parts) layout {
	window := image.Rectangle{Max: size}
	l := layout{window: window, view: window}
	px := func(points float32) int { return int(toPixels(points, scale)) }
	if shown.bars {
		l.menu = l.cutTop(px(menuHeight))
		l.status = l.cutBottom(px(statusHeight))
		l.strip = l.cutLeft(px(stripWidth))
	}
	l.docks[rightDock] = l.cutRight(px(shown.docks[rightDock]))
	l.docks[leftDock] = l.cutLeft(px(shown.docks[leftDock]))
	if shown.console {
		l.console = l.cutBottom(px(consoleHeight))
	}
	if shown.timeline {
		l.timeline = l.cutBottom(px(timelineHeight))
	}
	return l
}

func (l *layout) cutLeft(width int) image.Rectangle {
	part := l.view
	l.view.Min.X += min(width, l.view.Dx()/2)
	part.Max.X = l.view.Min.X
	return part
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
