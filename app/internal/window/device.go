package window

import (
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
	return err
}

// rebuildRenderer carries on after a lost device. The renderer holds only copies, so nothing goes with it.
func (w *Window) rebuildRenderer(err error) {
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
	w.Bench.Warn("the graphics device was lost and has been restarted; your work is untouched")
}

func (w *Window) closeRenderer() {
	if w.renderer != nil {
		w.renderer.Close()
		w.renderer = nil
	}
}
