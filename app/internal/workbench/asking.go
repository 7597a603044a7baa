package workbench

import (
	"math/bits"

	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/scene"
)

// Request is a command that waits for the user to select what it acts on.
type Request struct {
	Command *command.Command
	start   func()
}

// takesSeveral reports a command that fits several objects, and nothing else.
func takesSeveral(c *command.Command) bool { return len(c.Fits) == 1 && c.Fits[command.OnObjects] > 0 }

// IsReadyFor reports whether enough is selected for a command.
func IsReadyFor(c *command.Command, s *scene.Scene) bool {
	if takesSeveral(c) {
		return s.Selection().Mode() == scene.ObjectMode && s.Selection().Len() > 1
	}
	return c.Needs.Check(s) == nil
}

// Prompt says what to click.
func (r *Request) Prompt(s *scene.Scene) string {
	c := r.Command
	what := "the " + s.Selection().Mode().String()
	switch {
	case takesSeveral(c) && s.Selection().Len() == 1:
		what = "the second object"
	case takesSeveral(c):
		what = "the first object"
	case s.BySurface():
		what = "the surface"
	case s.Selection().Mode() == scene.ObjectMode && c.Needs&command.Objects == 0:
		what = "the face"
	}
	return c.Title() + ": click " + what + ", or hold Shift to click several"
}

// asksFirst reports false if a command can start at once. If not it changes to a mode that suits the command, and
// calls start once enough is selected.
func (q *Commands) asksFirst(c *command.Command, start func()) bool {
	w := q.w
	q.Asking = nil
	if !w.Guides || q.stillRunning() || IsReadyFor(c, w.Scene()) || w.Scene().Len() == 0 {
		return false
	}
	ask := func() { q.Asking = &Request{Command: c, start: start} }
	mode, changes := modeFor(c, w.Scene().Selection().Mode())
	if !changes {
		w.dismissAlert()
		ask()
		return true
	}
	q.submitThen(atomicJob(c.Title(), func(caller command.Caller) error {
		if _, err := caller.DoBuiltin("deselect"); err != nil {
			return err
		}
		_, err := caller.DoBuiltin("select_mode", starlark.String(mode.String()))
		return err
	}), ask)
	return true
}

// modeFor is the first mode in which a command's subject can be clicked, unless the present one will do.
func modeFor(c *command.Command, present scene.Mode) (mode scene.Mode, changes bool) {
	needs := c.Needs
	if takesSeveral(c) {
		needs = command.Objects
	} else if needs&command.Faces != 0 {
		needs |= command.Objects // where a click marks a face
	}
	if needs&(1<<present) != 0 {
		return present, false
	}
	return scene.Mode(bits.TrailingZeros8(uint8(needs))), true
}

func (q *Commands) answerIfReady() {
	w, request := q.w, q.Asking
	if request == nil || w.Runner.Busy() != nil || w.Input.mods&input.Shift != 0 || w.Modes.UsingTool() {
		return
	}
	if IsReadyFor(request.Command, w.Scene()) {
		q.Asking = nil
		request.start()
	}
}

// Gathers reports that a plain click adds to the selection.
func (q *Commands) Gathers() bool { return q.Asking != nil && takesSeveral(q.Asking.Command) }
