package script

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/base/memory"
)

// limits stops a thread that takes too many steps, or holds too much memory. The interpreter keeps no account of
// memory, so this watches the heap.
type limits struct {
	steps uint64
	bytes float64
	// isFixed says that the config has no say in the steps.
	isFixed bool
	// kept is what has gone into the document since the start, which is not the script's to answer for. It may be nil.
	kept func() float64

	// poll stops the thread by returning an error. It may be nil.
	poll func() error

	heapAtStart float64
	nextCollect float64 // the growth at which to find out how much of it is garbage
	isDue       atomic.Bool
	broken      error
}

const limitsKey = "limits"

// stepsPerLook is fewer than a loop takes that doubles a list.
const stepsPerLook = 8

// newThread is one within the limits, that a context cancels. Call stop when it is done.
func (l *limits) newThread(ctx context.Context) (thread *starlark.Thread, stop func()) {
	const interval = 2 * time.Millisecond
	thread = &starlark.Thread{OnMaxSteps: l.look}
	thread.SetLocal(limitsKey, l)
	thread.SetMaxExecutionSteps(stepsPerLook)
	l.heapAtStart = memory.InUse()
	l.nextCollect = l.bytes
	done := make(chan struct{})
	go func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				l.isDue.Store(true)
			case <-ctx.Done():
				thread.Cancel("")
				return
			case <-done:
				return
			}
		}
	}()
	return thread, func() { close(done) }
}

func (l *limits) look(thread *starlark.Thread) {
	thread.SetMaxExecutionSteps(thread.Steps + stepsPerLook)
	switch {
	case l.broken != nil:
	case thread.Steps >= l.steps && l.isFixed:
		l.broken = fmt.Errorf("too many steps: the limit here is %d", l.steps)
	case thread.Steps >= l.steps:
		l.broken = fmt.Errorf("the script took more than the limit of %d steps, and may never end; "+
			"steps under [scripts] in the config raises it", l.steps)
	case l.isDue.Load():
		l.isDue.Store(false)
		l.broken = l.checkMemory()
		if l.broken == nil && l.poll != nil {
			l.broken = l.poll()
		}
	}
	if l.broken != nil {
		thread.Cancel("")
	}
}

func (l *limits) checkMemory() error {
	if memory.InUse()-l.heapAtStart < l.nextCollect {
		return nil
	}
	runtime.GC()
	growth := memory.InUse() - l.heapAtStart
	l.nextCollect = max(l.bytes, growth+l.bytes/4)
	if l.kept != nil {
		growth -= l.kept()
	}
	if growth > l.bytes {
		return l.tooMuchMemory()
	}
	return nil
}

func (l *limits) tooMuchMemory() error {
	return fmt.Errorf("the script needs more than the limit of %.0f MB of memory; "+
		"megabytes under [scripts] in the config raises it", l.bytes/(1<<20))
}
