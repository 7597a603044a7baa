// Package workbench is the modeller as a person drives it: input becomes commands and tools. It knows neither SDL nor
// the panels.
package workbench

import (
	"errors"
	"image"
	"io"
	"time"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/picking"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document/journal"
	"github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/scene"
)

// patience is how long the frame loop waits for a command, so that a quick one shows in the very next frame.
const patience = 30 * time.Millisecond

// Screen is what the workbench needs of its window.
type Screen interface {
	// Wake makes the frame loop call Update. It may be called from any goroutine.
	Wake()
	// Flush draws a frame if the one on the screen is out of date, and returns what is then shown.
	Flush() view.Stage
	Capture(viewport.Framing) (wait func() (*image.RGBA, error), err error)
	// GrabPointer hides the pointer and lets it travel without end, or undoes that.
	GrabPointer(bool)
	Clipboard() string
	SetClipboard(string)
}

// Dialogs is what the workbench needs of the panels.
type Dialogs interface {
	// Ask gets from the user the arguments that a command needs, and runs it.
	Ask(*command.Command)
	// AskToSave asks before unsaved work goes.
	AskToSave(occasion Occasion, reply func(Answer))
	// AskPath asks where to save the document, and replies with nothing if the user declines.
	AskPath(suggestion, reason string, reply func(path string))
	// AskToReplace asks before some files are written over.
	AskToReplace(paths []string, reply func(agreed bool))
	OfferRecovery([]journal.Abandoned)
}

// Workbench belongs to the frame loop. The zero value is not open, and its commands say so.
type Workbench struct {
	Config  *config.Config
	View    *viewport.Viewport
	Runner  *runner.Runner
	Dialogs Dialogs
	Messages

	Input    Input
	Modes    Modes
	Tools    Tools
	Commands Commands
	Picker   Picker
	Checks   Checks
	Gauge    Gauge
	Offers   Offers
	Surfaces Recogniser
	Files    Files
	Recovery Recovery
	Reloader Reloader

	// AutoFrame brings new and resized objects into view.
	AutoFrame bool
	// Guides is set where there are panels: a command asks for what it needs, and Esc dismisses an error.
	Guides    bool
	Workspace command.Workspace
	// StartPage is on show until the user does anything.
	StartPage bool

	Started, Done bool
	Failure       error // ends the program

	screen    Screen
	framing   framing
	textures  textureWatcher
	now       time.Duration // on the events' clock
	wasMoving bool          // a clip or a game was running at the latest update
	whenIdle  []func()      // asked for by a script, and only possible once that has ended
	inbox     chan func()   // from goroutines that are not jobs
}

// Open starts the workbench, and has start make its first scene. Close it when done.
func (w *Workbench) Open(
	screen Screen, settings *config.Config, stdout, stderr io.Writer, start func(command.Caller) error,
) {
	w.screen = screen
	w.Workspace = command.Model
	w.Config = settings
	w.inbox = make(chan func(), 256)
	w.Messages = Messages{stdout: stdout, stderr: stderr}
	w.View = viewport.New(settings.Lightings, viewport.DefaultSize)
	w.View.Style.Simplify = true

	w.Input.start(w)
	w.Modes = Modes{w: w, current: modelling{w: w}}
	w.Tools = Tools{w: w, Snap: tool.Snapping{Grid: true, Features: picking.Vertex | picking.Midpoint, Landmarks: true}}
	w.Commands.w = w
	w.Picker.w = w
	w.Checks.w = w
	w.Gauge.w = w
	w.Offers.w = w
	w.textures.w = w
	w.Surfaces.start(w)
	w.Files.start(w)

	session := settings.NewSession()
	session.Viewer = w
	session.Person = &w.Files
	session.Output = command.Output{Report: w.Report, Print: w.print, Warn: w.Warn, Defect: w.warnOfDefect}
	w.Runner = runner.New(session, screen.Wake)
	w.Runner.Fail = w.Fail
	w.Runner.Keep = w.Recovery.record

	w.Recovery.start(w)
	w.Reloader.start(w)
	w.Runner.Submit(runner.Job{Label: "Opening", Work: start, Done: w.opened})
}

func (w *Workbench) opened(s *command.Session, err error) {
	w.Started = true
	w.View.Snapshot = w.Runner.Shown
	if errors.Is(err, command.ErrCancelled) {
		w.Fail(err)
		return
	}
	w.Failure = err
	w.Surfaces.All()
	if isModel := !s.File.Named() && len(s.History.Taken()) == 1; isModel {
		w.Offers.consider(s.Scene(), s.Scene().Handles())
	}
	if !s.Scene().HasFloor() && !w.framing.viewRestored {
		w.View.FrameAfresh()
	}
}

