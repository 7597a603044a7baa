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
	var next atomic.Int64
	var crew crew
	for range min(tasks, runtime.GOMAXPROCS(0)) {
		crew.start(func() {
			for task := int(next.Add(1)) - 1; task < tasks; task = int(next.Add(1)) - 1 {
				work(task*grain, min(n, (task+1)*grain))
			}
		})
	}
	crew.wait()
}

// Both runs two functions at once.
func Both(a, b func()) {
	var crew crew
	crew.start(a)
	crew.start(b)
	crew.wait()
}

// Pipeline takes items from next until it reports false, runs work on several at a time, and hands the results to use
// in their original order. It stops at the first error from use.
func Pipeline[In, Out any](next func() (In, bool), work func(In) Out, use func(Out) error) error {
	type task struct {
		crew crew
		out  Out
	}
	var running []*task
	for more := true; ; running = running[1:] {
		for more && len(running) < 2*runtime.GOMAXPROCS(0) {
			var in In
			in, more = next()
			if more {
				t := new(task)
				t.crew.start(func() { t.out = work(in) })
				running = append(running, t)
			}
		}
		if len(running) == 0 {
			return nil
		}
		running[0].crew.wait()
		if err := use(running[0].out); err != nil {
			return err
		}
	}
}

type crew struct {
	running sync.WaitGroup
	raise   atomic.Pointer[func()]
}

func (c *crew) start(work func()) {
	c.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				raise := func() { panic(cause) }
				c.raise.Store(&raise)
			}
		}()
		work()
	})
}

func (c *crew) wait() {
	c.running.Wait()
	if raise := c.raise.Load(); raise != nil {
		(*raise)()
	}
}
