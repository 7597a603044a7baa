package window

import (
	"errors"
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/vk"
)

// lay fits the panels and the view to the window, and returns its size in pixels.
func (w *Window) lay() image.Point {
	size, pointSize := w.surface.measure()
	size = image.Pt(max(1, size.X), max(1, size.Y))
	v, scale := w.Bench.View, pointSize*w.surface.scale
	area := w.panels.Lay(size, scale)
	v.Size = area.Size()
	v.Style.Scale = scale
	w.corner = mgl64.Vec2{float64(area.Min.X), float64(area.Min.Y)}
	return size
}

// mostTicks lets input in again if a widget asks for something in every tick.
const mostTicks = 12

// tick runs the panels some times, and whatever the user asks of them.
func (w *Window) tick(times int) {
	for left := mostTicks; times > 0 && left > 0; times, left = times-1, left-1 {
		w.lay()
		w.Bench.Stage() // the status line tells of what is under the pointer
		elapsed := time.Since(w.ticked)
		w.ticked = time.Now()
		for _, action := range w.panels.Tick(min(elapsed, time.Second)) {
			action()
			times = max(times, 3)
		}
	}
	w.surface.setCursor(w.panels.Cursor())
}

// draw draws a frame, if it would differ from the one on the screen.
func (w *Window) draw(hurry bool) {
	if hurry && w.surface.hidden() || w.renderer == nil {
		return
	}
	began := time.Now()
	size := w.lay()
	frame := view.Frame{Stage: w.Bench.Stage(), Window: size, Corner: image.Pt(int(w.corner[0]), int(w.corner[1])), Panels: w.panels.Drawing(), Hurry: hurry}
	if !w.dirty && frame == w.drawn {
		return
	}
	stats, err := w.renderer.Draw(&frame)
	if errors.Is(err, vk.ErrLost) {
		w.rebuildRenderer(err)
		return
	} else if err != nil {
		w.Bench.Failure = err
	}
	w.losses = 0
	if frame.Stage != w.drawn.Stage || w.options.Frames > 0 {
		w.panels.Statistics = w.meter.add(began, time.Since(began), stats)
	}
	w.drawn, w.dirty = frame, stats.Again
}

// Flush implements workbench.Screen. Input can outrun the frames, and a ray must go through the picture that it led to.
func (w *Window) Flush() view.Stage {
	if stage := w.Bench.Stage(); stage.Index != w.drawn.Index || stage.View != w.drawn.View || stage.Style != w.drawn.Style {
		w.draw(true)
		return stage
	}
	return w.drawn.Stage
}

// Capture implements workbench.Screen.
func (w *Window) Capture() (func() (*image.RGBA, error), error) {
	w.tick(2) // the menu that asked for it has closed by then
	for w.draw(false); w.losses > 0 && w.Bench.Failure == nil; {
		w.draw(false)
	}
	if w.Bench.Failure != nil {
		return nil, w.Bench.Failure
	}
	return w.renderer.Capture(), nil
}
