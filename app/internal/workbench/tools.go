package workbench

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// ActiveTool is what a plain left drag on the model does.
type ActiveTool int

const (
	SelectTool ActiveTool = iota
	MoveTool
	RotateTool
	ScaleTool
	PushPullTool
)

// toolNames is in the order of the constants.
var toolNames = []string{"select", "move", "rotate", "scale", "push_pull"}

// Name is the one that use_tool takes.
func (t ActiveTool) Name() string { return toolNames[t] }

func (t ActiveTool) gizmo() tool.Gizmo {
	switch t {
	case MoveTool:
		return tool.MoveGizmo
	case RotateTool:
		return tool.RotateGizmo
	case ScaleTool:
		return tool.ScaleGizmo
	}
	return tool.NoGizmo
}

// Tools holds the toolbar's settings, and starts drags and drawings.
type Tools struct {
	Active     ActiveTool
	Axes       tool.Axes
	Snap       tool.Snapping
	Dimensions tool.Dimensions
	Figures    tool.Figures

	w      *Workbench
	colour starlark.Value // of the latest brush that had one
}

// Env is what a tool would read now.
func (t *Tools) Env() *tool.Env {
	w := t.w
	env := &tool.Env{
		Viewport:   w.View,
		Through:    new(w.View.View()),
		Base:       t.base(),
		At:         w.Input.pointer,
		Axes:       t.Axes,
		Snap:       t.Snap,
		Surfaces:   &w.Surfaces,
		Parameters: w.Session().History.Parameters(),
	}
	if w.Input.mods&input.Ctrl != 0 {
		env.Snap.On = !env.Snap.On
	}
	return env
}

// base is the scene that tools start from: the session's, or that before a step which has been opened again.
func (t *Tools) base() viewport.Snapshot {
	if using := t.w.Modes.tool(); using != nil && using.before != nil {
		return *using.before
	}
	return t.w.Runner.Committed
}

// handleAt finds the gizmo's handle at a point. A posed scene has no gizmo.
func (t *Tools) handleAt(at mgl64.Vec2) (tool.Constraint, bool) {
	handle, found := t.gizmo().Grip(t.Env(), at)
	return handle, found && !t.w.View.Posed() && !t.isOnSizer(at)
}

// gizmoCommand is the operation that the gizmo drags. In Surface mode moving keeps the part a solid.
func (t *Tools) gizmoCommand() *command.Command {
	if t.Active == MoveTool && t.w.Scene().BySurface() {
		return t.w.Builtin("move_faces")
	}
	return t.w.Builtin(t.Active.gizmo().Command())
}

// Sizer gives the handle of the selected surfaces. Where it would stand on the gizmo, only one of the two shows.
func (t *Tools) Sizer() tool.Chosen {
	chosen := t.w.Surfaces.Chosen()
	if t.w.View.Posed() || chosen.Diameter == 0 && t.gizmo() != tool.NoGizmo {
		return tool.Chosen{}
	}
	return chosen
}

func (t *Tools) gizmo() tool.Gizmo {
	chosen := t.w.Surfaces.Chosen()
	isHoleOfObject := chosen.Exists() && !t.w.Scene().BySurface() // where the gizmo would move the whole object
	if t.Active == MoveTool && (chosen.IsOneWall || isHoleOfObject) {
		return tool.NoGizmo
	}
	return t.Active.gizmo()
}

func (t *Tools) isOnSizer(at mgl64.Vec2) bool {
	sizer := t.Sizer()
	return sizer.Exists() && sizer.IsAt(t.Env(), at)
}

// dragSize starts to set the main size of the selected surfaces.
func (t *Tools) dragSize(chosen tool.Chosen, from mgl64.Vec2) {
	drag, err := t.newDrag(t.w.Builtin(chosen.Command()), from)
	if err != nil {
		t.w.Fail(err)
		return
	}
	t.w.Modes.takeTool(drag)
}

// awaitIdle waits a moment for the commands before a tool, which must start from their outcome.
func (t *Tools) awaitIdle() error {
	t.w.Serve(5 * patience)
	if busy := t.w.Runner.Busy(); busy != nil {
		return fmt.Errorf("wait for %s to finish, or cancel it", busy.Label)
	}
	return nil
}

// showRestPose shows the scene out of play and in the rest pose, as tools need it.
func (t *Tools) showRestPose() {
	t.w.Modes.stopPlaying()
	if t.w.View.Posed() {
		t.w.View.Rest()
		t.w.Report("showing the rest pose, which is the one that is edited")
	}
}

// prepare makes ready for a tool that will run a command, or says why it cannot start.
func (t *Tools) prepare(c *command.Command) error {
	if err := t.awaitIdle(); err != nil {
		return err
	}
	if err := c.Needs.Check(t.w.Scene()); err != nil {
		return err
	}
	t.showRestPose()
	return nil
}

