// Package window is the SDL window and its frame loop. It passes events to the panels or the workbench, and draws both.
package window

import (
	"context"
	"image"
	"io"
	"sync/atomic"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/panels"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/vk"
)

// sizeWithPanels is the usual size of the window, in points.
var sizeWithPanels = image.Pt(1280, 800)

// The least sizes, unless a smaller one is asked for.
var leastWithPanels, leastWithoutPanels = image.Pt(640, 400), image.Pt(160, 120)

// Options says how to run the window.
type Options struct {
	Config         *config.Config
	ConfigFault    error // why that is only the defaults, if it is
	GPU            view.DeviceOptions
	Size           image.Point // zero for the default
	Panels         bool
	Frames         int // if not zero, draw this many as fast as can be, and quit
	Stdout, Stderr io.Writer
	Files          []string // for the list of recent files
	// Start makes the first scene, off the frame loop. If it fails, so does Run.
	Start func(command.Caller) error
}

// Window is the program while it has a window. The zero value has none, and its commands say so.
type Window struct {
	Bench workbench.Workbench

	options  Options
	surface  surface
	renderer *vk.Renderer
	panels   panels.Panels
	meter    meter
	title    string
	losses   int // of the device, since a frame was last drawn

	queue        queue
	pace         pace
	panes        []image.Rectangle // of the view, or of each of four, in pixels of the window
	buttonsDown  buttonSet
	panelButtons buttonSet // those that went down on a panel
	ignoreText   bool      // the latest key opened a panel, which must not get the text that it types

	drawn       view.Frame // the frame on the screen
	dirty       bool
	lastMoved   time.Time // the camera or the scene
	lastTrim    time.Time
	lastTick    time.Time
	awakeUntil  time.Time   // for as long as the panels may change by themselves
	wakePending atomic.Bool // an event to wake the loop is on its way
}

// Register adds the commands that need the window.
func (w *Window) Register(r *command.Registry) {
	w.Bench.Register(r)
	w.panels.Register(r, &w.Bench)
}

// Run opens the window, and returns when it is closed or ctx ends.
func (w *Window) Run(ctx context.Context, o Options) (err error) {
	w.options = o
	usual, least := viewport.DefaultSize, leastWithoutPanels
	if o.Panels {
		usual, least = sizeWithPanels, leastWithPanels
	}
	w.surface, err = openSurface(o.Size, usual, least, o.Config.Scale)
	if err != nil {
		return err
	}
	defer w.surface.close()
	defer w.wakePending.Store(true) // SDL is about to go, so no straggler may post to it
	w.options.GPU.Window = w.surface

	w.panels.Open(w.Wake)
	defer w.panels.Close()
	w.openBench()
	defer w.closeRenderer()
	defer w.Bench.Close() // first, since a device that has failed may take the program with it

	if err := w.openRenderer(); err != nil {
		return err
	}
	stopWaking := context.AfterFunc(ctx, w.Wake)
	defer stopWaking()
	return w.loop(ctx)
}

func (w *Window) openBench() {
	b, o := &w.Bench, w.options
	b.Open(w, o.Config, o.Stdout, o.Stderr, o.Start)
	if o.ConfigFault != nil {
		b.Reloader.ShowFault(o.ConfigFault)
	}
	if !o.Panels {
		return
	}
	w.panels.Shown = true
	b.Tools.Active = workbench.MoveTool
	b.View.Axes = true
	b.View.Bones = true
	b.AutoFrame = true
	b.StartPage = len(o.Files) == 0 && o.Config.Start != config.StartOnScene
	b.Guides = true
}

// Wake implements workbench.Screen.
func (w *Window) Wake() {
	if w.wakePending.CompareAndSwap(false, true) {
		// SDL copies a whole event, which is larger than the binding's UserEvent.
		padded := new(struct {
			sdl.UserEvent
			_ sdl.CEvent
		})
		padded.Type = sdl.USEREVENT
		sdl.PushEvent(&padded.UserEvent)
	}
}

// GrabPointer implements workbench.Screen.
func (w *Window) GrabPointer(grab bool) { sdl.SetRelativeMouseMode(grab) }

// Clipboard implements workbench.Screen.
func (w *Window) Clipboard() string {
	text, _ := sdl.GetClipboardText()
	return text
}

// SetClipboard implements workbench.Screen.
func (w *Window) SetClipboard(text string) { sdl.SetClipboardText(text) }
