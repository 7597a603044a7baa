package window

import (
	"errors"
	"time"

	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/vk"
)

// mostLosses in a row, with the growing pauses between them, give a driver some seconds to reset.
const (
	mostLosses   = 8
	pausePerLoss = 200 * time.Millisecond
)

func (w *Window) openRenderer() (err error) {
	w.renderer, err = vk.New(w.options.GPU, w.countsFrames())
	if w.economises(err) {
		return w.openRenderer()
	}
	return err
}

// economises gives up some detail if that may get round an error, and reports whether it has.
func (w *Window) economises(err error) bool {
	if !errors.Is(err, vk.ErrOutOfMemory) || w.options.GPU.Economy == view.FewerTriangles {
		return false
	}
	w.options.GPU.Economy++
	w.Bench.Warn("the graphics device is short of memory, so the view shows less detail; your work is untouched")
	return true
}

// rebuildRenderer carries on after a device is lost or full. The renderer holds only copies, so nothing goes with it.
func (w *Window) rebuildRenderer(err error) {
	wasLost := errors.Is(err, vk.ErrLost)
	w.closeRenderer()
	for err != nil {
		if w.losses == mostLosses {
			w.Bench.Failure = err
			return
		}
		time.Sleep(time.Duration(w.losses) * pausePerLoss)
		w.losses++
		err = w.openRenderer()
	}
	w.drawn = view.Frame{}
	w.dirty = true
	if wasLost {
		w.Bench.Warn("the graphics device was lost and has been restarted; your work is untouched")
	}
}

func (w *Window) closeRenderer() {
	if w.renderer != nil {
		w.renderer.Close()
		w.renderer = nil
	}
}
