package workbench

import (
	"image"
	"time"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/input"
)

// Captive reports that the pointer and the keys are the viewport's alone, wherever the pointer goes.
func (w *Workbench) Captive() bool {
	return w.tool != nil || w.flying || w.keys.Pressed() || w.carrying()
}

// Modifiers takes the modifier keys that are down.
func (w *Workbench) Modifiers(mods input.Mods) {
	if mods != w.mods {
		w.mods, w.ctrlStuck = mods, w.ctrlStuck && mods&input.Ctrl != 0
		w.follow()
	}
}

// KeyDown takes a key, and reports whether it ran a binding.
func (w *Workbench) KeyDown(key string, repeat bool, now time.Duration) bool {
	chord := input.Chord{Mods: w.mods, Key: key}
	if w.tool != nil && w.toolKey(chord) {
		w.keyTaken = false
		return false
	}
	if b := w.Keys().Find(chord); repeat && w.Runner.Busy() != nil && b != nil && (b.Script.Command == nil || !b.Script.Command.ViewOnly) {
		return true // repeats would pile up behind a slow command, and go on after the key is let go
	}
	bound := w.keys.KeyDown(chord, repeat, now)
	w.keyTaken = bound || repeat
	return bound
}

// PassesPanels reports a key that works even while a menu or a field has the keyboard: one that takes a screenshot
// and types nothing.
func (w *Workbench) PassesPanels(key string) bool {
	b := w.Keys().Find(input.Chord{Mods: w.mods, Key: key})
	return b != nil && b.Script.Command == w.Find("screenshot") && utf8.RuneCountInString(key) > 1
}

// KeyUp takes a key that has come up.
func (w *Workbench) KeyUp(key string, now time.Duration) { w.keys.KeyUp(key, now) }

// Text takes what a key typed. It serves tools, and the bindings of symbols that take Shift or AltGr.
func (w *Workbench) Text(typed string) {
	if b := w.Keys().Find(input.Chord{Key: typed}); w.tool != nil && !w.keyTaken {
		w.tool.Type(typed)
		w.follow()
	} else if b != nil && !b.Held && !w.keyTaken {
		w.runBinding(b)
	}
}

// Blur lets go of everything, when the window loses the keyboard.
func (w *Workbench) Blur(now time.Duration) {
	w.keys.ReleaseAll(now)
	if w.Game != nil {
		w.Game.Drop()
	}
	w.Modifiers(0)
}

// Point takes the pointer's place in pixels of the view, and its travel in points. clear is false where a panel covers it.
func (w *Workbench) Point(at, by mgl64.Vec2, clear bool) {
	if w.Game != nil {
		w.Game.Follow(at.Sub(w.pointer), new(w.View.View()))
	}
	w.pointer, w.View.Pointer = at, nil
	if clear && image.Pt(int(at[0]), int(at[1])).In(image.Rectangle{Max: w.View.Size}) {
		w.View.Pointer = &at
	}
	w.keys.Move(at.Mul(1/w.View.Style.Scale), by)
	w.follow()
}

// Button takes a press or a release. clicks counts those that came in quick succession.
func (w *Workbench) Button(button input.Button, down bool, clicks int) {
	at := w.pointer.Mul(1 / w.View.Style.Scale)
	switch {
	case button == input.Left && !down && w.carrying():
		w.Game.Drop()
	case button == input.Left && down && w.Game != nil && w.mods == 0 && !w.keys.Pressed() && w.grabBody():
	case w.tool != nil && button == input.Left && !w.keys.Pressed():
		w.toolButton(down)
	case w.tool != nil && button == input.Right:
		w.dropTool()
	case down:
		w.keys.Press(button, w.mods, at)
	default:
		w.keys.Release(button, at, clicks)
	}
}

// Wheel takes notches away from the user, or negative ones toward them.
func (w *Workbench) Wheel(notches int) {
	w.keys.Wheel(notches, w.mods)
	w.follow()
}
