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

// keeping is the window's journal, and what goes into it. Any goroutine may use it.
type keeping struct {
	journal *journal.Journal
	mu      sync.Mutex
	kept    journal.Work
}

// RecoveryFolder holds the journals of all windows.
func RecoveryFolder() string { return filepath.Join(stateFolder(), "recovery") }

func (w *Workbench) startJournal() {
	w.journal = journal.Start(RecoveryFolder(), func(err error) {
		w.later(func() {
			w.Peril = ""
			if err != nil {
				w.Peril = "A crash would lose your changes, so save them. Recovery data cannot be written to " + err.Error()
				fmt.Fprintln(w.stderr, "scorp: warning:", w.Peril)
			} else {
				w.Report("recovery data is being written again")
			}
		})
	})
	w.noteView()
}

func (k *keeping) keep(s *command.Session) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if s.History != k.kept.History || s.File != k.kept.File {
		k.kept.History, k.kept.File = s.History, s.File
		k.journal.Record(k.kept)
	}
}

// rekeep records the same work again, after its file or its view has changed.
func (k *keeping) rekeep() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.kept.File != nil {
		k.journal.Record(k.kept)
	}
}

// noteView gives the next step the view that it was taken in.
func (w *Workbench) noteView() {
	saved := w.View.Saved()
	w.keeping.mu.Lock()
	defer w.keeping.mu.Unlock()
	if !reflect.DeepEqual(saved, w.kept.View) {
		w.kept.View = saved
	}
}

// Close ends the workbench. Unless the user chose to quit, unsaved work stays in its journal. Defer it, so that it
// also runs in a panic.
func (w *Workbench) Close() {
	w.noteView()
	w.rekeep()
	w.stopWatching()
	w.Checks.stop()
	w.leavePlay()
	w.Runner.Close()
	w.saves.Wait()
	w.readInbox()
	w.keeping.mu.Lock()
	kept := w.kept
	w.keeping.mu.Unlock()
	keep := !w.Done && kept.File != nil && kept.File.Unsaved(kept.History.Current().Scene)
	if err := w.journal.Close(keep); err != nil {
		fmt.Fprintln(w.stderr, "scorp: unsaved work could not be kept:", err)
	} else if keep {
		fmt.Fprintln(w.stderr, `scorp: your unsaved work is kept. The next start offers it back, and so does "scorp recover".`)
	}
}

// OfferRecovery looks for work that a window left behind, and offers what it finds. asked says that the user wants an
// answer even if there is none.
func (w *Workbench) OfferRecovery(asked bool) {
	go func() {
		journal.Tidy(RecoveryFolder())
		found, problems := journal.Find(RecoveryFolder())
		w.later(func() {
			for _, problem := range problems {
				w.Warn(problem.Error())
			}
			if len(found) > 0 {
				fmt.Fprintf(w.stderr, "scorp: there is unsaved work to recover: %s, %s\n", document.Name(found[0].Path), found[0].Extent())
				w.Dialogs.OfferRecovery(found)
			} else if asked {
				w.Warn("there is no work to recover")
			}
		})
	}()
}

// Recover opens work that was left. Its journal goes once this window's own holds it.
func (w *Workbench) Recover(left journal.Left) {
	job := whole("Recovering", func(caller command.Caller) error {
		s := caller.Session
		call := &command.Call{Caller: caller, Command: w.Find("recover_work"), Before: s.Scene()}
		return call.Replace(func() (document.Document, *document.File, error) {
			work, err := left.Load()
			return work.Document, work.File, err
		})
	})
	job.Done = func(s *command.Session, err error) {
		if err != nil {
			w.Fail(err)
			return
		}
		w.Report(command.SceneReport("recovered "+w.DocumentName()+":", s.Scene()))
		go func() {
			if w.journal.Flush() == nil {
				left.Discard()
			}
		}()
	}
	w.submit(job)
}
