package window

import (
	"errors"
	"image"
	"time"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/vk"
)

// lay fits the panels and the view to the window, and returns its size in pixels.
func (w *Window) lay() image.Point {
	size, pointSize := w.surface.measure()
	size = image.Pt(max(1, size.X), max(1, size.Y))
	scale := pointSize * w.surface.scale
	area := w.panels.Lay(size, scale)
	w.Bench.View.Size = area.Size()
	w.Bench.View.Style.Scale = scale
	w.viewCorner = area.Min
	return size
}

const (
	// mostTicks lets input in again if a widget asks for something in every tick.
	mostTicks = 12
	// ticksAfterAction lets the panels catch up with what an action has changed.
	ticksAfterAction = 2
)

// tick runs the panels some times, and whatever the user asks of them.
func (w *Window) tick(times int) {
	for done := 0; done < min(times, mostTicks); done++ {
		w.lay()
		w.Bench.Stage() // the status line tells of what is under the pointer
		elapsed := time.Since(w.lastTick)
		w.lastTick = time.Now()
		for _, action := range w.panels.Tick(min(elapsed, time.Second)) {
			action()
			times = max(times, done+1+ticksAfterAction)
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
	frame := view.Frame{
		Stage:  w.Bench.Stage(),
		Window: size,
		Corner: w.viewCorner,
		Panels: w.panels.Drawing(),
		Hurry:  hurry,
	}
	if !w.dirty && frame == w.drawn {
		return
	}
	stats, err := w.renderer.Draw(&frame)
	if errors.Is(err, vk.ErrLost) {
		w.rebuildRenderer(err)
		return
	}
	if err != nil {
		w.Bench.Failure = err
	}
	w.losses = 0
	if frame.Stage != w.drawn.Stage || w.countsFrames() {
		w.panels.Statistics = w.meter.add(began, time.Since(began), stats)
	}
	w.drawn = frame
	w.dirty = stats.Again
}

// Flush implements workbench.Screen. Input can outrun the frames, and a ray must go through the picture that it led to.
func (w *Window) Flush() view.Stage {
	stage := w.Bench.Stage()
	if stage.Index == w.drawn.Index && stage.View == w.drawn.View && stage.Style == w.drawn.Style {
		return w.drawn.Stage
	}
	w.draw(true)
	return stage
}

// Capture implements workbench.Screen.
func (w *Window) Capture() (func() (*image.RGBA, error), error) {
	w.tick(2) // the menu that asked for it has closed by then
	w.draw(false)
	for w.losses > 0 && w.Bench.Failure == nil { // the frame went with the device
		w.draw(false)
	}
	if w.Bench.Failure != nil {
		return nil, w.Bench.Failure
	}
	return w.renderer.Capture(), nil
}
