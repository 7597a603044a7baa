package workbench

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// Declare registers a command that only the window can run.
func Declare[P any](w *Workbench, r *command.Registry, c command.Command, run func(P) error) {
	viewport.Declare(r, w, c, func(_ *viewport.Viewport, p P) error { return run(p) })
}

// declareIdle is Declare for a command that must see the outcome of those before it. From a script, it runs when that ends.
func declareIdle[P any](w *Workbench, r *command.Registry, c command.Command, run func(P) error) {
	Declare(w, r, c, run)
	registered := r.Find(c.Name)
	atOnce := registered.Run
	registered.Run = func(call *command.Call) (starlark.Value, error) {
		if call.Session == nil {
			return atOnce(call)
		}
		return nil, w.Visit(call, func(*viewport.Viewport) error {
			w.whenIdle = append(w.whenIdle, func() { w.runView(registered, call.Args) })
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

type (
	pickParams struct {
		Mode string `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	}
	boxParams struct {
		Dx   float64 `arg:"pointed" help:"the pointer's travel to the right"`
		Dy   float64 `arg:"pointed" help:"its travel down"`
		Mode string  `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	}
	operationParams struct {
		Operation string `arg:"required" unit:"command" help:"its name"`
	}
	useToolParams struct {
		Tool string `arg:"required" choices:"select,move,rotate,scale,push_pull" help:"the gizmo to show, or pushing and pulling faces"`
	}
	useAxesParams struct {
		Axes string `arg:"required" choices:"world,local,normal" help:"those of the world, of the object, or with y along the selection's normal"`
	}
	snapToParams struct {
		Target string `arg:"required" choices:"grid,vertex,midpoint,edge,face" help:"what to turn on or off"`
	}
)

// toolNames is in the order of the gizmos, and then push/pull.
var toolNames = []string{"select", "move", "rotate", "scale", "push_pull"}

// Register adds the commands that need the window.
func (w *Workbench) Register(r *command.Registry) {
	declareIdle(w, r, command.Command{Name: "quit", Last: true, Doc: "Quit, asking first if work is unsaved.", Group: "File"}, Plain(w.Quit))
	declareIdle(w, r, command.Command{Name: "recover_work", Label: "Recover work…", Doc: "Offer the unsaved work that a crash left.", Group: "File"}, Plain(func() { w.OfferRecovery(true) }))
	Declare(w, r, command.Command{Name: "cancel", Doc: "Cancel what is under way, or else quit.", Group: "Edit", Unlisted: true}, Plain(w.cancel))
	Declare(w, r, command.Command{Name: "fly", Doc: "Start or stop flying through the scene.", Checked: func(string) bool { return w.flying }}, Plain(func() { w.fly(!w.flying) }))
	declareIdle(w, r, command.Command{Name: "choose", Doc: "Do what a command's menu entry does.", Group: "Tools", Unlisted: true}, w.withOperation(func(c *command.Command) error {
		w.Choose(c, "")
		return nil
	}))
	w.registerSelecting(r)
	w.registerTools(r)
	w.registerPlaying(r)
}

func (w *Workbench) withOperation(run func(*command.Command) error) func(operationParams) error {
	return func(p operationParams) error {
		c := w.Find(p.Operation)
		if c == nil {
			return fmt.Errorf("there is no command %q%s", p.Operation, w.Config.Registry.Hint(p.Operation))
		}
		return run(c)
	}
}

func (w *Workbench) registerSelecting(r *command.Registry) {
	Declare(w, r, command.Command{Name: "pick", Doc: "Select what is under the pointer.", Group: "Select", Unlisted: true}, func(p pickParams) error {
		w.Pick(p.Mode)
		return nil
	})
	Declare(w, r, command.Command{Name: "pick_loop", Doc: "In edge mode, select the loop of the edge just clicked; else as pick.", Group: "Select", Unlisted: true}, func(p pickParams) error {
		if selection := w.Scene().Selection(); selection.Mode() == scene.EdgeMode && !selection.Empty() {
			w.Named("select_loop")
		} else {
			w.Pick(p.Mode)
		}
		return nil
	})
	Declare(w, r, command.Command{Name: "box_select", Doc: "Drag a box round what to select. With x-ray it reaches through.", Group: "Select", Dragged: true}, func(p boxParams) error {
		box := &tool.Box{Command: w.Find("select_box"), Mode: p.Mode}
		if w.keys.Pressed() {
			box.From = new(w.pressedAt())
		}
		w.take(box)
		return nil
	})
	Declare(w, r, command.Command{Name: "next_mode", Doc: "Go on to the next of object, face, edge and vertex mode.", Group: "Select", Unlisted: true}, Plain(func() {
		w.Named("select_mode", starlark.String(((w.Scene().Selection().Mode() + 1) % 4).String()))
	}))
}

func (w *Workbench) registerTools(r *command.Registry) {
	declareIdle(w, r, command.Command{Name: "drag", Doc: "Set an operation's main number with the pointer, or by typing.", Group: "Tools", Unlisted: true}, w.withOperation(w.drag))
	declareIdle(w, r, command.Command{Name: "drag_face", Doc: "Push or pull the face under the pointer.", Group: "Tools", Dragged: true, Unlisted: true}, func(viewport.DragParams) error {
		at := w.pointer
		if w.keys.Pressed() {
			at = w.pressedAt()
		}
		if !w.dragFace(at) {
			w.keys.Abandon()
		}
		return nil
	})
	Declare(w, r, command.Command{Name: "tape_measure", Doc: "Measure between two points.", Group: "Tools"}, Plain(func() { w.take(new(tool.Tape)) }))
	Declare(w, r, command.Command{Name: "use_tool", Doc: "Choose the gizmo, or pushing and pulling with a plain drag.", Group: "Tools", Checked: func(name string) bool {
		return name == "push_pull" == w.PushPull && (w.PushPull || name == toolNames[w.Gizmo])
	}}, func(p useToolParams) error {
		w.Gizmo = tool.Gizmo(slices.Index(toolNames, p.Tool) % 4)
		w.PushPull = p.Tool == "push_pull"
		return nil
	})
	Declare(w, r, command.Command{Name: "use_axes", Doc: "Choose the axes of the gizmo, and of X, Y and Z in a drag.", Group: "Tools", Checked: func(name string) bool {
		return name == tool.AxesNames[w.Axes]
	}}, func(p useAxesParams) error {
		w.Axes = tool.Axes(slices.Index(tool.AxesNames, p.Axes))
		return nil
	})
	viewport.Switch(r, w, command.Command{Name: "snapping", Doc: "Snap while dragging. Holding Ctrl does the opposite.", Group: "Tools"}, func(*viewport.Viewport) *bool { return &w.Snap.On })
	feature := func(name string) pick.Feature { return 1 << slices.Index(tool.SnapNames, name) >> 1 } // none for the grid
	Declare(w, r, command.Command{Name: "snap_to", Doc: "Choose what to snap to.", Group: "Tools", Checked: func(name string) bool {
		return w.Snap.Features&feature(name) != 0 || name == "grid" && w.Snap.Grid
	}}, func(p snapToParams) error {
		w.Snap.Features = w.Snap.Features ^ feature(p.Target)
		w.Snap.Grid = w.Snap.Grid != (p.Target == "grid")
		return nil
	})
}

func (w *Workbench) fly(on bool) {
	w.flying, w.View.Behind = on, false
	w.View.Camera.Orthographic = w.View.Camera.Orthographic && !on
	w.keys.ReleaseAll(w.now)
	w.screen.GrabPointer(on)
}
