package window

import (
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/app/internal/input"
)

func ticks(milliseconds uint32) time.Duration { return time.Duration(milliseconds) * time.Millisecond }

func (w *Window) handle(event sdl.Event) {
	switch e := event.(type) {
	case *sdl.QuitEvent:
		w.askToQuit()
	case *sdl.WindowEvent:
		w.windowChanged(e)
	case *sdl.KeyboardEvent:
		w.key(e)
	case *sdl.TextInputEvent:
		w.text(e.GetText())
	case *sdl.MouseMotionEvent:
		w.point(e.X, e.Y)
		w.keys.Move(w.pointer, mgl64.Vec2{float64(e.XRel), float64(e.YRel)})
	case *sdl.MouseButtonEvent:
		w.button(e)
	case *sdl.MouseWheelEvent:
		w.keys.Wheel(int(e.Y), w.mods)
	}
}

func (w *Window) windowChanged(e *sdl.WindowEvent) {
	switch e.Event {
	case sdl.WINDOWEVENT_FOCUS_LOST:
		w.mods = 0
		w.keys.ReleaseAll(ticks(e.Timestamp))
	case sdl.WINDOWEVENT_LEAVE:
		w.view.Pointer = nil
	case sdl.WINDOWEVENT_EXPOSED, sdl.WINDOWEVENT_SIZE_CHANGED, sdl.WINDOWEVENT_RESTORED, sdl.WINDOWEVENT_SHOWN:
		w.dirty = true
	}
}

func (w *Window) key(e *sdl.KeyboardEvent) {
	// The modifiers come from the event: by the time that it is read, the keyboard may have moved on.
	w.mods = modsOf(e.Keysym.Mod)
	if name := keyName(e.Keysym); e.Type == sdl.KEYUP {
		w.keys.KeyUp(name, ticks(e.Timestamp))
	} else {
		w.keyTaken = w.keys.KeyDown(input.Chord{Mods: w.mods, Key: name}, e.Repeat != 0, ticks(e.Timestamp)) || e.Repeat != 0
	}
}

// text serves the bindings of symbols that take Shift or AltGr to type.
func (w *Window) text(typed string) {
	if b := w.table().Find(input.Chord{Key: typed}); b != nil && !b.Held && !w.keyTaken {
		w.runBinding(b)
	}
}

func (w *Window) point(x, y int32) {
	w.pointer = mgl64.Vec2{float64(x), float64(y)}
	at := w.inView(w.pointer)
	if w.view.Pointer = &at; !image.Pt(int(at[0]), int(at[1])).In(image.Rectangle{Max: w.view.Size}) {
		w.view.Pointer = nil
	}
}

// inView takes a point of the window to the middle of its pixel in the view.
func (w *Window) inView(point mgl64.Vec2) mgl64.Vec2 {
	return point.Add(mgl64.Vec2{0.5, 0.5}).Mul(w.view.PointSize).Sub(mgl64.Vec2{float64(w.drawn.Corner.X), float64(w.drawn.Corner.Y)})
}

func (w *Window) button(e *sdl.MouseButtonEvent) {
	w.point(e.X, e.Y)
	if button, known := buttons[e.Button]; known && e.Type == sdl.MOUSEBUTTONDOWN {
		w.keys.Press(button, w.mods, w.pointer)
	} else if known {
		w.keys.Release(button, w.pointer, int(e.Clicks))
	}
}
