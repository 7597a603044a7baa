package window

import (
	"context"
	"errors"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/runner"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
)

// declare registers a command that only the window can run.
func declare[P any](w *Window, r *command.Registry, c command.Command, run func(P) error) {
	viewport.Declare(r, windowOnly{w}, c, func(_ *viewport.Viewport, p P) error { return run(p) })
}

type windowOnly struct{ *Window }

func (w windowOnly) Visit(call *command.Call, work func(*viewport.Viewport) error) error {
	if w.runner == nil {
		return errors.New("it needs the window")
	}
	return w.Window.Visit(call, work)
}

func plain(run func()) func(struct{}) error {
	return func(struct{}) error {
		run()
		return nil
	}
}

// Register adds the commands that need the window.
func (w *Window) Register(r *command.Registry) {
	declare(w, r, command.Command{Name: "quit", Doc: "Quit, asking first if work is unsaved.", Group: "File"}, plain(w.askToQuit))
	declare(w, r, command.Command{Name: "cancel", Doc: "Cancel what is under way, or else quit.", Unlisted: true}, plain(w.cancel))
	declare(w, r, command.Command{Name: "pick", Doc: "Select what is under the pointer.", Group: "Select", Unlisted: true}, plain(w.pick))
}

func (w *Window) cancel() {
	if w.settle(5 * patience); w.runner.Busy() != nil {
		w.runner.Cancel()
		w.view.Index = w.runner.Index
	} else {
		w.askToQuit()
	}
}

func (w *Window) askToQuit() {
	session := &w.runner.Session
	if len(session.Scene().Changed(session.Saved)) == 0 || w.asked == session.Scene() {
		w.done = true
		return
	}
	w.asked = session.Scene()
	w.surface.SetTitle("scorp: unsaved work. Esc again quits; W writes model.obj")
}

func (w *Window) pick() {
	// Input can outrun the frames, and the ray must go through the picture that it has led to.
	if w.failure = w.draw(true); w.view.Pointer == nil || w.drawn.Index == nil {
		return
	}
	shown := w.drawn.Index.Scene()
	hit, ok := w.drawn.Index.Cast(w.view.Ray(&w.drawn.View, *w.view.Pointer))
	if !ok {
		if shown.Selection().Len() > 0 {
			w.call("select")
		}
		return
	}
	o := shown.Object(hit.Object)
	w.call("select_clicked", starlark.String(o.Name), starlark.Tuple{starlark.Float(hit.Point[0]), starlark.Float(hit.Point[1]), starlark.Float(hit.Point[2])}, starlark.String(o.Mesh.FaceName(hit.Face)))
}

func (w *Window) call(name string, positional ...starlark.Value) {
	w.submit(runner.Job{Label: name, Work: func(ctx context.Context, s *command.Session) error {
		_, err := s.Call(ctx, name, positional...)
		return err
	}})
}
