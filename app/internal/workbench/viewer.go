package workbench

import (
	"errors"
	"image"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/document"
	"github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/internal/motion/rig"
)

// This file is how commands, which run off the frame loop, reach the view.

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
	var shot viewport.Snapshot
	err := w.Runner.OnFrameLoop(call.Context, func() error {
		shot = w.View.Snapshot
		return nil
	})
	if err != nil {
		return err
	}
	shot = shot.Of(call.Before) // slow, so it is done off the frame loop
	return w.Runner.OnFrameLoop(call.Context, func() error {
		if w.Modes.current.showsSession() {
			w.View.Snapshot = shot
		}
		return work(w.View)
	})
}

// Capture implements viewport.Host.
func (w *Workbench) Capture(framing viewport.Framing) (func() (*image.RGBA, error), error) {
	return w.screen.Capture(framing)
}

// Look implements command.Viewer.
func (w *Workbench) Look(call *command.Call) (saved *document.View, err error) {
	err = w.Runner.OnFrameLoop(call.Context, func() error {
		saved = w.View.Saved()
		return nil
	})
	return saved, err
}

// Show implements command.Viewer.
func (w *Workbench) Show(call *command.Call, saved *document.View) error {
	return w.Visit(call, func(v *viewport.Viewport) error {
		w.Modes.stopPlaying()
		v.Snapshot = v.Snapshot.Of(call.Before)
		w.framing = framing{objects: call.Before.Len(), extent: v.Extent(), wasOnBed: layout.IsOnBed(call.Before)}
		v.Rest()
		w.framing.viewRestored = v.Restore(saved)
		w.Commands.Asking = nil
		w.Files.exports = exports{}
		w.Gauge.clear()
		w.Offers.dismiss()
		if saved == nil { // a model, and not the user's own document
			w.Offers.consider(call.Before, call.Before.Handles())
		}
		w.Recovery.noteView()
		return nil
	})
}

// Moment implements command.Viewer.
func (w *Workbench) Moment() rig.Moment { return w.View.Moment() }
