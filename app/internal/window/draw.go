package window

import (
	"cmp"
	"errors"
	"image"
	"math"
	"time"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/vk"
)

// lay fits the panels and the view to the window, and returns its size in pixels.
func (w *Window) lay() image.Point {
	size, pointSize := w.surface.measure()
	size = image.Pt(max(1, size.X), max(1, size.Y))
	const steps = 20 // or rounding in the window's size would make a fractional scale waver as that changes
	scale := math.Round(pointSize*steps) / steps * w.scale()
	v := w.Bench.View
	w.panes = v.Panes(w.panels.Lay(size, scale))
	v.Size = w.panes[v.Quad.Active].Size()
	v.Style.Scale = scale
	return size
}

// scale is how much larger than usual to draw.
func (w *Window) scale() float64 { return cmp.Or(w.Bench.Config.Scale, w.surface.scale) }

// viewCorner is where the active view starts, in pixels of the window.
func (w *Window) viewCorner() image.Point {
	return w.panes[min(w.Bench.View.Quad.Active, len(w.panes)-1)].Min
}

// settleTime is for how long after the picture has changed it counts as moving.
const settleTime = 150 * time.Millisecond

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
	w.surface.setTextField(w.panels.TextField())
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
		Corner: w.viewCorner(),
		Panels: w.panels.Drawing(),
		Hurry:  hurry,
	}
	frame.Others = w.Bench.OtherPanes(frame.Stage, w.panes)
	moved := frame.View != w.drawn.View || frame.Index != w.drawn.Index
	frame.Moving = hurry && (moved || w.Bench.Animating() || time.Since(w.lastMoved) < settleTime)
	if !w.dirty && frame == w.drawn {
		return
	}
	stats, err := w.renderer.Draw(&frame)
	w.pace.noteFrame(began)
	if errors.Is(err, vk.ErrLost) || w.economises(err) {
		w.rebuildRenderer(err)
		return
	}
	if err != nil {
		w.Bench.Failure = err
	}
	if moved {
		w.lastMoved = time.Now()
		w.stayAwake()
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
func (w *Window) Capture(framing viewport.Framing) (func() (*image.RGBA, error), error) {
	w.Bench.Surfaces.Settle()
	if framing.Bare {
		return w.captureBare(framing)
	}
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

func (w *Window) captureBare(framing viewport.Framing) (func() (*image.RGBA, error), error) {
	if w.renderer == nil {
		return nil, w.Bench.Failure
	}
	w.dirty = true
	if _, err := w.renderer.Draw(new(w.Bench.View.FrameFor(framing))); err != nil {
		return nil, err
	}
	return w.renderer.Capture(), nil
}
