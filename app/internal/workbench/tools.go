package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// holding is the tool in hand.
type holding struct {
	tool      tool.Tool
	previewed string // the call that is on show
	ctrlStuck bool   // Ctrl has been down since the tool started, so it does not yet mean snap
	// Objection is why the preview shows no change.
	Objection string
}

// Holding reports whether a tool is in hand.
func (w *Workbench) Holding() bool { return w.tool != nil }

func (w *Workbench) env() *tool.Env {
	e := &tool.Env{Viewport: w.View, Through: new(w.View.View()), Base: w.Runner.Committed, At: w.pointer, Axes: w.Axes, Snap: w.Snap}
	if w.tool != nil && w.View.Posed() { // the tape measures what is seen
		e.Base = w.View.Seen()
	}
	e.Snap.On = e.Snap.On != (w.mods&input.Ctrl != 0 && !w.ctrlStuck)
	return e
}

// grip finds the gizmo's handle at a point. A posed scene has no gizmo.
func (w *Workbench) grip(at mgl64.Vec2) (tool.Constraint, bool) {
	grip, ok := w.Gizmo.Grip(w.env(), at)
	return grip, ok && !w.View.Posed() && w.Game == nil
}

// rest shows the scene out of play and in the rest pose, as tools need it.
func (w *Workbench) rest() {
	w.leavePlay()
	if w.View.Posed() {
		w.View.Rest()
		w.Report("showing the rest pose, which is the one that is edited")
	}
}

// pressedAt is where the drag under way began, in pixels of the view.
func (w *Workbench) pressedAt() mgl64.Vec2 { return w.keys.Anchor.Mul(w.View.Style.Scale) }

func (w *Workbench) take(t tool.Tool) {
	w.leavePlay()
	w.keys.Abandon()
	w.dismissAlert()
	w.holding = holding{tool: t, ctrlStuck: w.mods&input.Ctrl != 0}
	w.follow()
}

// follow lets the tool see what has changed, and previews what it would now do.
func (w *Workbench) follow() {
	if w.tool == nil {
		return
	}
	w.tool.Follow(w.env())
	if call := w.tool.Result(); call.Preview {
		if text := call.Command.Record(call.Args).String(); text != w.previewed {
			w.previewed = text
			w.Preview(call.Command, call.Args)
		}
	}
}

func (w *Workbench) dropTool() {
	w.holding = holding{}
	w.EndPreview()
}

func (w *Workbench) finishTool() {
	switch call := w.tool.Result(); {
	case call.Err != nil:
		w.Fail(call.Err) // the tool stays in hand, so that the value can be mended
	case call.Command == nil:
		w.dropTool()
	default:
		w.holding = holding{}
		w.Commit(call.Command, call.Args)
	}
}

func (w *Workbench) toolButton(down bool) {
	w.follow()
	if w.tool.Button(w.env(), down) {
		w.finishTool()
	} else if line := w.tool.Result().Report; line != "" {
		w.Report(line)
	}
}

// toolKey reports whether a key is the tool's. One that types something is, and reaches it as text.
func (w *Workbench) toolKey(chord input.Chord) bool {
	b := w.Keys().Find(chord)
	switch {
	case chord.Key == "escape", b != nil && b.Script.Command == w.Find("undo"):
		w.dropTool()
	case chord.Key == "enter":
		if s, ok := w.tool.(*tool.Sketcher); ok {
			s.Finish()
		}
		w.finishTool()
	case chord.Key == "backspace":
		w.tool.Type("\b")
		w.follow()
	case w.PassesPanels(chord.Key):
		job := doing(b.Script.Command, b.Script.Command.Defaults())
		job.Aside = true
		w.submit(job)
	default:
		return len([]rune(chord.Key)) == 1 || chord.Key == "space" || strings.HasPrefix(chord.Key, "keypad_")
	}
	return true
}

// ready waits a moment for the commands before a tool, which must start from their outcome.
func (w *Workbench) ready() error {
	w.Serve(5 * patience)
	if w.Runner.Busy() != nil {
		return fmt.Errorf("wait for %s to finish, or cancel it", w.Runner.Busy().Label)
	}
	return nil
}

func (w *Workbench) drag(c *command.Command) error {
	_, err := w.dragFrom(c, w.pointer)
	return err
}

func (w *Workbench) sketch(c *command.Command) error {
	err := cmp.Or(w.ready(), c.Needs.Check(w.Scene()))
	if err == nil {
		w.rest()
		w.take(tool.NewSketcher(w.env(), c, w.Starting(c)))
	}
	return err
}

func (w *Workbench) dragFrom(c *command.Command, start mgl64.Vec2) (*tool.Drag, error) {
	if !tool.Draggable(c) {
		return nil, errors.New(c.Name + " has no main number to drag")
	}
	if err := w.ready(); err != nil {
		return nil, err
	}
	if err := c.Needs.Check(w.Scene()); err != nil {
		return nil, err
	}
	w.rest()
	d := tool.NewDrag(w.env(), c, w.Starting(c), start)
	d.Held = w.keys.Pressed()
	w.take(d)
	return d, nil
}

// grab starts a plain left drag on a handle of the gizmo, or on a face with the push/pull tool.
func (w *Workbench) grab(button input.Button, mods input.Mods) bool {
	if button != input.Left || w.tool != nil || w.flying || w.Game != nil {
		return false
	}
	if grip, ok := w.grip(w.pressedAt()); ok && mods&^input.Ctrl == 0 {
		d, err := w.dragFrom(w.Find(w.Gizmo.Command()), w.pressedAt())
		if err != nil {
			w.Fail(err)
			return true
		}
		d.Constraint, w.ctrlStuck = grip, false
		w.follow()
		return true
	}
	return w.PushPull && mods == 0 && w.dragFace(w.pressedAt())
}

// dragFace starts to push or pull the face at a point: with the selected faces if it is one of them, and else alone.
func (w *Workbench) dragFace(at mgl64.Vec2) bool {
	if w.ready() != nil {
		return false
	}
	seen := w.screen.Flush()
	hit, ok := pick.CastIn(w.View.Seen().Index, w.View.Ray(&seen.View, at))
	if !ok {
		return false
	}
	s := w.View.Scene()
	o := s.Object(hit.Object)
	world := s.World(hit.Object)
	if w.View.Posed() {
		hit.Point = geom.Point(&world, geom.Mean(o.Mesh.AppendPoints(nil, hit.Face)))
	}
	w.rest()
	c := w.Find("push_pull")
	normal := geom.Unit(geom.AreaMap(&world).Mul3x1(o.Mesh.VectorArea(hit.Face)))
	args, _ := c.Bind(starlark.Tuple{starlark.Float(0)}, pointedAt(o, hit.Face, hit.Point))
	if s.Selection().Mode() == scene.FaceMode && isSelected(s, hit) {
		c = w.Find("extrude")
		normal = w.Runner.Committed.Focus.Normal
		args = c.Defaults()
	}
	d := tool.NewDrag(w.env(), c, args, at)
	d.Anchor = hit.Point
	d.Normal = normal
	d.Held = w.keys.Pressed()
	w.take(d)
	return true
}
