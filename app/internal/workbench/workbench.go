// Package workbench is the modeller as a person drives it: input becomes commands and tools. It knows neither SDL nor
// the panels.
package workbench

import (
	"errors"
	"image"
	"io"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/document/journal"
	"github.com/scorp/scorp/pick"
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
	Capture() (wait func() (*image.RGBA, error), err error)
	// GrabPointer hides the pointer and lets it travel without end, or undoes that.
	GrabPointer(bool)
}

// Dialogs is what the workbench needs of the panels.
type Dialogs interface {
	// Ask gets from the user the arguments that a command needs, and runs it.
	Ask(*command.Command)
	// AskToSave asks before unsaved work goes. discard names the button that lets it go.
	AskToSave(discard string, reply func(Answer))
	// AskPath asks where to save the document, and replies with nothing if the user declines.
	AskPath(suggestion, reason string, reply func(path string))
	OfferRecovery([]journal.Left)
}

// Workbench belongs to the frame loop. The zero value is not open, and its commands say so.
type Workbench struct {
	Config  *config.Config
	View    *viewport.Viewport
	Runner  *runner.Runner
	Dialogs Dialogs
	Messages
	Recent Recent
	Checks Checks

	Gizmo    tool.Gizmo
	PushPull bool // a left drag on a face pushes it
	Axes     tool.Axes
	Snap     tool.Snapping

	// Helpful brings new and resized objects into view, and lets Esc dismiss an error before it quits.
	Helpful bool

	Started, Done bool
	Failure       error  // ends the program
	Peril         string // why a crash would lose work, for as long as it would
	ConfigFault   string // why the config is not in force, likewise

	screen       Screen
	keys         input.Dispatcher
	console      script.Console
	now          time.Duration // on the events' clock
	objects      int           // in the scene when it was last looked at
	extent       float64       // of the scene, likewise
	aimed        bool          // by a document that was opened
	flying       bool
	running      bool       // a clip or a game, as of now
	pointer      mgl64.Vec2 // in pixels of the view
	mods         input.Mods
	keyTaken     bool           // the latest key ran a binding, so the text that it types is not wanted
	whenIdle     []func()       // asked for by a script, and only possible once that has ended
	inbox        chan func()    // from goroutines that are not jobs
	saves        sync.WaitGroup // in the background
	stopWatching func()
	keeping
	holding
	playing
	hover hover
}

// Open starts the workbench, and has start make its first scene. Close it when done.
func (w *Workbench) Open(screen Screen, settings *config.Config, stdout, stderr io.Writer, start func(command.Caller) error) {
	w.screen = screen
	w.Config = settings
	w.Messages = Messages{stdout: stdout, stderr: stderr}
	w.View = viewport.New(settings.Lightings, viewport.DefaultSize)
	w.Recent = loadRecent()
	w.View.Style.Simplify = true
	w.Snap = tool.Snapping{Grid: true, Features: pick.Vertex | pick.Midpoint}
	w.keys = input.Dispatcher{Table: w.Keys, Run: w.runBinding, Step: w.runView, Grab: w.grab}
	session := settings.NewSession()
	session.Viewer = w
	session.Person = w
	w.inbox = make(chan func(), 256)
	session.Output = command.Output{Report: w.Report, Print: w.print, Warn: w.Warn}
	w.Runner = runner.New(session, screen.Wake)
	w.Runner.Fail, w.Runner.Keep = w.Fail, w.keep
	w.startJournal()
	w.watchConfig()
	w.Runner.Submit(runner.Job{Label: "Opening", Work: start, Done: w.opened})
}

func (w *Workbench) opened(s *command.Session, err error) {
	w.Started, w.View.Shot = true, w.Runner.Shown
	if errors.Is(err, command.ErrCancelled) {
		w.Fail(err)
	} else if w.Failure = err; !s.Scene().HasFloor() && !w.aimed {
		w.View.Frame(w.View.Box())
	}
}

// Session is the session as of the latest command to finish.
func (w *Workbench) Session() *command.Session { return &w.Runner.Session }

// Scene is the session's scene.
func (w *Workbench) Scene() *scene.Scene { return w.Session().Scene() }

// Find returns the command with a name, or nil.
func (w *Workbench) Find(name string) *command.Command { return w.Config.Registry.Find(name) }

