package boolean

import (
	"sync"
	"sync/atomic"
	"time"
)

// watch calls a progress function from inside long loops, on any goroutine, and unwinds them once that has failed.
// A nil watch does nothing.
type watch struct {
	due atomic.Bool // set by the timer, and for good once progress has failed

	lock     sync.Mutex
	timer    *time.Timer
	progress func(float64) error
	done     float64
	err      error
}

const progressInterval = 20 * time.Millisecond

// stopped is the panic that unwinds the work. It never leaves the package.
type stopped struct{ err error }

// watched runs work, and returns its error, or else that with which progress stopped it.
func watched(progress func(float64) error, work func(*watch) error) (err error) {
	w := &watch{progress: progress}
	w.timer = time.AfterFunc(progressInterval, func() { w.due.Store(true) })
	defer w.timer.Stop()
	defer func() {
		cause := recover()
		if stop, ok := cause.(stopped); ok {
			err = stop.err
		} else if cause != nil {
			panic(cause)
		}
	}()
	return work(w)
}

// check is cheap enough for any loop.
func (w *watch) check() {
	if w != nil && w.due.Load() {
		w.report(0)
	}
}

// report calls progress now, with the greatest share that has been done.
func (w *watch) report(done float64) {
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.err == nil {
		w.done = max(w.done, done)
		w.err = w.progress(w.done)
	}
	w.due.Store(w.err != nil)
	if w.err != nil {
		panic(stopped{w.err})
	}
	w.timer.Reset(progressInterval)
}
