package workbench

import (
	"sync"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
)

// Occasion is why work is about to be lost.
type Occasion int

const (
	Replacing Occasion = iota // another document is to take its place
	Quitting
)

// Answer is what a person says when work is about to be lost.
type Answer int

const (
	KeepWorking Answer = iota
	SaveFirst
	Discard
)

// Files saves the document, and asks before unsaved work goes. It is the session's command.Person.
type Files struct {
	Recent Recent

	w       *Workbench
	saves   sync.WaitGroup // in the background
	exports exports
}

func (f *Files) start(w *Workbench) {
	f.w = w
	f.Recent = loadRecent()
}

// Title is that of the window.
func (f *Files) Title() string {
	if f.w.Session().Unsaved() {
		return f.DocumentName() + "* - scorp"
	}
	return f.DocumentName() + " - scorp"
}

// DocumentName is the name that the document has, or would be saved under.
func (f *Files) DocumentName() string { return document.Name(f.w.Session().File.Path()) }

// awaitDialog has a job wait for a dialog, which must reply once.
func awaitDialog[T any](w *Workbench, call *command.Call, open func(reply func(T))) (answer T, err error) {
	replies := make(chan T, 1)
	reply := func(v T) {
		replies <- v
		w.Serve(patience) // keys that were typed ahead are for whatever the answer leads to
	}
	err = w.Runner.OnFrameLoop(call.Context, func() error {
		open(reply)
		return nil
	})
	if err != nil {
		return answer, err
	}
	select {
	case answer = <-replies:
		return answer, nil
	case <-call.Context.Done():
		return answer, command.ErrCancelled
	}
}

// AskToSave implements command.Person.
func (f *Files) AskToSave(call *command.Call) (bool, error) {
	answer, err := awaitDialog(f.w, call, func(reply func(Answer)) { f.w.Dialogs.AskToSave(Replacing, reply) })
	if err == nil && answer == KeepWorking {
		return false, command.ErrDeclined
	}
	return answer == SaveFirst, err
}

// AskPath implements command.Person.
func (f *Files) AskPath(call *command.Call, reason string) (string, error) {
	path, err := awaitDialog(f.w, call, func(reply func(string)) {
		f.w.Dialogs.AskPath(call.Session.File.Path(), reason, reply)
	})
	if err == nil && path == "" {
		return "", command.ErrDeclined
	}
	return path, err
}

// Saving implements command.Person.
func (f *Files) Saving(call *command.Call, path string, write func() error) error {
	if call.SaveInBackground {
		f.saves.Go(func() { f.saveInBackground(call.Command, path, write) })
		return nil
	}
	if err := write(); err != nil {
		return err
	}
	f.w.Recovery.recordAgain()
	return f.w.Runner.OnFrameLoop(call.Context, func() error {
		f.saved(path)
		return nil
	})
}

func (f *Files) saveInBackground(c *command.Command, path string, write func() error) {
	err := write()
	f.w.Recovery.recordAgain()
	f.w.Post(func() {
		if err != nil {
			f.w.Fail(&command.Error{Command: c.Name, Cause: err})
			return
		}
		f.saved(path)
	})
}

func (f *Files) saved(path string) {
	f.Recent.Add(path)
	f.w.Report(command.SavedReport(path))
}

// Quit ends the program, after asking if work would be lost.
func (f *Files) Quit() {
	w := f.w
	w.Modes.dropTool()
	w.Modes.stopFlying()
	w.Commands.EndPreview()
	w.Session().File.Wait()
	isWorking := w.Commands.stillRunning() && w.Started
	if !isWorking && !w.Session().Unsaved() {
		w.Done = true
		return
	}
	w.Dialogs.AskToSave(Quitting, func(answer Answer) {
		switch answer {
		case Discard:
			w.Done = true
		case SaveFirst:
			f.saveAndQuit()
		}
	})
}

func (f *Files) saveAndQuit() {
	save := f.w.Builtin("save")
	job := commandJob(save, save.Defaults())
	job.SaveInBackground = false
	f.w.Commands.submitThen(job, func() { f.w.Done = true })
}
