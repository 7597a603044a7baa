// Package journal keeps a window's document on the disk, step by step, so that a crash loses nothing. A journal is a
// .scorp stream with a commit for each state.
package journal

import (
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
	firstRetry   = time.Second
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
	recorded int   // calls of Record
	tried    int   // those that have been written, or have failed to be
	err      error // of the latest try

	wake, stop, stopped chan struct{}
}

// Start starts a journal in a folder. tell hears when it can no longer be written, and with nil when it can again.
func Start(folder string, tell func(error)) *Journal {
	j := &Journal{
		place:   newPlace(folder),
		tell:    tell,
		wake:    make(chan struct{}, 1),
		stop:    make(chan struct{}),
		stopped: make(chan struct{}),
	}
	j.changed.L = &j.mu
	w := &writer{journal: j, retryDelay: firstRetry}
	go w.run()
	return j
}

// Record returns at once. If the disk is behind, the latest work stands for all before it.
func (j *Journal) Record(w Work) {
	j.mu.Lock()
	j.latest = w
	j.recorded++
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
	return j.err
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

// conclude says how the writing of the first upTo records ended.
func (j *Journal) conclude(upTo int, err error) {
	err = safefile.Explain(filepath.Dir(j.stem), err)
	j.mu.Lock()
	news := (err == nil) != (j.err == nil)
	j.tried = upTo
	j.err = err
	j.mu.Unlock()
	j.changed.Broadcast()
	if news {
		j.tell(err)
	}
}
