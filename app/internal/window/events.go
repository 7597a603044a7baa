package window

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/veandco/go-sdl2/sdl"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/document"
)

// settling is the number of ticks in which the panels take a stroke, act on it, and give a new field the keyboard. They
// get them at once, so that input which comes faster than frames still lands where it was aimed.
const settling = 4

func ticks(milliseconds uint32) time.Duration { return time.Duration(milliseconds) * time.Millisecond }

func (w *Window) handle(event sdl.Event) {
	w.stir()
	switch e := event.(type) {
	case *sdl.QuitEvent:
		w.Bench.Quit()
	case *sdl.WindowEvent:
		w.windowChanged(e)
	case *sdl.DropEvent:
		if e.Type == sdl.DROPFILE && document.IsNative(e.File) {
			w.Bench.Named("open", starlark.String(e.File))
		} else if e.Type == sdl.DROPFILE {
			w.Bench.Named("import_file", starlark.String(e.File))
		}
	case *sdl.KeyboardEvent:
		w.key(e)
	case *sdl.TextInputEvent:
		w.text(e.GetText())
	case *sdl.MouseMotionEvent:
		w.point(e.X, e.Y, mgl64.Vec2{float64(e.XRel), float64(e.YRel)})
	case *sdl.MouseButtonEvent:
		w.button(e)
	case *sdl.MouseWheelEvent:
		if w.onPanels() {
			w.panels.Wheel(float64(-e.X), float64(e.Y))
		} else {
			w.Bench.Wheel(int(e.Y))
		}
	}
}

func (w *Window) windowChanged(e *sdl.WindowEvent) {
	switch e.Event {
	case sdl.WINDOWEVENT_FOCUS_LOST:
		w.Bench.Blur(ticks(e.Timestamp))
		w.panels.Modifiers(0)
	case sdl.WINDOWEVENT_LEAVE:
		w.Bench.View.Pointer = nil
		if w.panelsHold == 0 {
			w.panels.Point(nil)
		}
	case sdl.WINDOWEVENT_EXPOSED, sdl.WINDOWEVENT_SIZE_CHANGED, sdl.WINDOWEVENT_RESTORED, sdl.WINDOWEVENT_SHOWN:
		w.dirty = true
	}
}

func (w *Window) key(e *sdl.KeyboardEvent) {
	// The modifiers come from the event: by the time that it is read, the keyboard may have moved on.
	name := keyName(e.Keysym)
	mods := modsOf(e.Keysym.Mod)
	w.Bench.Modifiers(mods)
	w.panels.Modifiers(mods)
	switch {
	case e.Type == sdl.KEYUP:
		w.Bench.KeyUp(name, ticks(e.Timestamp))
	case w.panels.Traps(input.Chord{Mods: mods, Key: name}):
		w.tick(settling)
	case (w.panels.WantsKeys() || w.panelsHold != 0) && !w.Bench.PassesPanels(name):
		w.muted = false
		w.strike(name, mods)
	default:
		w.muted = w.Bench.KeyDown(name, e.Repeat != 0, ticks(e.Timestamp))
		if w.panels.WantsKeys() {
			w.tick(settling)
		}
		w.lay() // the key may have opened or closed a panel, and so resized the view
	}
}

// strike gives the panels a key, and lets it go at once, so that its repeats follow the system and not the frames.
func (w *Window) strike(key string, mods input.Mods) {
	if key == "v" && mods&input.Ctrl != 0 || key == "insert" {
		text, _ := sdl.GetClipboardText()
		w.panels.SetClipboard(text)
	}
	before := w.panels.Clipboard()
	w.tick(1) // the pointer's latest move comes first
	w.panels.Key(key, true)
	w.tick(1)
	w.panels.Key(key, false)
	w.tick(settling)
	if copied := w.panels.Clipboard(); copied != before || (key == "c" || key == "x") && mods&input.Ctrl != 0 && copied != "" {
		sdl.SetClipboardText(copied)
	}
}

func (w *Window) text(typed string) {
	if !w.panels.WantsKeys() {
		w.Bench.Text(typed)
	} else if !w.muted {
		w.panels.Text(typed)
		w.tick(1)
	}
}

// onPanels reports that the pointer's events are for the panels.
func (w *Window) onPanels() bool {
	return w.panelsHold > 0 || !w.Bench.Captive() && w.panels.WantsPointer()
}

func (w *Window) point(x, y int32, by mgl64.Vec2) {
	_, pointSize := w.surface.measure()
	at := mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5}.Mul(pointSize)
	if w.Bench.Captive() {
		w.panels.Point(nil)
	} else {
		w.panels.Point(&at)
	}
	w.Bench.Point(at.Sub(w.corner), by.Mul(1/w.surface.scale), w.panelsHold == 0 && !w.panels.Covers(at))
}

func (w *Window) button(e *sdl.MouseButtonEvent) {
	button, known := buttons[e.Button]
	if !known {
		return
	}
	down := e.Type == sdl.MOUSEBUTTONDOWN
	w.held &^= sdl.Button(uint32(e.Button))
	if down {
		w.held |= sdl.Button(uint32(e.Button))
	}
	w.point(e.X, e.Y, mgl64.Vec2{})
	if !w.Bench.Captive() {
		w.tick(settling) // a panel that has just opened is not yet under the pointer
	}
	// While a field has the keyboard, a click in the view ends the typing there, and does no more.
	if bit := 1 << e.Button; down && (w.onPanels() || w.panels.WantsKeys()) {
		w.panelsHold |= bit
		w.panels.Button(button, true)
	} else if !down && w.panelsHold&bit != 0 {
		w.panelsHold &^= bit
		w.panels.Button(button, false)
	} else {
		w.Bench.Button(button, down, int(e.Clicks))
	}
	w.tick(settling)
	w.point(e.X, e.Y, mgl64.Vec2{})
}

// releaseLostButtons ends a press whose release went to another window. That happens when the pointer's grab is broken,
// or is given up late, and would leave the keys with the panels for good.
func (w *Window) releaseLostButtons() {
	if w.held == 0 {
		return
	}
	_, _, really := sdl.GetGlobalMouseState()
	sdl.PumpEvents()
	if sdl.HasEvents(sdl.MOUSEMOTION, sdl.MOUSEBUTTONUP) { // the release may be among them
		return
	}
	x, y, _ := sdl.GetMouseState()
	for b := uint8(sdl.BUTTON_LEFT); b <= sdl.BUTTON_RIGHT; b++ {
		if w.held&^really&sdl.Button(uint32(b)) != 0 {
			w.handle(&sdl.MouseButtonEvent{Type: sdl.MOUSEBUTTONUP, Button: b, X: x, Y: y})
		}
	}
}
