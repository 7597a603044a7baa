package journal

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/files/wire"
	"github.com/scorp/scorp/scene"
)

// Summary describes a state of a journal, and can be read without the rest.
type Summary struct {
	When    time.Time
	Path    string // of the document; empty if it had no name
	Step    int
	Objects int
	LastOp  string
	saved   bool // its file holds all of it
}

// The fields that a journal adds to a seal.
const (
	tagWhen wire.Tag = iota + 32
	tagPath
	tagStep
	tagObjects
	tagLastOp
	tagSaved
)

func summaryOf(w Work) Summary {
	step := w.History.Current()
	return Summary{
		When:    time.Now(),
		Path:    w.File.Path(),
		Step:    step.Number,
		Objects: step.Scene.Len(),
		LastOp:  step.Invocation.Op,
		saved:   w.File.Holds(w.History),
	}
}

func (s Summary) write(r *wire.Record) {
	r.Int(tagWhen, int(s.When.UnixMilli()))
	r.Text(tagPath, s.Path)
	r.Int(tagStep, s.Step)
	r.Int(tagObjects, s.Objects)
	r.Text(tagLastOp, s.LastOp)
	r.Bool(tagSaved, s.saved)
}

func readSummary(f *wire.Fields) Summary {
	return Summary{
		When:    time.UnixMilli(int64(f.Int(tagWhen, math.MaxInt))),
		Path:    f.Text(tagPath),
		Step:    f.Int(tagStep, math.MaxInt),
		Objects: f.Int(tagObjects, math.MaxInt),
		LastOp:  f.Text(tagLastOp),
		saved:   f.Bool(tagSaved),
	}
}

// Extent says how much work there is.
func (s Summary) Extent() string {
	extent := fmt.Sprintf("%s, step %d", scene.ObjectMode.Count(s.Objects), s.Step)
	if s.LastOp != "" {
		extent += " (" + s.LastOp + ")"
	}
	return extent
}

// Abandoned is a journal whose window is gone.
type Abandoned struct {
	Summary
	place
}

// Find lists the work that was left unsaved in a folder, latest first, and why any other journal cannot be read.
func Find(folder string) (found []Abandoned, problems []error) {
	for _, p := range abandonedIn(folder, suffix) {
		s, err := p.summary()
		if err != nil {
			problems = append(problems, err)
		} else if !s.saved {
			found = append(found, Abandoned{Summary: s, place: p})
		}
	}
	slices.SortStableFunc(found, func(a, b Abandoned) int { return b.When.Compare(a.When) })
	return found, problems
}

// Tidy removes what dead windows left behind that holds no work.
func Tidy(folder string) {
	for _, p := range abandonedIn(folder, lockSuffix) {
		s, err := p.summary()
		// A window that is just starting has made its lock, and not yet taken it.
		lock, statErr := os.Stat(p.stem + lockSuffix)
		oldLock := statErr == nil && time.Since(lock.ModTime()) > time.Minute
		if s.saved || oldLock && errors.Is(err, fs.ErrNotExist) {
			p.remove()
		}
	}
}

func abandonedIn(folder, ending string) (places []place) {
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		if stem, ok := strings.CutSuffix(filepath.Join(folder, e.Name()), ending); ok && placeAt(stem).abandoned() {
			places = append(places, placeAt(stem))
		}
	}
	return places
}

func (p place) summary() (s Summary, err error) {
	err = p.lastSeal((*wire.Decoder).Skim, func(f *wire.Fields) { s = readSummary(f) })
	return s, err
}

// lastSeal reads the last commit that is whole.
func (p place) lastSeal(next func(*wire.Decoder) (wire.Seal, error), read func(*wire.Fields)) (err error) {
	defer func() { err = safefile.Explain(p.stem+suffix, err) }()
	file, err := os.Open(p.stem + suffix)
	if err != nil {
		return err
	}
	defer file.Close()
	decoder, err := wire.NewDecoder(file)
	if err != nil {
		return err
	}
	last, err := next(decoder)
	if err == io.EOF {
		return errors.New("it holds no step")
	}
	if err != nil {
		return err
	}
	for {
		seal, err := next(decoder)
		if err != nil { // the end, or a commit that was torn
			return last.Read(read)
		}
		last = seal
	}
}

// Load reads the work, and leaves the journal as it is.
func (l Abandoned) Load() (w Work, err error) {
	err = l.lastSeal((*wire.Decoder).Next, func(f *wire.Fields) {
		w = Work{document.Unseal(f), document.UnsavedFile(readSummary(f).Path)}
	})
	return w, err
}

// Discard removes the journal.
func (l Abandoned) Discard() error { return l.remove() }
