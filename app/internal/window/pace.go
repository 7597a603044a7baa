package window

import "time"

// pace keeps frames from being made faster than the display shows them. They would wait in a queue, and the picture
// trail the pointer by as many.
type pace struct {
	period  time.Duration
	latest  time.Time // when a frame was begun
	isAhead bool      // that may not have been shown yet
}

// periodAt is a little long, since a display of 59.94 Hz calls itself 60.
func periodAt(hertz int) time.Duration {
	const usual = 60
	if hertz <= 0 {
		hertz = usual
	}
	return time.Second * 1005 / 1000 / time.Duration(hertz)
}

func (p *pace) noteFrame(began time.Time) {
	p.latest = began
	p.isAhead = true
}

// awaitFrame waits until the display is due a frame, and the device ready for one. Input is read after that.
func (w *Window) awaitFrame() {
	if !w.pace.isAhead || w.countsFrames() || w.renderer == nil {
		return
	}
	w.pace.isAhead = false
	w.renderer.Await()
	time.Sleep(time.Until(w.pace.latest.Add(w.pace.period)))
}