// draw starts a command's own tool, or else to take its points from clicks.
func (t *Tools) draw(c *command.Command) error {
	if err := t.prepare(c); err != nil {
		return err
	}
	if tool.Brushable(c) {
		t.w.Modes.takeBrush(c)
		return nil
	}
	args := t.w.Commands.StartingArgs(c)
	if c.Tool == nil {
		t.w.Modes.takeTool(tool.Drive(tool.NewSketcher(t.Env(), c), c, args))
		return nil
	}
	driver, err := driverOf(*t.w.Session(), c, args)
	if err == nil {
		t.w.Modes.takeTool(driver)
	}
	return err
}

// driverOf takes a copy of a session, since the tool goes on reading it.
func driverOf(session command.Session, c *command.Command, args command.Args) (*tool.Driver, error) {
	session.Output = command.Output{}
	own, err := session.Caller(context.Background()).NewTool(c, args)
	return tool.Drive(own, c, args), err
}

// Reopen starts a command's own tool on a step that has been taken, and shows the scene as it was then.
func (t *Tools) Reopen(c *command.Command, args command.Args, step int) error {
	if err := t.awaitIdle(); err != nil {
		return err
	}
	session := *t.w.Session()
	history, isKept := session.History.GoTo(step - 1)
	if !isKept {
		return errors.New("the history no longer holds the scene before that step")
	}
	session.History = history
	driver, err := driverOf(session, c, args)
	if err != nil {
		return err
	}
	t.showRestPose()
	before := t.w.Runner.Committed.Of(session.Scene())
	t.w.Modes.take(&usingTool{tool: driver, amends: step, before: &before})
	return nil
}

func (t *Tools) measure() {
	tape := &tool.Tape{Kept: &t.Dimensions, Env: func() *tool.Env { return t.w.Modes.tool().env() }}
	t.w.Modes.takeTool(tool.Drive(tape, nil, nil))
}

// Aim starts to take a command's plane or axis from the pointer: for a new step, or in the place of a numbered one.
func (t *Tools) Aim(c *command.Command, args command.Args, step int) error {
	if step == 0 {
		if err := t.prepare(c); err != nil {
			return err
		}
	}
	aimer := tool.NewAimer(t.Env(), c, args)
	t.w.Modes.takeTool(aimer).amends = step
	return nil
}

func (t *Tools) newDrag(c *command.Command, from mgl64.Vec2) (*tool.Drag, error) {
	if !tool.Draggable(c) {
		return nil, errors.New(c.Name + " has no main number to drag")
	}
	if err := t.prepare(c); err != nil {
		return nil, err
	}
	drag := tool.NewDrag(t.Env(), c, t.w.Commands.StartingArgs(c), from)
	drag.Held = t.w.Input.dispatcher.Pressed()
	return drag, nil
}

// drag hands a command's main number to the pointer.
func (t *Tools) drag(c *command.Command) error {
	drag, err := t.newDrag(c, t.w.Input.pointer)
	if err != nil {
		return err
	}
	t.w.Modes.takeTool(drag)
	return nil
}

func (t *Tools) dragHandle(handle tool.Constraint, from mgl64.Vec2) error {
	drag, err := t.newDrag(t.gizmoCommand(), from)
	if err != nil {
		return err
	}
	using := t.w.Modes.takeTool(drag)
	drag.Constraint = handle
	using.ignoreCtrl = false // on a handle, Ctrl means snap from the start
	using.refresh()
	return nil
}

// dragFace starts to push or pull the face at a point: with the selected faces if it is one of them, and else alone.
// It reports whether it has.
func (t *Tools) dragFace(at mgl64.Vec2) bool {
	w := t.w
	if t.awaitIdle() != nil {
		return false
	}
	seen := w.screen.Flush()
	hit, ok := pick.CastIn(w.View.Seen().Index, w.View.Ray(&seen.View, at))
	if !ok {
		return false
	}
	s := w.View.Scene()
	if w.View.Posed() {
		hit.Point = faceCentre(s, hit)
	}
	t.showRestPose()

	object := s.Object(hit.Object)
	normal := geom.Unit(geom.AreaMap(new(s.World(hit.Object))).Mul3x1(object.Mesh.VectorArea(hit.Face)))
	var drag *tool.Drag
	if s.BySurface() && isSelected(s, hit) {
		offset := w.Builtin("offset_faces")
		drag = tool.NewDrag(t.Env(), offset, offset.Defaults(), at)
		drag.Normal = normal
	} else if s.Selection().Mode() == scene.FaceMode && isSelected(s, hit) {
		extrude := w.Builtin("extrude")
		drag = tool.NewDrag(t.Env(), extrude, extrude.Defaults(), at)
		drag.Normal = w.Runner.Committed.Focus.Normal
	} else {
		pushPull := w.Builtin("push_pull")
		args, _ := pushPull.Bind(starlark.Tuple{starlark.Float(0)}, faceArguments(object, hit.Face, hit.Point))
		drag = tool.NewDrag(t.Env(), pushPull, args, at)
		drag.Normal = normal
	}
	drag.Anchor = hit.Point
	drag.Held = w.Input.dispatcher.Pressed()
	w.Modes.takeTool(drag)
	return true
}
