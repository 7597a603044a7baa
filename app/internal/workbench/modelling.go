package workbench

import (
	"strings"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// modelling is the usual mode: the bindings have the input, but for a drag on the gizmo or on a face to push.
type modelling struct {
	passive
	w *Workbench
}

func (modelling) showsSession() bool { return true }

func (m modelling) hovers() bool {
	_, onGizmo := m.w.Tools.handleAt(m.w.Input.pointer)
	return !onGizmo && !m.w.Tools.isOnSizer(m.w.Input.pointer) && !m.w.Input.dispatcher.Dragging()
}

func (m modelling) startDrag(button input.Button, mods input.Mods) bool {
	if button != input.Left {
		return false
	}
	tools := &m.w.Tools
	from := m.w.Input.pressedAt()
	if handle, onGizmo := tools.handleAt(from); onGizmo && mods&^input.Ctrl == 0 {
		if err := tools.dragHandle(handle, from); err != nil {
			m.w.Fail(err)
		}
		return true
	}
	if mods&^input.Ctrl == 0 && tools.isOnSizer(from) {
		tools.dragSize(tools.Sizer(), from)
		return true
	}
	return tools.Active == PushPullTool && mods == 0 && tools.dragFace(from)
}

// key lets a number that is typed be the size of the selected surfaces. Its text then reaches the tool.
func (m modelling) key(chord input.Chord) bool {
	return chord.Mods == 0 && m.startsSize(strings.TrimPrefix(chord.Key, "keypad_"))
}

// text does likewise on a layout whose digits take Shift.
func (m modelling) text(typed string) bool {
	return m.startsSize(typed) && m.w.Modes.tool() != nil && m.w.Modes.tool().text(typed)
}

func (m modelling) startsSize(typed string) bool {
	w := m.w
	if len(typed) != 1 || !strings.Contains("0123456789-", typed) {
		return false
	}
	w.Commands.stillRunning() // the click may be under way
	chosen := w.Surfaces.Chosen()
	if !chosen.Exists() || typed == "-" && chosen.Diameter > 0 {
		return false
	}
	w.Tools.dragSize(chosen, w.Input.pointer)
	return true
}

func (m modelling) cancel() {
	w := m.w
	if w.Commands.cancelPending() {
		return
	}
	switch _, alertLeft := w.Alerts(); {
	case w.Commands.Asking != nil:
		w.Commands.Asking = nil
	case alertLeft > 0 && w.Guides:
		w.dismissAlert()
	case w.StartPage:
		w.StartPage = false
	case w.Scene().Selection().Len() > 0:
		w.Commands.RunBuiltin("deselect")
	default:
		w.Files.Quit()
	}
}

func (m modelling) hint() string {
	w := m.w
	if handle, onGizmo := w.Tools.handleAt(w.Input.pointer); onGizmo && w.View.Pointer != nil {
		return "Drag: " + strings.ToLower(w.Tools.gizmoCommand().Title()) + handle.String() + "\tCtrl+Drag: snap"
	}
	var parts []string
	if w.Commands.Asking != nil {
		return "Click: select\tShift+Click: several\tEsc: cancel"
	}
	if chosen := w.Surfaces.Chosen(); chosen.Exists() {
		action := strings.ToLower(w.Builtin(chosen.Command()).Title())
		if w.View.Pointer != nil && w.Tools.isOnSizer(w.Input.pointer) {
			return "Drag: " + action
		}
		parts = append(parts, "Type a number: "+action)
	}
	offer := func(name, action string) {
		if gesture := w.Input.gestureFor(name); gesture != "" {
			parts = append(parts, gesture+": "+action)
		}
	}
	under := &w.Picker.hover
	if s := w.View.Scene(); s.Has(under.bone) {
		parts = append(parts, "Bone: "+s.Object(under.bone).Name)
	}
	switch {
	case under.spot == nil:
		offer("orbit", "orbit")
		offer("pan", "pan")
		offer("zoom", "zoom")
		offer("box_select", "box select")
	case w.Tools.Active == PushPullTool:
		offer("pick", "select "+under.describe())
		parts = append(parts, "Drag: push or pull")
	default:
		offer("pick", "select "+under.describe())
		if w.Scene().Selection().Mode() == scene.EdgeMode {
			offer("pick_chain", "its whole chain")
		}
		offer("drag_face", "push or pull")
		offer("orbit", "orbit")
	}
	offer("context_menu", "menu")
	if w.Scene().Selection().Len() > 0 {
		parts = append(parts, "Esc: deselect")
	}
	return strings.Join(parts, "\t")
}

// sketch draws the handles and the dimensions, and rings the vertex or names the surface under the pointer.
func (m modelling) sketch() (s tool.Sketch) {
	w := m.w
	env := w.Tools.Env()
	env.Base = w.View.Snapshot
	if under := &w.Picker.hover; under.spot != nil && under.scene.Selection().Mode() == scene.VertexMode {
		at, _ := env.Through.Project(under.spot.Point)
		s.Polygon(view.Hover, 2, tool.Regular(at, 7*w.View.Style.Scale, 16, 0)...)
	}
	if !w.View.Posed() {
		w.Tools.gizmo().Sketch(env, &s)
	}
	w.Gauge.sketch(env, &s)
	if w.View.Scene() != w.Scene() {
		return s
	}
	w.Tools.Figures.Sketch(env, &s)
	w.Tools.Dimensions.Sketch(env, &s)
	if sizer := w.Tools.Sizer(); sizer.Exists() {
		sizer.Sketch(env, &s)
	}
	under := &w.Picker.hover
	if under.title != "" && !isSelected(under.scene, pick.Hit{Object: under.spot.Object, Face: under.faces[0]}) {
		s.LabelPointer(env, under.title)
	}
	return s
}
