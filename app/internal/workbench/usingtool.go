package workbench

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/command"
)

// usingTool is the mode in which a drag, a drawing, a box or the tape measure has the pointer and the keys.
type usingTool struct {
	passive
	w          *Workbench
	tool       tool.Tool
	previewed  string // the call that is on show
	ignoreCtrl bool   // Ctrl has been down since the tool started, so it does not yet mean snap
	amends     int    // the step that it runs again, or zero for a new one
	// again is the operation that the key which started a drag changes it to, if it is struck once more.
	again *command.Command
	limit *command.Obstacle // that a drag has run into, or nil

	// before is the scene before the step that has been opened again in its own tool, or nil.
	before *viewport.Snapshot
	isLeft bool   // for another command
	fault  string // of that tool, which has been told of
}

// driver is nil unless the tool is one of package interact.
func (t *usingTool) driver() *tool.Driver {
	d, _ := t.tool.(*tool.Driver)
	return d
}

func (t *usingTool) lookBack() {
	if d := t.driver(); d != nil {
		d.LookBack()
	}
}

// send gives such a tool an event.
func (t *usingTool) send(event interact.Event) {
	t.fault = ""
	t.driver().Send(t.env(), event)
	t.settle()
}

// settle acts on what the tool has asked for.
func (t *usingTool) settle() {
	d := t.driver()
	if d == nil {
		t.preview()
		return
	}
	for _, line := range d.Reports {
		t.w.Report(line)
	}
	d.Reports = nil
	if d.Fault != nil && d.Fault.Error() != t.fault {
		t.fault = d.Fault.Error()
		t.w.Fail(d.Fault)
	}
	if d.HasEnded() {
		t.finish()
	} else {
		t.preview()
	}
}

func (t *usingTool) leave() {
	t.before = nil
	t.lookBack()
	t.w.Commands.EndPreview()
}

func (t *usingTool) cancel() {
	if !t.w.Commands.cancelPending() {
		t.w.Modes.dropTool()
	}
}

// capturesInput leaves the panels within reach between the clicks of a tool that may be in hand for long.
func (t *usingTool) capturesInput() bool { return t.driver() == nil || t.driver().IsDown() }

func (*usingTool) allows(b *input.Binding) bool { return isViewCall(b) && b.Script.Command.DuringTool }

func (t *usingTool) hint() string { return t.tool.Status() }

func (t *usingTool) sketch() (s tool.Sketch) {
	t.tool.Sketch(t.env(), &s)
	return s
}

func (t *usingTool) env() *tool.Env {
	env := t.w.Tools.Env()
	if t.w.View.Posed() { // the tape measures what is seen
		env.Base = t.w.View.Seen()
	}
	if t.ignoreCtrl {
		env.Snap = t.w.Tools.Snap
	}
	return env
}

// refresh lets the tool see what has changed, and previews what it would now do.
func (t *usingTool) refresh() {
	if t.w.Input.mods&input.Ctrl == 0 {
		t.ignoreCtrl = false
	}
	if d := t.driver(); d != nil {
		d.Shift = t.w.Input.mods&input.Shift != 0
	}
	t.tool.Follow(t.env())
	t.settle()
}

func (t *usingTool) preview() {
	result := t.tool.Result()
	if !result.Preview {
		if _, isDrag := t.tool.(*tool.Drag); !isDrag && t.previewed != "" {
			t.previewed = ""
			t.w.Commands.EndPreview()
		}
		return
	}
	call := result.Command.Record(result.Args).String()
	if call == t.previewed {
		return
	}
	t.previewed = call
	switch {
	case t.before != nil:
		t.w.Commands.previewInPlaceOf(t.amends, result.Command, result.Args)
	case t.amends > 0:
		t.w.Commands.Adjust(t.amends, result.Command, result.Args, false)
	default:
		t.w.Commands.Preview(result.Command, result.Args)
	}
}

// notePreview stops a drag at the largest size that there is room for, and shows what is in the way while it is there.
func (t *usingTool) notePreview(err error) {
	drag, isDrag := t.tool.(*tool.Drag)
	if !isDrag {
		return
	}
	if obstacle, is := errors.AsType[*command.Obstacle](err); is && obstacle.Fits > 0 {
		t.limit = obstacle
		drag.Limit = obstacle.Fits
		t.refresh()
	} else if err == nil && drag.IsAtLimit() {
		t.w.Picker.showObstacle(t.limit)
	}
}

func (t *usingTool) finish() {
	switch result := t.tool.Result(); {
	case result.Err != nil:
		t.w.Fail(result.Err) // the tool stays in hand, so that the value can be mended
	case result.Command == nil:
		t.w.Modes.dropTool()
	default:
		t.w.Modes.commitTool(t, result)
	}
}

func (t *usingTool) button(button input.Button, down bool) bool {
	if button == input.Right {
		if down {
			t.dismiss(interact.Escape)
		}
		return true
	}
	if button != input.Left || t.w.Input.dispatcher.Pressed() {
		return false
	}
	t.refresh()
	if t.w.Modes.tool() != t {
		return true
	}
	t.fault = ""
	done := t.tool.Press(t.env(), down)
	if t.driver() != nil {
		t.settle()
	} else if done {
		t.finish()
	}
	return true
}

// dismiss puts the tool away, unless it has something of its own to take back.
func (t *usingTool) dismiss(kind interact.Kind) {
	if t.driver() != nil {
		t.send(interact.Event{Kind: kind})
	} else {
		t.w.Modes.dropTool()
	}
}

// eventKeys are those that are events of their own for a tool of package interact.
var eventKeys = map[string]interact.Kind{"enter": interact.Enter, "tab": interact.Tab, "delete": interact.Delete}

// key also takes every key that types something, which then reaches the tool as text.
func (t *usingTool) key(chord input.Chord) bool {
	w := t.w
	bound := w.Input.commandOf(chord)
	switch {
	case chord.Key == "escape":
		t.dismiss(interact.Escape)
	case bound == w.Builtin("undo"):
		t.dismiss(interact.Undo)
	case t.driver() != nil && eventKeys[chord.Key] != "":
		t.send(interact.Event{Kind: eventKeys[chord.Key]})
	case t.again != nil && bound == w.Builtin("drag") && t.isStartedBy(w.Input.Keys().Find(chord)):
		w.Modes.dropTool()
		if err := w.Tools.drag(t.again); err != nil {
			w.Fail(&command.Error{Command: t.again.Name, Cause: err})
		}
	case chord.Key == "enter":
		t.finish()
	case chord.Key == "backspace":
		t.text("\b")
	case t.driver() != nil && (bound == w.Builtin("save") || bound == w.Builtin("save_as")):
		w.Modes.leaveTool()
		return false
	case w.Input.PassesPanels(chord.Key):
		job := commandJob(bound, bound.Defaults())
		job.Aside = true
		w.Commands.submit(job)
	default:
		return typesText(chord.Key)
	}
	return true
}

func (t *usingTool) isStartedBy(b *input.Binding) bool {
	return NamedBy(b, t.w.Config.Registry) == t.tool.Result().Command && t.again.Needs.Check(t.w.Scene()) == nil
}

func typesText(key string) bool {
	return utf8.RuneCountInString(key) == 1 || key == "space" || strings.HasPrefix(key, "keypad_")
}

func (t *usingTool) text(typed string) bool {
	t.fault = ""
	t.tool.Type(typed)
	if t.driver() != nil {
		t.settle()
	} else {
		t.refresh()
	}
	return true
}
