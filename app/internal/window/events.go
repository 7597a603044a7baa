package window

import (
	"math"
	"time"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/veandco/go-sdl2/sdl"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/command/script"
	"github.com/scorp/scorp/internal/document"
)

// ticksPerStroke is the number in which the panels take a stroke, act on it, and give a new field the keyboard. They
// get them at once, so that input which comes faster than frames still lands where it was aimed.
const ticksPerStroke = 4

// milliseconds reads a time on SDL's clock.
func milliseconds(n uint32) time.Duration { return time.Duration(n) * time.Millisecond }

func (w *Window) handle(event sdl.Event) {
	w.stayAwake()
	switch e := event.(type) {
	case *sdl.QuitEvent:
		w.Bench.Files.Quit()
	case *sdl.WindowEvent:
		w.windowChanged(e)
	case *sdl.DropEvent:
		if e.Type == sdl.DROPFILE {
			w.fileDropped(e.File)
		}
	case *sdl.DisplayEvent:
		w.followDisplay()
	case *stroke:
		w.key(e)
	case *sdl.TextInputEvent:
		w.ignoreText = w.ignoreText && !w.panels.IsComposing()
		w.text(e.GetText(), "")
	case *sdl.TextEditingEvent:
		w.panels.Compose(e.GetText())
	case *sdl.MouseMotionEvent:
		w.point(e.X, e.Y, mgl64.Vec2{float64(e.XRel), float64(e.YRel)})
	case *sdl.MouseButtonEvent:
		w.button(e)
	case *sdl.MouseWheelEvent:
		if w.pointerIsOnPanels() {
			w.panels.Wheel(float64(-e.PreciseX), float64(e.PreciseY))
		} else {
			w.Bench.Input.Scroll(int(e.Y), mgl64.Vec2{float64(e.PreciseX), float64(e.PreciseY)})
		}
	case *sdl.MultiGestureEvent:
		const zoomRate = 4 // for a spread of the whole width of the pad
		if e.NumFingers == 2 && !w.pointerIsOnPanels() {
			w.Bench.Input.Pinch(math.Exp(zoomRate * float64(e.DDist)))
		}
	}
}

func (w *Window) fileDropped(path string) {
	if document.IsNative(path) || script.IsFile(path) {
		w.Bench.Commands.RunBuiltin("open", starlark.String(path))
	} else {
		w.Bench.Commands.RunBuiltin("import_file", starlark.String(path))
	}
}

func (w *Window) windowChanged(e *sdl.WindowEvent) {
	switch e.Event {
	case sdl.WINDOWEVENT_FOCUS_LOST:
		w.Bench.Input.Blur(milliseconds(e.Timestamp))
		w.panels.Modifiers(0)
	case sdl.WINDOWEVENT_MOVED, sdl.WINDOWEVENT_FOCUS_GAINED:
		w.followDisplay()
	case sdl.WINDOWEVENT_LEAVE:
		w.Bench.View.Pointer = nil
		if w.panelButtons.empty() {
			w.panels.Point(nil)
		}
	case sdl.WINDOWEVENT_EXPOSED, sdl.WINDOWEVENT_SIZE_CHANGED, sdl.WINDOWEVENT_RESTORED, sdl.WINDOWEVENT_SHOWN:
		w.dirty = true
	}
}

// followDisplay takes up the scale and the rate of the one that the window is on.
func (w *Window) followDisplay() {
	w.surface.scale = displayScale(w.surface.Window)
	display, _ := w.surface.GetDisplayIndex()
	mode, _ := sdl.GetCurrentDisplayMode(display)
	w.pace.period = periodAt(int(mode.RefreshRate))
}

func (w *Window) key(e *stroke) {
	in := &w.Bench.Input
	// The modifiers come from the event: by the time that it is read, the keyboard may have moved on.
	chord := input.Chord{Mods: e.mods(), Key: keyName(e.Keysym, hasLatinLayout())}
	in.Modifiers(chord.Mods)
	w.panels.Modifiers(chord.Mods)
	switch {
	case e.Type == sdl.KEYUP:
		in.KeyUp(chord.Key, milliseconds(e.Timestamp))
	case e.isAltGr && utf8.RuneCountInString(chord.Key) == 1: // it only types
		w.ignoreText = false
		in.ExpectText()
	case w.panels.IsComposing(): // the input method has the keys
	case w.panels.Traps(chord):
		w.tick(ticksPerStroke)
	case w.panels.StartsNumber(chord):
		w.ignoreText = false
		w.tick(ticksPerStroke)
	case (w.panels.WantsKeys() || !w.panelButtons.empty()) && !in.PassesPanels(chord.Key):
		w.ignoreText = false
		w.keyForPanels(chord)
	default:
		w.ignoreText = in.KeyDown(chord.Key, e.Repeat != 0, milliseconds(e.Timestamp))
		if w.panels.WantsKeys() {
			w.tick(ticksPerStroke)
		}
		w.lay() // the key may have opened or closed a panel, and so resized the view
	}
	if e.text != "" {
		w.text(e.text, e.inLatin(chord.Key))
	}
}

// keyForPanels lets the key go at once, so that its repeats follow the system and not the frames.
func (w *Window) keyForPanels(chord input.Chord) {
	if mayPaste(chord) {
		text, _ := sdl.GetClipboardText()
		w.panels.SetClipboard(text)
	}
	before := w.panels.Clipboard()
	w.tick(1) // the pointer's latest move comes first
	w.panels.Key(chord.Key, true)
	w.tick(1)
	w.panels.Key(chord.Key, false)
	w.tick(ticksPerStroke)
	// The same text may be copied twice, and the system's clipboard have changed in between.
	if after := w.panels.Clipboard(); after != before || copies(chord) && after != "" {
		sdl.SetClipboardText(after)
	}
}

func mayPaste(chord input.Chord) bool {
	return chord.Key == "v" && chord.Mods&input.Ctrl != 0 || chord.Key == "insert"
}

func copies(chord input.Chord) bool {
	return (chord.Key == "c" || chord.Key == "x") && chord.Mods&input.Ctrl != 0
}

func (w *Window) text(typed, inLatin string) {
	if !w.panels.WantsKeys() {
		w.Bench.Input.Text(w.Bench.Input.Meant(typed, inLatin))
	} else if !w.ignoreText {
		w.panels.Text(typed)
		w.tick(1)
	}
}
