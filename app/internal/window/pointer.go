package window

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/app/internal/input"
)

var buttons = map[uint8]input.Button{
	sdl.BUTTON_LEFT:   input.Left,
	sdl.BUTTON_MIDDLE: input.Middle,
	sdl.BUTTON_RIGHT:  input.Right,
}

// buttonSet is some of the mouse's buttons, as SDL masks them.
type buttonSet uint32

func maskOf(button uint8) buttonSet { return buttonSet(sdl.Button(uint32(button))) }

func (s buttonSet) empty() bool           { return s == 0 }
func (s buttonSet) has(button uint8) bool { return s&maskOf(button) != 0 }

func (s *buttonSet) set(button uint8, down bool) {
	if down {
		*s |= maskOf(button)
	} else {
		*s &^= maskOf(button)
	}
}

// pointerIsOnPanels reports that the pointer's events are for the panels.
func (w *Window) pointerIsOnPanels() bool {
	return !w.panelButtons.empty() || !w.Bench.Input.Captured() && w.panels.WantsPointer()
}

// point takes the pointer's place and its travel, as SDL gives them.
func (w *Window) point(x, y int32, by mgl64.Vec2) {
	_, pointSize := w.surface.measure()
	at := mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5}.Mul(pointSize)
	if w.Bench.Input.Captured() {
		w.panels.Point(nil)
	} else {
		w.panels.Point(&at)
	}
	uncovered := w.panelButtons.empty() && !w.panels.Covers(at)
	pane := slices.IndexFunc(w.panes, image.Pt(int(at[0]), int(at[1])).In)
	if v := w.Bench.View; v.Quad.On && pane >= 0 && uncovered && !w.Bench.Input.Captured() {
		v.Activate(pane)
	}
	corner := w.viewCorner()
	inView := at.Sub(mgl64.Vec2{float64(corner.X), float64(corner.Y)})
	w.Bench.Input.Point(inView, by.Mul(1/w.scale()), uncovered)
}

func (w *Window) button(e *sdl.MouseButtonEvent) {
	button, known := buttons[e.Button]
	if !known {
		return
	}
	down := e.Type == sdl.MOUSEBUTTONDOWN
	w.buttonsDown.set(e.Button, down)
	w.point(e.X, e.Y, mgl64.Vec2{})
	if !w.Bench.Input.Captured() {
		w.tick(ticksPerStroke) // a panel that has just opened is not yet under the pointer
	}
	// A release goes where its press went. While a field has the keyboard, a click in the view only ends the typing.
	forPanels := w.panelButtons.has(e.Button)
	if down {
		forPanels = w.pointerIsOnPanels() || w.panels.WantsKeys()
	}
	if forPanels {
		w.panelButtons.set(e.Button, down)
		w.panels.Button(button, down)
	} else {
		w.Bench.Input.Button(button, down, int(e.Clicks))
	}
	w.tick(ticksPerStroke)
	w.point(e.X, e.Y, mgl64.Vec2{})
}

// releaseLostButtons ends a press whose release went to another window. That happens when the pointer's grab is broken,
// or is given up late, and would leave the keys with the panels for good.
func (w *Window) releaseLostButtons() {
	if w.buttonsDown.empty() {
		return
	}
	_, _, state := sdl.GetGlobalMouseState()
	reallyDown := buttonSet(state)
	sdl.PumpEvents()
	if sdl.HasEvents(sdl.MOUSEMOTION, sdl.MOUSEBUTTONUP) { // the release may be among them
		return
	}
	x, y, _ := sdl.GetMouseState()
	for b := uint8(sdl.BUTTON_LEFT); b <= sdl.BUTTON_RIGHT; b++ {
		if w.buttonsDown.has(b) && !reallyDown.has(b) {
			w.handle(&sdl.MouseButtonEvent{Type: sdl.MOUSEBUTTONUP, Button: b, X: x, Y: y})
		}
	}
}
