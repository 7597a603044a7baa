// Package journal keeps a window's document on the disk, step by step, so that a crash loses nothing. A journal is a
// .scorp stream with a commit for each state.
package journal

import (
	"math"
	"path/filepath"
	"sync"
	"time"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/safefile"
)

const (
	// A journal is rewritten once it has doubled, and grown by this much more.
	slack = 4 << 20
	// syncDelay is the most that a power cut loses.
	syncDelay    = time.Second
	longestRetry = 30 * time.Second
)

// Work is a document, and where it belongs.
type Work struct {
	document.Document
	File *document.File
}

// Journal writes on a goroutine of its own. Any goroutine may use it.
type Journal struct {
	place
	tell func(error)

	mu       sync.Mutex
	changed  sync.Cond
	latest   Work
	recorded int // calls of Record
	tried    int // those that have been written, or have failed to be
	trouble  error

	wake, stop, stopped chan struct{}
}

// Start starts a journal in a folder. tell hears when it can no longer be written, and with nil when it can again.
func Start(folder string, tell func(error)) *Journal {
	j := &Journal{place: newPlace(folder), tell: tell, wake: make(chan struct{}, 1), stop: make(chan struct{}), stopped: make(chan struct{})}
	j.changed.L = &j.mu
	go j.run()
	return j
}

// Record returns at once. If the disk is behind, the latest work stands for all before it.
func (j *Journal) Record(w Work) {
	j.mu.Lock()
	j.latest, j.recorded = w, j.recorded+1
	j.mu.Unlock()
	select {
	case j.wake <- struct{}{}:
	default:
	}
}

// Flush waits until what has been recorded is with the operating system, or cannot be.
func (j *Journal) Flush() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	for wanted := j.recorded; j.tried < wanted; {
		j.changed.Wait()
	}
	return j.trouble
}

// Close ends the journal, and either leaves it to be recovered or removes it.
func (j *Journal) Close(keep bool) (err error) {
	if keep {
		err = j.Flush()
	}
	close(j.stop)
	<-j.stopped
	if !keep {
		j.remove()
	}
	j.lock.Close()
	return err
}

func (j *Journal) take() (Work, int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.latest, j.recorded
}

func (j *Journal) conclude(upTo int, err error) {
	err = safefile.Explain(filepath.Dir(j.stem), err)
	j.mu.Lock()
	news := (err == nil) != (j.trouble == nil)
	j.tried, j.trouble = upTo, err
	j.mu.Unlock()
	j.changed.Broadcast()
	if news {
		j.tell(err)
	}
}

// run appends to one file while, now and then, another goroutine writes the one that will take its place.
func (j *Journal) run() {
	var (
		out          *output // nil before the first file, and after a failure
		rewriting    chan *output
		retry, syncs <-chan time.Time
		patience     = time.Second
	)
	defer func() {
		out.close()
		if rewriting != nil {
			(<-rewriting).discard()
		}
		j.conclude(math.MaxInt, j.trouble)
		close(j.stopped)
	}()
	backOff := func() {
		retry = time.After(patience)
		patience = min(2*patience, longestRetry)
	}
	for written := 0; ; {
		var fresh *output
		select {
		case <-j.stop:
			return
		case <-j.wake:
		case <-retry:
			retry = nil
		case <-syncs:
			syncs = nil
			if out != nil {
				go out.file.Sync()
			}
		case fresh = <-rewriting:
			rewriting = nil
		}
		work, upTo := j.take()
		switch {
		case fresh != nil && fresh.replace(j.place, work) == nil:
			out.close()
			out, patience, written = fresh, time.Second, upTo
			j.conclude(upTo, nil)
		case fresh != nil && out == nil:
			j.conclude(upTo, fresh.err)
			fallthrough
		case fresh != nil:
			fresh.discard()
			backOff()
		}
		if out != nil && written != upTo {
			j.conclude(upTo, out.append(work))
			if out.err != nil {
				out.close()
				out = nil
			}
			written = upTo
			if syncs == nil {
				syncs = time.After(syncDelay)
			}
		} else if out == nil && retry != nil {
			j.conclude(upTo, j.trouble)
		}
		if rewriting == nil && retry == nil && (out == nil || out.bloated(work)) {
			rewriting = make(chan *output, 1)
			go func(done chan<- *output, replaces bool) { done <- begin(j.place, work, replaces) }(rewriting, written > 0)
		}
	}
}
