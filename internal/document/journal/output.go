package journal

import (
	"os"
	"path/filepath"

	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/files/safefile"
	"github.com/scorp/scorp/internal/files/wire"
)

// output is one file of a journal. After its first error it writes no more.
type output struct {
	file    *os.File
	encoder *wire.Encoder
	err     error
	began   int64 // its size with the first state alone
	of      *document.File
}

// begin writes a file beside the journal. One that replaces another must be on the disk before it does.
func begin(p place, w Work, replaces bool) *output {
	o := &output{of: w.File}
	o.err = p.claim()
	if o.err != nil {
		return o
	}
	o.file, o.err = os.OpenFile(p.stem+freshSuffix, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if o.err != nil {
		return o
	}
	o.encoder = wire.NewEncoder(o)
	err := o.append(w)
	if err == nil && replaces {
		o.err = o.file.Sync()
	}
	o.began = o.encoder.Written()
	return o
}

func (o *output) Write(data []byte) (int, error) { return o.file.Write(data) }

// replace brings o up to date, and makes it the journal in the place of old, which may be nil.
func (o *output) replace(p place, w Work, old *output) error {
	if err := o.append(w); err != nil {
		return err
	}
	// Windows renames no file that is open, and replaces none.
	o.close()
	old.close()
	o.err = os.Rename(o.file.Name(), p.stem+suffix)
	if o.err != nil {
		old.reopen(p)
		return o.err
	}
	go safefile.SyncFolder(filepath.Dir(p.stem))
	o.reopen(p)
	return nil
}

// reopen leaves any error for the next append to tell of.
func (o *output) reopen(p place) {
	if o != nil {
		o.file, o.err = os.OpenFile(p.stem+suffix, os.O_WRONLY|os.O_APPEND, 0)
	}
}

func (o *output) append(w Work) error {
	// The last of several new steps gets a commit of its own, so that tearing it loses no other.
	if before, ok := w.History.Drop(); ok && o.err == nil && !wire.Stored(o.encoder, before.Current()) {
		o.commit(Work{document.Document{History: before, View: w.View}, w.File})
	}
	o.commit(w)
	return o.err
}

func (o *output) commit(w Work) {
	if o.err == nil {
		o.err = o.encoder.Commit(func(r *wire.Record) {
			w.Seal(r)
			summaryOf(w).write(r)
		})
	}
}

// needsRewrite reports whether the file is of another document than w, or has grown too much.
func (o *output) needsRewrite(w Work) bool {
	return w.File != o.of || o.encoder.Written() > 2*o.began+slack
}

func (o *output) close() {
	if o != nil && o.file != nil {
		o.file.Close()
	}
}

func (o *output) discard() {
	o.close()
	if o.file != nil {
		os.Remove(o.file.Name())
	}
}
