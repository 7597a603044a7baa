package workbench

import (
	"cmp"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/config"
	"github.com/scorp/scorp/app/internal/input"
)

// Input takes the keys and the pointer. It offers them to the mode in force, and then to the bindings.
type Input struct {
	w          *Workbench
	dispatcher input.Dispatcher
	pointer    mgl64.Vec2 // in pixels of the view
	mods       input.Mods
	ignoreText bool // the latest key ran a binding, so the text that it types is not wanted
}

func (in *Input) start(w *Workbench) {
	in.w = w
	in.dispatcher = input.Dispatcher{
		Table: in.Keys,
		Run:   w.Commands.runBinding,
		Step:  w.Commands.runView,
		Grab:  func(button input.Button, mods input.Mods) bool { return in.mode().startDrag(button, mods) },
	}
}

func (in *Input) mode() mode { return in.w.Modes.current }

// Captured reports that the pointer and the keys are the viewport's alone, wherever the pointer goes.
func (in *Input) Captured() bool { return in.dispatcher.Pressed() || in.mode().capturesInput() }

// Modifiers takes the modifier keys that are down.
func (in *Input) Modifiers(mods input.Mods) {
	if mods != in.mods {
		in.mods = mods
		in.mode().refresh()
		in.w.Commands.answerIfReady()
	}
}

// KeyDown takes a key, and reports whether it ran a binding.
func (in *Input) KeyDown(key string, repeat bool, now time.Duration) bool {
	chord := input.Chord{Mods: in.mods, Key: key}
	if in.mode().key(chord) {
		in.ignoreText = false
		return false
	}
	if repeat && in.wouldQueue(chord) {
		return true // repeats would pile up behind a slow command, and go on after the key is let go
	}
	bound := in.dispatcher.KeyDown(chord, repeat, now)
	in.ignoreText = bound || repeat
	return bound
}

// wouldQueue reports a key whose binding would have to wait for the command under way.
func (in *Input) wouldQueue(chord input.Chord) bool {
	b := in.Keys().Find(chord)
	if b == nil || in.w.Runner.Busy() == nil {
		return false
	}
	return b.Script.Command == nil || !b.Script.Command.ViewOnly
}

// PassesPanels reports a key that works even while a menu or a field has the keyboard: one that takes a screenshot
// and types nothing.
func (in *Input) PassesPanels(key string) bool {
	bound := in.commandOf(input.Chord{Mods: in.mods, Key: key})
	return bound == in.w.Builtin("screenshot") && utf8.RuneCountInString(key) > 1
}

// KeyUp takes a key that has come up.
func (in *Input) KeyUp(key string, now time.Duration) { in.dispatcher.KeyUp(key, now) }

// Text takes what a key typed. It serves tools, and the bindings of symbols that take Shift or AltGr.
func (in *Input) Text(typed string) {
	if in.ignoreText || in.mode().text(typed) {
		return
	}
	if b := in.Keys().Find(input.Chord{Key: typed}); b != nil && !b.Held {
		in.w.Commands.runBinding(b)
	}
}

// ExpectText says that a key has come down which does nothing but type.
func (in *Input) ExpectText() { in.ignoreText = false }

// Meant is the Latin letter in the place of one that was typed, if any, unless a parameter's name has the typed one.
func (in *Input) Meant(typed, inLatin string) string {
	for _, p := range in.w.Session().History.Parameters() {
		if strings.Contains(p.Name, typed) {
			return typed
		}
	}
	return cmp.Or(inLatin, typed)
}

// Blur lets go of everything, when the window loses the keyboard.
func (in *Input) Blur(now time.Duration) {
	in.dispatcher.ReleaseAll(now)
	in.mode().focusLost()
	in.Modifiers(0)
}

func (in *Input) releaseAll() { in.dispatcher.ReleaseAll(in.w.now) }

// Point takes the pointer's place in pixels of the view, and its travel in points. uncovered is false where a panel
// lies over the view.
func (in *Input) Point(at, by mgl64.Vec2, uncovered bool) {
	v := in.w.View
	in.mode().pointerMoved(at.Sub(in.pointer))
	in.pointer = at
	v.Pointer = nil
	if uncovered && isInside(at, v.Size) {
		v.Pointer = &at
	}
	in.dispatcher.Move(in.pointerInPoints(), by)
	in.mode().refresh()
}

func (in *Input) pointerInPoints() mgl64.Vec2 { return in.pointer.Mul(1 / in.w.View.Style.Scale) }

// pressedAt is where the drag under way began, in pixels of the view.
func (in *Input) pressedAt() mgl64.Vec2 { return in.dispatcher.Anchor.Mul(in.w.View.Style.Scale) }

// Button takes a press or a release. clicks counts those that came in quick succession.
func (in *Input) Button(button input.Button, down bool, clicks int) {
	in.w.StartPage = false
	if in.mode().button(button, down) {
		return
	}
	if down {
		in.dispatcher.Press(button, in.mods, in.pointerInPoints())
	} else {
		in.dispatcher.Release(button, in.pointerInPoints(), clicks)
	}
}

// Wheel takes notches away from the user, or negative ones toward them.
func (in *Input) Wheel(notches int) {
	in.dispatcher.Wheel(notches, in.mods)
	in.mode().refresh()
}

// Scroll takes a turn of the wheel, or a stroke of two fingers on a trackpad: whole notches, and the exact travel.
// Sideways it pans. A trackpad's pinch comes as a scroll with Ctrl.
func (in *Input) Scroll(notches int, travel mgl64.Vec2) {
	const (
		pointsPerNotch = 24
		zoomPerNotch   = 1.15
	)
	pans := in.w.Config.Scroll == config.ScrollPans && in.mods == 0 && !in.mode().capturesInput()
	switch {
	case in.mods == input.Ctrl && in.Keys().Find(input.Chord{Mods: input.Ctrl, Key: "wheel_up"}) == nil:
		in.Pinch(math.Pow(zoomPerNotch, travel[1]))
	case pans || travel[0] != 0 && notches == 0:
		by := travel.Mul(pointsPerNotch)
		in.w.Commands.RunBuiltin("pan", starlark.Float(-by[0]), starlark.Float(by[1]))
		in.mode().refresh()
	default:
		in.Wheel(notches)
	}
}

// Pinch zooms toward the pointer.
func (in *Input) Pinch(factor float64) {
	in.w.Commands.RunBuiltin("zoom", starlark.Float(factor), starlark.True)
	in.mode().refresh()
}
