package workbench

import (
	"fmt"
	"path/filepath"
	"reflect"
	"sync"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/document/journal"
)

// Recovery writes every step to a journal, so that a crash loses nothing, and offers back what other windows left.
type Recovery struct {
	// Warning is why a crash would lose work, for as long as it would.
	Warning string

	w       *Workbench
	journal *journal.Journal
	mu      sync.Mutex // guards work, which any goroutine may record
	work    journal.Work
}

// RecoveryFolder holds the journals of all windows.
func RecoveryFolder() string { return filepath.Join(StateFolder(), "recovery") }

func (r *Recovery) start(w *Workbench) {
	r.w = w
	r.journal = journal.Start(RecoveryFolder(), func(err error) {
		w.Post(func() { r.showJournalState(err) })
	})
	r.noteView()
}

// showJournalState is told when the journal starts to fail, and when it works again.
func (r *Recovery) showJournalState(err error) {
	if err == nil {
		r.Warning = ""
		r.w.Report("recovery data is being written again")
		return
	}
	r.Warning = "A crash would lose your changes, so save them. Recovery data cannot be written to " + err.Error()
	fmt.Fprintln(r.w.stderr, "scorp: warning:", r.Warning)
}

func (r *Recovery) record(s *command.Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.History != r.work.History || s.File != r.work.File {
		r.work.History = s.History
		r.work.File = s.File
		r.journal.Record(r.work)
	}
}

// recordAgain records the same work, after its file or its view has changed.
func (r *Recovery) recordAgain() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.work.File != nil {
		r.journal.Record(r.work)
	}
}

// noteView gives the next step the view that it was taken in.
func (r *Recovery) noteView() {
	saved := r.w.View.Saved()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !reflect.DeepEqual(saved, r.work.View) {
		r.work.View = saved
	}
}

// close keeps the journal if it holds unsaved work that the user did not choose to lose.
func (r *Recovery) close(userQuit bool) {
	r.mu.Lock()
	work := r.work
	r.mu.Unlock()
	keep := !userQuit && work.File != nil && work.File.Unsaved(work.History.Current().Scene)
	if err := r.journal.Close(keep); err != nil {
		fmt.Fprintln(r.w.stderr, "scorp: unsaved work could not be kept:", err)
		return
	}
	if keep {
		const kept = `your unsaved work is kept. The next start offers it back, and so does "scorp recover".`
		fmt.Fprintln(r.w.stderr, "scorp:", kept)
	}
}

// Offer looks for work that a window left behind, and offers what it finds. asked says that the user wants an answer
// even if there is none.
func (r *Recovery) Offer(asked bool) {
	go func() {
		journal.Tidy(RecoveryFolder())
		found, problems := journal.Find(RecoveryFolder())
		r.w.Post(func() { r.showFound(found, problems, asked) })
	}()
}

func (r *Recovery) showFound(found []journal.Abandoned, problems []error, asked bool) {
	w := r.w
	for _, problem := range problems {
		w.Warn(problem.Error())
	}
	if len(found) > 0 {
		name := document.Name(found[0].Path)
		fmt.Fprintf(w.stderr, "scorp: there is unsaved work to recover: %s, %s\n", name, found[0].Extent())
		w.Dialogs.OfferRecovery(found)
	} else if asked {
		w.Warn("there is no work to recover")
	}
}

// Recover opens work that was left. Its journal goes once this window's own holds it.
func (r *Recovery) Recover(left journal.Abandoned) {
	w := r.w
	recoverWork := w.Builtin("recover_work")
	job := atomicJob("Recovering", func(caller command.Caller) error {
		call := &command.Call{Caller: caller, Command: recoverWork, Before: caller.Session.Scene()}
		return call.Replace(func() (document.Document, *document.File, error) {
			work, err := left.Load()
			return work.Document, work.File, err
		})
	})
	w.Commands.submitThen(job, func() {
		w.Report(command.SceneReport("recovered "+w.Files.DocumentName()+":", w.Scene()))
		go func() {
			if r.journal.Flush() == nil {
				left.Discard()
			}
		}()
	})
}
