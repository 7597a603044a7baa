package workbench

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/tool"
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
}

func (t *usingTool) leave() { t.w.Commands.EndPreview() }

func (t *usingTool) cancel() {
	if !t.w.Commands.cancelPending() {
		t.w.Modes.dropTool()
	}
}

func (*usingTool) capturesInput() bool { return true }

func (*usingTool) allows(b *input.Binding) bool { return isViewCall(b) && b.Script.Command.DuringTool }

func (t *usingTool) hint() string { return t.tool.Hint() }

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
	t.tool.Follow(t.env())
	result := t.tool.Result()
	if !result.Preview {
		if _, isAimer := t.tool.(*tool.Aimer); isAimer && t.previewed != "" {
			t.previewed = ""
			t.w.Commands.EndPreview()
		}
		return
	}
	if call := result.Command.Record(result.Args).String(); call != t.previewed {
		t.previewed = call
		if t.amends > 0 {
			t.w.Commands.Adjust(t.amends, result.Command, result.Args, false)
		} else {
			t.w.Commands.Preview(result.Command, result.Args)
		}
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
		t.w.Modes.dropTool()
		return true
	}
	if button != input.Left || t.w.Input.dispatcher.Pressed() {
		return false
	}
	t.refresh()
	if done := t.tool.Button(t.env(), down); done {
		t.finish()
	} else if line := t.tool.Result().Report; line != "" {
		t.w.Report(line)
	}
	return true
}

// key also takes every key that types something, which then reaches the tool as text.
func (t *usingTool) key(chord input.Chord) bool {
	w := t.w
	bound := w.Input.commandOf(chord)
	switch {
	case chord.Key == "escape", bound == w.Builtin("undo"):
		w.Modes.dropTool()
	case t.again != nil && bound == w.Builtin("drag") && t.isStartedBy(w.Input.Keys().Find(chord)):
		w.Modes.dropTool()
		if err := w.Tools.drag(t.again); err != nil {
			w.Fail(&command.Error{Command: t.again.Name, Cause: err})
		}
	case chord.Key == "enter":
		if sketcher, ok := t.tool.(*tool.Sketcher); ok {
			sketcher.Finish()
		}
		t.finish()
	case chord.Key == "backspace":
		t.text("\b")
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
	t.tool.Type(typed)
	t.refresh()
	return true
}
