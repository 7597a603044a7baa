package workbench

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
)

// Register adds the commands that need the window.
func (w *Workbench) Register(r *command.Registry) {
	declareIdle(w, r, command.Command{
		Name:  "quit",
		Doc:   "Quit, asking first if work is unsaved.",
		Icon:  "log-out",
		Group: "File",
		Last:  true,
	}, Plain(w.Files.Quit))
	declareIdle(w, r, command.Command{
		Name:  "recover_work",
		Label: "Recover work…",
		Doc:   "Offer the unsaved work that a crash left.",
		Icon:  "life-buoy",
		Group: "File",
	}, Plain(func() { w.Recovery.Offer(true) }))
	Declare(w, r, command.Command{
		Name:     "cancel",
		Doc:      "Cancel what is under way, or else deselect, or else quit.",
		Group:    "Edit",
		Unlisted: true,
	}, Plain(func() { w.Modes.current.cancel() }))
	Declare(w, r, command.Command{
		Name:     "pick_colour",
		Doc:      "Give the brush the colour that you click next.",
		Icon:     "pipette",
		Group:    "Surface",
		Unlisted: true,
	}, func(struct{}) error { return w.Modes.pickColour() })
	Declare(w, r, command.Command{
		Name:       "fly",
		Doc:        "Start or stop flying through the scene.",
		Icon:       "plane",
		Workspaces: command.Play,
		Pinned:     true,
		Checked:    func(string) bool { return w.Modes.flight() != nil },
	}, Plain(w.Modes.toggleFlying))
	declareIdle(w, r, command.Command{
		Name:     "choose",
		Doc:      "Do what a command's menu entry does.",
		Group:    "Tools",
		Unlisted: true,
	}, withOperation(w, func(c *command.Command) error {
		w.Commands.Choose(c, "")
		return nil
	}))
	declareIdle(w, r, command.Command{
		Name:       "export_again",
		Doc:        "Write the same objects to the same files as the latest export did.",
		Icon:       "refresh-cw",
		Group:      "File",
		Workspaces: command.Print | command.Texture,
	}, Plain(w.Files.exportAgain))
	registerGauge(w, r)
	registerSelecting(w, r)
	registerTools(w, r)
	registerClipboard(w, r)
	registerPlaying(w, r)
}

// Declare registers a command that only the window can run.
func Declare[P any](w *Workbench, r *command.Registry, c command.Command, run func(P) error) {
	viewport.Declare(r, w, c, func(_ *viewport.Viewport, p P) error { return run(p) })
}

// declareIdle is Declare for a command that must see the outcome of those before it. From a script, it runs when that
// ends.
func declareIdle[P any](w *Workbench, r *command.Registry, c command.Command, run func(P) error) {
	Declare(w, r, c, run)
	registered := r.FindBuiltin(c.Name)
	runAtOnce := registered.Run
	registered.Run = func(call *command.Call) (starlark.Value, error) {
		if call.Session == nil {
			return runAtOnce(call)
		}
		return nil, w.Visit(call, func(*viewport.Viewport) error {
			w.whenIdle = append(w.whenIdle, func() { w.Commands.runView(registered, call.Args) })
			return nil
		})
	}
}

// Plain makes the body of a command that has no parameters and cannot fail.
func Plain(run func()) func(struct{}) error {
	return func(struct{}) error {
		run()
		return nil
	}
}

type operationParams struct {
	Operation string `arg:"required" unit:"command" help:"its name"`
}

// withOperation makes the body of a command that takes the name of another.
func withOperation(w *Workbench, run func(*command.Command) error) func(operationParams) error {
	return func(p operationParams) error {
		c, err := w.findOperation(p.Operation)
		if err != nil {
			return err
		}
		return run(c)
	}
}

func (w *Workbench) findOperation(name string) (*command.Command, error) {
	c := w.Config.Registry.Find(name)
	if c == nil {
		return nil, fmt.Errorf("there is no command %q%s", name, w.Config.Registry.Hint(name))
	}
	return c, nil
}
