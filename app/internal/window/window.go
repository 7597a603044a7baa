// Package window is the SDL window and its frame loop.
package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/gpu"
	"github.com/scorp/scorp/internal/view"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
	"github.com/scorp/scorp/vk"
)

// patience is how long the frame loop waits for a command, so that a quick one shows in the very next frame.
const patience = 30 * time.Millisecond

// Options says how to run the window.
type Options struct {
	Config         *config.Config
	GPU            gpu.Options
	Size           image.Point // zero for the default
	Panels         bool
	Frames         int // if not zero, draw this many as fast as can be, and quit
	Stdout, Stderr io.Writer
	// Start makes the first scene, off the frame loop. If it fails, so does Run.
	Start func(context.Context, *command.Session) error
}

// Window is the program while it has a window. The zero value has none, and its commands say so.
type Window struct {
	Options
	surface  surface
	renderer *vk.Renderer
	runner   *runner.Runner
	view     *viewport.Viewport
	keys     input.Dispatcher

	pointer  mgl64.Vec2 // in points of the window
	mods     input.Mods
	keyTaken bool // the latest key ran a binding, so the text that it types is not wanted

	drawn   view.Frame // the frame on the screen
	dirty   bool
	woken   atomic.Bool // an event to wake the loop is on its way
	started bool
	asked   *scene.Scene // the unsaved scene that the user was last warned of
	done    bool
	failure error
}

// Run opens the window, and returns when it is closed or ctx ends.
func (w *Window) Run(ctx context.Context, o Options) (err error) {
	if w.Options = o; o.Size == (image.Point{}) {
		w.Size = viewport.DefaultSize
	}
	if w.surface, err = openSurface(w.Size); err != nil {
		return err
	}
	defer w.surface.close()
	w.view = viewport.New(o.Config.Rigs, w.Size)
	w.keys = input.Dispatcher{Table: w.table, Run: w.runBinding, Step: w.runView}
	session := command.NewSession(o.Config.Registry, new(scene.Scene), o.Config.HistoryLimit())
	session.Output = command.Output{Report: w.report, Print: w.report, Warn: w.warn}
	w.runner = runner.New(session, w.wake)
	w.runner.Fail = w.fail
	w.runner.Submit(runner.Job{Label: "open", Work: o.Start, Done: w.opened})

	o.GPU.Window = w.surface
	if w.renderer, err = vk.New(o.GPU, o.Frames > 0); err == nil {
		defer w.renderer.Close()
		defer context.AfterFunc(ctx, w.wake)()
		err = w.loop(ctx)
	}
	w.runner.Close()
	w.woken.Store(true) // SDL is about to go, so no straggler may post to it
	return err
}

func (w *Window) opened(_ *command.Session, err error) {
	w.started, w.view.Index = true, w.runner.Index
	if errors.Is(err, command.ErrCancelled) {
		w.fail(err)
	} else if w.failure = err; !w.view.Scene().HasFloor() {
		w.view.Frame(w.view.Box())
	}
}

// wake ends the loop's wait, from any goroutine.
func (w *Window) wake() {
	if w.woken.CompareAndSwap(false, true) {
		sdl.PushEvent(&sdl.UserEvent{Type: sdl.USEREVENT})
	}
}

func (w *Window) loop(ctx context.Context) error {
	w.runner.Settle(10 * patience)
	for frames := 0; !w.done && w.failure == nil && ctx.Err() == nil; {
		for event := w.waitForEvent(); event != nil && !w.done; event = sdl.PollEvent() {
			w.handle(event)
		}
		w.woken.Store(false)
		w.settle(0)
		w.keys.Advance(ticks(uint32(sdl.GetTicks64())))
		if err := w.draw(true); err != nil {
			return err
		}
		if w.Frames > 0 && w.started {
			frames++
			w.dirty, w.done = true, w.done || frames == w.Frames
		}
	}
	return w.failure
}

// waitForEvent blocks for as long as there is nothing to draw, so that an idle window uses no CPU.
func (w *Window) waitForEvent() sdl.Event {
	switch {
	case w.dirty && !w.surface.hidden():
		return sdl.PollEvent()
	case w.keys.Holding() || w.Frames > 0:
		return sdl.WaitEventTimeout(4)
	}
	return sdl.WaitEvent()
}

func (w *Window) settle(patience time.Duration) {
	if w.runner.Settle(patience) && w.runner.Busy() == nil {
		w.view.Index = w.runner.Index
	}
}

// draw draws a frame, if it would differ from the one on the screen.
func (w *Window) draw(hurry bool) error {
	pixels, pointSize := w.surface.measure()
	if pixels.X < 1 || pixels.Y < 1 || hurry && w.surface.hidden() {
		return nil
	}
	w.view.Size, w.view.PointSize, w.view.Style.Scale = pixels, pointSize, pointSize
	frame := view.Frame{Stage: w.view.Stage(), Window: pixels, Hurry: hurry}
	if !w.dirty && frame == w.drawn {
		return nil
	}
	stats, err := w.renderer.Draw(&frame)
	w.drawn, w.dirty = frame, stats.Again
	return err
}

// Visit implements viewport.Host.
func (w *Window) Visit(call *command.Call, work func(*viewport.Viewport) error) error {
	if call.Session == nil {
		return work(w.view)
	}
	var shown *pick.Index
	if err := w.runner.OnFrameLoop(call.Context, func() error { shown = w.view.Index; return nil }); err != nil {
		return err
	}
	shown = shown.Refit(call.Before)
	return w.runner.OnFrameLoop(call.Context, func() error {
		w.view.Index = shown
		return work(w.view)
	})
}

// Capture implements viewport.Host.
func (w *Window) Capture() (func() (*image.RGBA, error), error) {
	if err := w.draw(false); err != nil {
		return nil, err
	}
	return w.renderer.Capture(), nil
}

func (w *Window) report(line string) { fmt.Fprintln(w.Stdout, line) }
func (w *Window) warn(line string)   { fmt.Fprintln(w.Stderr, "scorp: warning:", line) }
func (w *Window) fail(err error)     { fmt.Fprintln(w.Stderr, "scorp:", err) }

func (w *Window) table() input.Table { return w.Config.Keys["model"] }

func (w *Window) runBinding(b *input.Binding) {
	if c := b.Script.Command; b.Script.Args != nil && c.ViewOnly {
		w.runView(c, b.Script.Args)
		return
	}
	w.submit(runner.Job{Label: b.Text, Work: func(ctx context.Context, s *command.Session) error {
		return s.Whole(func() error { return s.Run(ctx, b.Script) })
	}})
}

func (w *Window) runView(c *command.Command, args command.Args) {
	if err := command.DoView(c, args); err != nil {
		w.fail(err)
	}
}

func (w *Window) submit(job runner.Job) {
	wasIdle := w.runner.Busy() == nil
	if w.runner.Submit(job); wasIdle {
		w.settle(patience)
	}
}
