// Package parallel spreads bulk work over all cores. A panic in a worker is raised again in the caller, where the
// command that started the work can be rolled back.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Ranges calls work on consecutive ranges of at most grain indices that together cover [0, n).
func Ranges(n, grain int, work func(lo, hi int)) {
	tasks := (n + grain - 1) / grain
	if tasks <= 1 {
		if n > 0 {
			work(0, n)
		}
		return
	}
	var taken atomic.Int64
	var workers group
	for range min(tasks, runtime.GOMAXPROCS(0)) {
		workers.start(func() {
			for {
				task := int(taken.Add(1)) - 1
				if task >= tasks {
					return
				}
				work(task*grain, min(n, (task+1)*grain))
			}
		})
	}
	workers.wait()
}

// Both runs two functions at once.
func Both(a, b func()) {
	var workers group
	workers.start(a)
	workers.start(b)
	workers.wait()
}

// Pipeline takes items from next until it reports false, runs work on several at a time, and hands the results to use
// in their original order. It stops at the first error from use.
func Pipeline[In, Out any](next func() (In, bool), work func(In) Out, use func(Out) error) error {
	type task struct {
		worker group
		out    Out
	}
	var queue []*task
	more := true
	for {
		for more && len(queue) < 2*runtime.GOMAXPROCS(0) {
			var in In
			in, more = next()
			if more {
				t := new(task)
				t.worker.start(func() { t.out = work(in) })
				queue = append(queue, t)
			}
		}
		if len(queue) == 0 {
			return nil
		}
		oldest := queue[0]
		queue = queue[1:]
		oldest.worker.wait()
		if err := use(oldest.out); err != nil {
			return err
		}
	}
}

// group is a sync.WaitGroup that passes on a panic.
type group struct {
	running sync.WaitGroup
	cause   atomic.Pointer[any] // what a goroutine panicked with
}

func (g *group) start(work func()) {
	g.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				g.cause.Store(new(cause))
			}
		}()
		work()
	})
}

func (g *group) wait() {
	g.running.Wait()
	if cause := g.cause.Load(); cause != nil {
		panic(*cause)
	}
}
