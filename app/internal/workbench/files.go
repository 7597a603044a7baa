package workbench

import (
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/motion/rig"
)

// Answer is what a person says when work is about to be lost.
type Answer int

const (
	KeepWorking Answer = iota
	SaveFirst
	Discard
)

// Title is that of the window.
func (w *Workbench) Title() string {
	mark := ""
	if w.Session().Unsaved() {
		mark = "*"
	}
	return w.DocumentName() + mark + " - scorp"
}

// DocumentName is the name that the document has, or would be saved under.
func (w *Workbench) DocumentName() string { return document.Name(w.Session().File.Path()) }

// Look implements command.Viewer.
func (w *Workbench) Look(call *command.Call) (saved *document.View, err error) {
	err = w.Runner.OnFrameLoop(call.Context, func() error { saved = w.View.Saved(); return nil })
	return saved, err
}

// Show implements command.Viewer.
func (w *Workbench) Show(call *command.Call, saved *document.View) error {
	return w.Visit(call, func(v *viewport.Viewport) error {
		w.objects = call.Before.Len()
		w.aimed = true
		w.leavePlay()
		v.Shot = v.Shot.Of(call.Before)
		w.extent = v.Extent()
		v.Rest()
		v.Restore(saved)
		w.noteView()
		return nil
	})
}

// Moment implements command.Viewer.
func (w *Workbench) Moment() rig.Moment { return w.View.Moment() }

// ask has a job wait for a dialog, which must reply once.
func ask[T any](w *Workbench, call *command.Call, open func(reply func(T))) (answer T, err error) {
	replies := make(chan T, 1)
	reply := func(v T) {
		replies <- v
		w.Serve(patience) // keys that were typed ahead are for whatever the answer leads to
	}
	if err = w.Runner.OnFrameLoop(call.Context, func() error { open(reply); return nil }); err != nil {
		return answer, err
	}
	select {
	case answer = <-replies:
	case <-call.Context.Done():
		err = command.ErrCancelled
	}
	return answer, err
}

// AskToSave implements command.Person.
func (w *Workbench) AskToSave(call *command.Call) (bool, error) {
	answer, err := ask(w, call, func(reply func(Answer)) { w.Dialogs.AskToSave("Discard", reply) })
	if err == nil && answer == KeepWorking {
		err = command.ErrDeclined
	}
	return answer == SaveFirst, err
}

// AskPath implements command.Person.
func (w *Workbench) AskPath(call *command.Call, reason string) (string, error) {
	path, err := ask(w, call, func(reply func(string)) { w.Dialogs.AskPath(call.Session.File.Path(), reason, reply) })
	if err == nil && path == "" {
		err = command.ErrDeclined
	}
	return path, err
}

// Saving implements command.Person.
func (w *Workbench) Saving(call *command.Call, path string, write func() error) error {
	saved := func() {
		w.Recent.Add(path)
		w.Report(command.SavedReport(path))
	}
	if !call.SaveInBackground {
		if err := write(); err != nil {
			return err
		}
		w.rekeep()
		return w.Runner.OnFrameLoop(call.Context, func() error { saved(); return nil })
	}
	w.saves.Go(func() {
		err := write()
		w.rekeep()
		w.later(func() {
			if err != nil {
				w.Fail(&command.Error{Command: call.Command.Name, Cause: err})
			} else {
				saved()
			}
		})
	})
	return nil
}

// Quit ends the program, after asking if work would be lost.
func (w *Workbench) Quit() {
	w.dropTool()
	if w.flying {
		w.fly(false)
	}
	w.Session().File.Wait()
	if !(w.underWay() && w.Started) && !w.Session().Unsaved() {
		w.Done = true
		return
	}
	w.Dialogs.AskToSave("Quit anyway", func(answer Answer) {
		w.Done = answer == Discard
		if answer == SaveFirst {
			job := doing(w.Find("save"), w.Find("save").Defaults())
			job.SaveInBackground = false
			job.Done = func(_ *command.Session, err error) {
				w.Done = err == nil
				if err != nil {
					w.Fail(err)
				}
			}
			w.submit(job)
		}
	})
}
