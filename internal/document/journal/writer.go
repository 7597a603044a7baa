package journal

import (
	"math"
	"time"
)

// writer is the state of a journal's goroutine. It appends to one file while, now and then, another goroutine writes
// the one that will take its place.
type writer struct {
	journal   *Journal
	out       *output      // nil before the first file, and after a failure
	written   int          // how many of the records out stands for
	rewriting chan *output // nil unless the next file is being written

	retry, sync <-chan time.Time // nil unless one is due
	retryDelay  time.Duration
}

func (w *writer) run() {
	defer w.finish()
	for {
		var rewritten *output
		select {
		case <-w.journal.stop:
			return
		case <-w.journal.wake:
		case <-w.retry:
			w.retry = nil
		case <-w.sync:
			w.sync = nil
			if w.out != nil {
				go w.out.file.Sync()
			}
		case rewritten = <-w.rewriting:
			w.rewriting = nil
		}
		work, upTo := w.journal.take()
		if rewritten != nil {
			w.switchTo(rewritten, work, upTo)
		}
		if w.out != nil && w.written != upTo {
			w.append(work, upTo)
		} else if w.out == nil && w.retry != nil {
			w.journal.conclude(upTo, w.journal.err) // so that Flush does not wait for the retry
		}
		if w.rewriting == nil && w.retry == nil && (w.out == nil || w.out.needsRewrite(work)) {
			w.startRewrite(work)
		}
	}
}

// switchTo makes a rewritten file the journal. If that fails, the old one stays, and there is a retry later.
func (w *writer) switchTo(rewritten *output, work Work, upTo int) {
	if err := rewritten.replace(w.journal.place, work, w.out); err != nil {
		if w.out == nil {
			w.journal.conclude(upTo, err)
		}
		rewritten.discard()
		w.retry = time.After(w.retryDelay)
		w.retryDelay = min(2*w.retryDelay, longestRetry)
		return
	}
	w.out = rewritten
	w.written = upTo
	w.retryDelay = firstRetry
	w.journal.conclude(upTo, nil)
}

func (w *writer) append(work Work, upTo int) {
	err := w.out.append(work)
	w.journal.conclude(upTo, err)
	if err != nil {
		w.out.close()
		w.out = nil
	}
	w.written = upTo
	if w.sync == nil {
		w.sync = time.After(syncDelay)
	}
}

func (w *writer) startRewrite(work Work) {
	done := make(chan *output, 1)
	replaces := w.written > 0
	w.rewriting = done
	go func() { done <- begin(w.journal.place, work, replaces) }()
}

func (w *writer) finish() {
	w.out.close()
	if w.rewriting != nil {
		unused := <-w.rewriting
		unused.discard()
	}
	w.journal.conclude(math.MaxInt, w.journal.err)
	close(w.journal.stopped)
}
