package workbench

import (
	"slices"

	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/picking"
)

type (
	useToolParams struct {
		Tool string `arg:"required" choices:"select,move,rotate,scale,push_pull" help:"the gizmo to show, or pushing and pulling faces"`
	}
	dragParams struct {
		Operation string `arg:"required" unit:"command" help:"its name"`
		Again     string `help:"the operation to drag in its place if the same key is struck again"`
	}
	useAxesParams struct {
		Axes string `arg:"required" choices:"world,local,normal" help:"those of the world, of the object, or with y along the selection's normal"`
	}
	snapToParams struct {
		Target string `arg:"required" choices:"grid,vertex,midpoint,edge,face,centre" help:"what to turn on or off; centre has axes and tangent points too"`
	}
)

func registerTools(w *Workbench, r *command.Registry) {
	t := &w.Tools
	declareIdle(w, r, command.Command{
		Name:     "drag",
		Doc:      "Set an operation's main number with the pointer, or by typing.",
		Group:    "Tools",
		Unlisted: true,
	}, t.dragNamed)
	declareIdle(w, r, command.Command{
		Name:     "drag_face",
		Doc:      "Push or pull the face under the pointer.",
		Group:    "Tools",
		Dragged:  true,
		Unlisted: true,
	}, t.dragFaceUnderPointer)
	Declare(w, r, command.Command{
		Name:       "tape_measure",
		Doc:        "Measure between points, faces and holes, or a diameter. The dimensions stay, and follow edits.",
		Icon:       "ruler",
		Aliases:    []string{"measure", "dimension", "distance"},
		Workspaces: command.Model | command.Print,
		Pinned:     true,
		Group:      "Tools",
	}, Plain(t.measure))
	Declare(w, r, command.Command{
		Name:  "clear_dimensions",
		Doc:   "Take away the dimensions that the tape has left.",
		Group: "Tools",
	}, Plain(t.Dimensions.Clear))
	Declare(w, r, command.Command{
		Name: "use_tool",
		Doc:  "Choose the gizmo, or pushing and pulling with a plain drag.",
		VariantIcons: map[string]string{
			"select": "mouse-pointer-2", "move": "move-3d", "rotate": "rotate-3d", "scale": "scale-3d",
			"push_pull": "hand",
		},
		Group:   "Tools",
		Checked: func(name string) bool { return t.Active.Name() == name },
	}, t.useTool)
	Declare(w, r, command.Command{
		Name:    "use_axes",
		Doc:     "Choose the axes of the gizmo, and of X, Y and Z in a drag.",
		Icon:    "axis-3d",
		Group:   "Tools",
		Checked: func(name string) bool { return tool.AxesNames[t.Axes] == name },
	}, t.useAxes)
	viewport.Switch(r, w, command.Command{
		Name:  "snapping",
		Doc:   "Snap while dragging. Holding Ctrl does the opposite.",
		Icon:  "magnet",
		Group: "Tools",
	}, func(*viewport.Viewport) *bool { return &t.Snap.On })
	Declare(w, r, command.Command{
		Name:    "snap_to",
		Doc:     "Choose what to snap to.",
		Group:   "Tools",
		Checked: t.snapsTo,
	}, t.toggleSnapTarget)
}

func (t *Tools) dragFaceUnderPointer(viewport.DragParams) error {
	in := &t.w.Input
	at := in.pointer
	if in.dispatcher.Pressed() {
		at = in.pressedAt()
	}
	if !t.dragFace(at) {
		in.dispatcher.Abandon()
	}
	return nil
}

func (t *Tools) dragNamed(p dragParams) error {
	w := t.w
	c, err := w.findOperation(p.Operation)
	if err != nil {
		return err
	}
	var again *command.Command
	if p.Again != "" {
		if again, err = w.findOperation(p.Again); err != nil {
			return err
		}
	}
	start := func() {
		if err := t.dragNamed(p); err != nil {
			w.Fail(err)
		}
	}
	if w.Commands.asksFirst(c, start) {
		return nil
	}
	if err := t.drag(c); err != nil {
		return err
	}
	w.Modes.tool().again = again
	return nil
}

func (t *Tools) useTool(p useToolParams) error {
	t.Active = ActiveTool(slices.Index(toolNames, p.Tool))
	return nil
}

func (t *Tools) useAxes(p useAxesParams) error {
	t.Axes = tool.Axes(slices.Index(tool.AxesNames, p.Axes))
	return nil
}

// snapFeature gives the feature of a mesh that a target of snap_to is. The grid is none.
func snapFeature(target string) (feature picking.Feature, isFeature bool) {
	at := slices.Index(tool.SnapNames, target) // the grid is first, and the rest are in the order of their bits
	if at < 1 {
		return 0, false
	}
	return 1 << (at - 1), true
}

func (t *Tools) snapsTo(target string) bool {
	if feature, isFeature := snapFeature(target); isFeature {
		return t.Snap.Features&feature != 0
	}
	return *t.snapSwitch(target)
}

// snapSwitch is for the targets that are no feature of a mesh.
func (t *Tools) snapSwitch(target string) *bool {
	if target == tool.SnapNames[0] {
		return &t.Snap.Grid
	}
	return &t.Snap.Landmarks
}

func (t *Tools) toggleSnapTarget(p snapToParams) error {
	if feature, isFeature := snapFeature(p.Target); isFeature {
		t.Snap.Features ^= feature
	} else {
		on := t.snapSwitch(p.Target)
		*on = !*on
	}
	return nil
}