// Close ends the workbench. Unless the user chose to quit, unsaved work stays in its journal. Defer it, so that it
// also runs in a panic.
func (w *Workbench) Close() {
	w.Recovery.noteView()
	w.Recovery.recordAgain()
	w.Reloader.stop()
	w.Checks.stop()
	w.Offers.dismiss()
	w.textures.stop()
	w.Surfaces.stop()
	w.Modes.stopPlaying()
	w.Runner.Close()
	w.Files.saves.Wait()
	w.readInbox()
	w.Recovery.close(w.Done)
}

// Session is the session as of the latest command to finish.
func (w *Workbench) Session() *command.Session { return &w.Runner.Session }

// Scene is the session's scene.
func (w *Workbench) Scene() *scene.Scene { return w.Session().Scene() }

// Builtin returns scorp's own command of a name, even if the user has declared one of that name. A name that is written
// in Go source goes through here, and one that comes from the user goes through Registry.Find.
func (w *Workbench) Builtin(name string) *command.Command { return w.Config.Registry.FindBuiltin(name) }

// UseWorkspace also puts parts that are on the bed together again, for any job but printing.
func (w *Workbench) UseWorkspace(workspace command.Workspace) {
	w.Workspace = workspace
	w.StartPage = false
	w.Checks.Shown = workspace == command.Print
	w.whenIdle = append(w.whenIdle, func() {
		if w.Workspace != command.Print && layout.IsOnBed(w.Scene()) {
			w.Commands.RunBuiltin("go_to_assembly")
		}
	})
}

// Fail tells of an error. If a fault in a mesh caused it, the checks come up, with that fault lit and its fix.
func (w *Workbench) Fail(err error) {
	w.Messages.Fail(err)
	w.Picker.showObstacle(err)
	if errors.Is(err, command.ErrDefect) {
		w.Checks.Shown = true
	}
}

// warnOfDefect brings the checks up too, which light the fault.
func (w *Workbench) warnOfDefect(message string) {
	w.Warn(message)
	w.Checks.Shown = true
}

// Wake makes the frame loop run. It may be called from any goroutine.
func (w *Workbench) Wake() { w.screen.Wake() }

// Post has the frame loop call something. It may be called from any goroutine but that one.
func (w *Workbench) Post(call func()) {
	w.inbox <- call
	w.Wake()
}

func (w *Workbench) readInbox() (happened bool) {
	for len(w.inbox) > 0 {
		call := <-w.inbox
		call()
		happened = true
	}
	return happened
}

// Serve serves the running command for up to a while, and reports whether anything happened.
func (w *Workbench) Serve(patience time.Duration) bool {
	happened := w.Runner.Serve(patience)
	// In the middle of a script the view stays at the scene that its latest view command saw.
	if busy := w.Runner.Busy(); happened && (busy == nil || busy.Preview) {
		w.View.Snapshot = w.Runner.Shown
		w.framing.follow(w)
		w.textures.follow(w.Scene())
		w.Offers.followEdits(w.Session().History.Current())
		if p := w.Modes.playing(); p != nil {
			p.followSession()
		}
	}
	for w.Runner.Busy() == nil && len(w.whenIdle) > 0 {
		next := w.whenIdle[0]
		w.whenIdle = w.whenIdle[1:]
		next()
	}
	w.Commands.answerIfReady()
	return happened
}

// Update brings everything up to a time on the events' clock. It reports whether anything happened.
func (w *Workbench) Update(now time.Duration) bool {
	served := w.Serve(0)
	camera := w.View.Camera
	received := w.readInbox()

	var elapsed time.Duration
	if w.wasMoving { // else the window may have slept, and things are only now starting
		elapsed = now - w.now
	}
	w.View.Advance(elapsed)
	w.Modes.current.advance(elapsed)
	startedOrStopped := w.wasMoving != w.isMoving()
	w.now = now
	w.wasMoving = w.isMoving()

	w.Input.dispatcher.Advance(now)
	if w.View.Camera != camera {
		w.Modes.current.refresh()
	}
	return served || received || startedOrStopped
}

// Animating reports whether the picture will change with no more input.
func (w *Workbench) Animating() bool { return w.Input.dispatcher.Holding() || w.isMoving() }

func (w *Workbench) isMoving() bool {
	game := w.Modes.Game()
	return w.View.Player.Playing || game != nil && game.Moving()
}