// Keys is the key table in force.
func (w *Workbench) Keys() input.Table { return w.Config.Keys[w.Mode()] }

// Mode names the key table in force.
func (w *Workbench) Mode() string {
	if w.flying {
		return "fly"
	} else if w.Game != nil {
		return "play"
	}
	return "model"
}

// later has the frame loop call something. It may be called from any goroutine but that one.
func (w *Workbench) later(call func()) {
	w.inbox <- call
	w.Wake()
}

func (w *Workbench) readInbox() (happened bool) {
	for ; len(w.inbox) > 0; happened = true {
		(<-w.inbox)()
	}
	return happened
}

// Serve serves the running command for up to a while, and reports whether anything happened.
func (w *Workbench) Serve(patience time.Duration) bool {
	happened := w.Runner.Serve(patience)
	// In the middle of a script the view stays at the scene that its latest view command saw.
	if busy := w.Runner.Busy(); happened && (busy == nil || busy.Preview) {
		w.View.Shot = w.Runner.Shown
		w.showAdded()
		w.showResized()
		w.followPlay()
	}
	for w.Runner.Busy() == nil && len(w.whenIdle) > 0 {
		next := w.whenIdle[0]
		w.whenIdle = w.whenIdle[1:]
		next()
	}
	return happened
}

// showAdded frames the scene if the latest step added an object out of sight.
func (w *Workbench) showAdded() {
	s := w.Scene()
	box := w.Runner.Committed.Focus.Box
	if added := s.Len() > w.objects; added && w.Helpful && !box.Empty() {
		seen := w.View.View()
		if at, ahead := seen.Project(box.Centre()); !ahead || !image.Pt(int(at[0]), int(at[1])).In(image.Rectangle{Max: seen.Size}) {
			w.View.Frame(w.View.Box())
		}
	}
	w.objects = s.Len()
}

// showResized frames the scene if the latest step changed its size so much that it swamps the view, or is lost in it.
func (w *Workbench) showResized() {
	const leap = 4
	was := w.extent
	now := w.Runner.Committed.Extent()
	height := w.View.Camera.Height()
	swamps, lost := now > leap*was && now > 2*height, now < was/leap && now < height/20
	w.extent = now
	if w.Helpful && w.Game == nil && (swamps || lost) {
		w.View.Frame(w.View.Box())
	}
}

// Update brings everything up to a time on the events' clock. It reports whether anything happened.
func (w *Workbench) Update(now time.Duration) bool {
	happened := w.Serve(0)
	camera := w.View.Camera
	happened = w.readInbox() || happened
	if !w.running { // the window may have slept, and things are only now starting
		w.now = now
	}
	w.View.Advance(now - w.now)
	if w.Game != nil && w.Game.Moving() {
		w.advancePlay(now - w.now)
	}
	w.followPlay()
	happened = happened || w.running != w.runs()
	w.now, w.running = now, w.runs()
	w.keys.Advance(now)
	if w.View.Camera != camera {
		w.follow()
	}
	return happened
}

// Wake makes the frame loop run. It may be called from any goroutine.
func (w *Workbench) Wake() { w.screen.Wake() }

// Animating reports whether the picture will change with no more input.
func (w *Workbench) Animating() bool { return w.keys.Holding() || w.runs() }

func (w *Workbench) runs() bool { return w.View.Player.Playing || w.Game != nil && w.Game.Moving() }

// Viewed implements viewport.Host.
func (w *Workbench) Viewed() *viewport.Viewport { return w.View }

// Visit implements viewport.Host.
func (w *Workbench) Visit(call *command.Call, work func(*viewport.Viewport) error) error {
	if w.screen == nil {
		return errors.New("it needs the window")
	}
	if call.Session == nil {
		return work(w.View)
	}
	var shot viewport.Shot
	if err := w.Runner.OnFrameLoop(call.Context, func() error { shot = w.View.Shot; return nil }); err != nil {
		return err
	}
	shot = shot.Of(call.Before)
	return w.Runner.OnFrameLoop(call.Context, func() error {
		if w.tool == nil && w.Game == nil { // else a preview or the game is what the user sees
			w.View.Shot = shot
		}
		return work(w.View)
	})
}

// Capture implements viewport.Host.
func (w *Workbench) Capture() (func() (*image.RGBA, error), error) { return w.screen.Capture() }
