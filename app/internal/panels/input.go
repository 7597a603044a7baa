package panels

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/input"
)

// editingKeys are those that text fields, lists and dialogs use.
var editingKeys = map[string]imgui.Key{
	"left": imgui.KeyLeftArrow, "right": imgui.KeyRightArrow, "up": imgui.KeyUpArrow, "down": imgui.KeyDownArrow,
	"page_up": imgui.KeyPageUp, "page_down": imgui.KeyPageDown, "home": imgui.KeyHome, "end": imgui.KeyEnd,
	"insert": imgui.KeyInsert, "delete": imgui.KeyDelete, "backspace": imgui.KeyBackspace,
	"tab": imgui.KeyTab, "enter": imgui.KeyEnter, "escape": imgui.KeyEscape,
	"a": imgui.KeyA, "c": imgui.KeyC, "v": imgui.KeyV, "x": imgui.KeyX, "y": imgui.KeyY, "z": imgui.KeyZ,
	"d": imgui.KeyD, "q": imgui.KeyQ, "f1": imgui.KeyF1,
}

var modifierKeys = map[input.Mods]imgui.Key{
	input.Ctrl:  imgui.ModCtrl,
	input.Shift: imgui.ModShift,
	input.Alt:   imgui.ModAlt,
	input.Super: imgui.ModSuper,
}

var mouseButtons = map[input.Button]imgui.MouseButton{
	input.Left:   imgui.MouseButtonLeft,
	input.Right:  imgui.MouseButtonRight,
	input.Middle: imgui.MouseButtonMiddle,
}

// WantsKeys reports that a text field, a menu or a dialog has the keyboard.
func (p *Panels) WantsKeys() bool {
	inMenuOrDialog := p.ui.popupOpen || p.contextMenu.requested != nil || p.ui.dialog != nil
	return inMenuOrDialog || p.typing || p.console.wantsFocus || imgui.CurrentIO().WantTextInput()
}

// WantsPointer reports that the pointer is on a panel, or that a menu or a dialog is open.
func (p *Panels) WantsPointer() bool { return imgui.CurrentIO().WantCaptureMouse() }

// Covers reports whether a panel, or an open menu or dialog, keeps the pointer from a pixel of the window.
func (p *Panels) Covers(at mgl64.Vec2) bool {
	pixel := image.Pt(int(at[0]), int(at[1]))
	return p.ui.popupOpen || slices.ContainsFunc(p.ui.covered, pixel.In)
}

// Traps offers a key to the dialog, and reports whether it takes it as it is.
func (p *Panels) Traps(chord input.Chord) bool {
	d, ok := p.ui.dialog.(keyTrap)
	return ok && d.trap(&p.ui, chord)
}

// StartsNumber gives the keyboard to the form of a step that has been chosen in the history, if a key begins a number.
func (p *Panels) StartsNumber(chord input.Chord) bool {
	key := strings.TrimPrefix(chord.Key, "keypad_")
	isNumber := chord.Mods == 0 && len(key) == 1 && strings.Contains("0123456789-", key)
	a := &p.adjust
	a.wantsKeyboard = isNumber && a.isShown && a.chosen > 0 && !a.folded && !p.WantsKeys()
	return a.wantsKeyboard
}

// Modifiers takes the modifier keys that are down.
func (p *Panels) Modifiers(mods input.Mods) {
	for mod, key := range modifierKeys {
		imgui.CurrentIO().AddKeyEvent(key, mods&mod != 0)
	}
}

// Key takes a key going down or up.
func (p *Panels) Key(name string, down bool) {
	if key, ok := editingKeys[name]; ok {
		imgui.CurrentIO().AddKeyEvent(key, down)
	}
}

// Clipboard and SetClipboard reach ImGui's own clipboard, which the window keeps in step with the system's. The
// binding's hook for that stores a handle as a pointer, which is fatal under -race.
func (p *Panels) Clipboard() string { return imgui.ClipboardText() }

// SetClipboard is the inverse of Clipboard.
func (p *Panels) SetClipboard(text string) { imgui.SetClipboardText(text) }

// Text takes typed text.
func (p *Panels) Text(typed string) {
	fonts.need(typed)
	p.composing = ""
	imgui.CurrentIO().AddInputCharactersUTF8(typed)
}

// TextField is the caret of the one that has the keyboard, or empty.
func (p *Panels) TextField() image.Rectangle { return p.caret }

// Compose takes the text that an input method has so far.
func (p *Panels) Compose(text string) {
	fonts.need(text)
	p.composing = text
}

// IsComposing reports that there is any.
func (p *Panels) IsComposing() bool { return p.composing != "" }

// drawComposition notes where the caret is, and shows that text there, underlined.
func (p *Panels) drawComposition() {
	field := imgui.CurrentContext().PlatformImeData()
	if !field.WantVisible() {
		p.caret = image.Rectangle{}
		p.composing = ""
		return
	}
	at := field.InputPos()
	p.caret = image.Rect(0, 0, 1, int(field.InputLineHeight())).Add(image.Pt(int(at.X), int(at.Y)))
	if p.composing == "" {
		return
	}
	list := imgui.ForegroundDrawListViewportPtr()
	end := at.Add(imgui.CalcTextSize(p.composing))
	list.AddRectFilled(at, end, packed(paper))
	list.AddTextVec2(at, packed(ink), p.composing)
	list.AddLine(xy(at.X, end.Y), end, packed(ink))
}

// Point takes the pointer's place in pixels of the window, or nil if it is elsewhere.
func (p *Panels) Point(at *mgl64.Vec2) {
	if at == nil {
		at = &mgl64.Vec2{-math.MaxFloat32, -math.MaxFloat32}
	}
	imgui.CurrentIO().AddMousePosEvent(float32(at[0]), float32(at[1]))
}

// Button takes a press or a release.
func (p *Panels) Button(button input.Button, down bool) {
	imgui.CurrentIO().AddMouseButtonEvent(int32(mouseButtons[button]), down)
}

// Wheel takes notches.
func (p *Panels) Wheel(x, y float64) { imgui.CurrentIO().AddMouseWheelEvent(float32(x), float32(y)) }

// Cursor is a shape of the pointer.
type Cursor int

const (
	Arrow Cursor = iota
	Beam
	Sideways
	Upright
)

// Cursor is the shape that suits what the pointer is on.
func (p *Panels) Cursor() Cursor {
	switch imgui.CurrentMouseCursor() {
	case imgui.MouseCursorTextInput:
		return Beam
	case imgui.MouseCursorResizeEW:
		return Sideways
	case imgui.MouseCursorResizeNS:
		return Upright
	}
	return Arrow
}
