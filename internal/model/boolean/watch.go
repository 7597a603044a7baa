package boolean

import (
	"math"
	"sync/atomic"
	"time"
)

// watch passes between some work and its caller, who may stop waiting for it. A nil watch never stops anything.
type watch struct {
	abandoned atomic.Bool
	done      atomic.Uint64 // the bits of the share that is done
}

const progressInterval = 20 * time.Millisecond

// abandonment is the panic that unwinds work which nobody waits for. It never leaves the package.
type abandonment struct{}

// watched runs work on a goroutine of its own, and meanwhile calls progress. If that fails it returns at once, even in
// the middle of a step that cannot be broken off, and the work ends at its next check. So the work may write to nothing
// of the caller's.
func watched[T any](progress func(float64) error, work func(*watch) (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
		cause any // of a panic
	}
	var none T
	if err := progress(0); err != nil {
		return none, err
	}
	w := new(watch)
	defer w.abandoned.Store(true)
	finished := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			o.cause = recover()
			finished <- o
		}()
		o.value, o.err = work(w)
	}()

	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for {
		select {
		case o := <-finished:
			if o.cause != nil {
				panic(o.cause)
			}
			return o.value, o.err
		case <-ticker.C:
			if err := progress(math.Float64frombits(w.done.Load())); err != nil {
				return none, err
			}
		}
	}
}

// check ends the work if it has been abandoned. It is cheap enough for any loop, on any goroutine.
func (w *watch) check() {
	if w != nil && w.abandoned.Load() {
		panic(abandonment{})
	}
}

// reach notes the share that is done.
func (w *watch) reach(done float64) {
	w.check()
	w.done.Store(math.Float64bits(done))
}

// proceed is check as a progress function.
func (w *watch) proceed(float64) error {
	w.check()
	return nil
}
