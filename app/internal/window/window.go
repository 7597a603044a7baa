// Package window is the SDL window and its frame loop. It passes events to the panels or the workbench, and draws both.
package window

import (
	"context"
	"image"
	"io"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/panels"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/app/internal/workbench"
	"github.com/scorp/scorp/internal/base/malloc"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/vk"
)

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

	corner     mgl64.Vec2 // of the view, in pixels of the window
	held       uint32     // the buttons that are down, as SDL masks them
	panelsHold int        // a bit for each button that went down on a panel
	muted      bool       // the latest key opened a panel, which must not get the text that it types

	drawn    view.Frame // the frame on the screen
	dirty    bool
	trimmed  time.Time
	ticked   time.Time
	restless time.Time   // until when the panels may change by themselves
	woken    atomic.Bool // an event to wake the loop is on its way
}

// Register adds the commands that need the window.
func (w *Window) Register(r *command.Registry) {
	w.Bench.Register(r)
	w.panels.Register(r, &w.Bench)
}

// Run opens the window, and returns when it is closed or ctx ends.
func (w *Window) Run(ctx context.Context, o Options) (err error) {
	w.options = o
	usual := viewport.DefaultSize
	if o.Panels {
		usual = image.Pt(1280, 800)
	}
	if w.surface, err = openSurface(o.Size, usual, o.Config.Scale); err != nil {
		return err
	}
	defer w.surface.close()
	defer w.woken.Store(true) // SDL is about to go, so no straggler may post to it
	w.panels.Open()
	defer w.panels.Close()
	w.Bench.Open(w, o.Config, o.Stdout, o.Stderr, o.Start)
	if o.ConfigFault != nil {
		w.Bench.Misconfigured(o.ConfigFault)
	}
	w.panels.Shown = o.Panels
	if o.Panels {
		w.Bench.Gizmo, w.Bench.View.Axes, w.Bench.View.Bones, w.Bench.Helpful = tool.MoveGizmo, true, true, true
	}
	w.options.GPU.Window = w.surface
	defer w.closeRenderer()
	defer w.Bench.Close() // first, since a device that has failed may take the program with it
	if w.renderer, err = vk.New(w.options.GPU, o.Frames > 0); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, w.Wake)()
	return w.loop(ctx)
}

// Wake implements workbench.Screen.
func (w *Window) Wake() {
	if w.woken.CompareAndSwap(false, true) {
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

func (w *Window) loop(ctx context.Context) error {
	b := &w.Bench
	w.lay()
	b.Serve(300 * time.Millisecond)
	w.tick(1)
	w.dirty = true
	w.trimmed = time.Now()
	for frames, opened := 0, false; !b.Done && b.Failure == nil && ctx.Err() == nil; {
		// A flood of input must not keep the picture from being drawn.
		for event, began := w.waitForEvent(), time.Now(); event != nil && !b.Done; event = sdl.PollEvent() {
			w.handle(event)
			if time.Since(began) > 100*time.Millisecond {
				break
			}
		}
		w.releaseLostButtons()
		w.woken.Store(false)
		if b.Update(ticks(uint32(sdl.GetTicks64()))) {
			w.stir()
		}
		if b.Started && b.Failure == nil && !opened {
			opened = true
			w.remember()
			if w.options.Frames == 0 {
				b.OfferRecovery(false)
			}
		}
		if time.Since(w.trimmed) > 10*time.Second {
			w.trimmed = time.Now()
			go malloc.Trim()
		}
		if title := b.Title(); title != w.title {
			w.title = title
			w.surface.SetTitle(title)
		}
		w.tick(1)
		w.draw(true)
		if w.options.Frames > 0 && b.Started {
			frames++
			w.dirty, b.Done = true, b.Done || frames == w.options.Frames
		}
	}
	return b.Failure
}

func (w *Window) remember() {
	for _, path := range w.options.Files {
		if workbench.IsModel(path) {
			w.Bench.Recent.Add(path)
		}
	}
}

// stir keeps the panels ticking for a moment, since a menu or a new panel takes a few ticks to settle.
func (w *Window) stir() { w.restless = time.Now().Add(400 * time.Millisecond) }

// waitForEvent blocks for as long as there is nothing to draw, so that an idle window uses no CPU.
func (w *Window) waitForEvent() sdl.Event {
	_, alertLeft := w.Bench.Alert()
	switch {
	case w.dirty && !w.surface.hidden():
		return sdl.PollEvent()
	case w.Bench.Animating() || w.options.Frames > 0:
		return sdl.WaitEventTimeout(4)
	case w.Bench.Runner.Busy() != nil || time.Now().Before(w.restless):
		return sdl.WaitEventTimeout(30)
	case alertLeft > 0:
		return sdl.WaitEventTimeout(int(alertLeft.Milliseconds()) + 1)
	}
	return sdl.WaitEvent()
}
