package window

import (
	"fmt"
	"unicode"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/app/internal/input"
)

// keyNames has the keys that type nothing, and those of the keypad.
var keyNames = func() map[sdl.Keycode]string {
	names := map[sdl.Keycode]string{
		sdl.K_ESCAPE: "escape", sdl.K_RETURN: "enter", sdl.K_KP_ENTER: "enter", sdl.K_TAB: "tab", sdl.K_SPACE: "space",
		sdl.K_BACKSPACE: "backspace", sdl.K_DELETE: "delete", sdl.K_INSERT: "insert", sdl.K_APPLICATION: "menu",
		sdl.K_HOME: "home", sdl.K_END: "end", sdl.K_PAGEUP: "page_up", sdl.K_PAGEDOWN: "page_down",
		sdl.K_LEFT: "left", sdl.K_RIGHT: "right", sdl.K_UP: "up", sdl.K_DOWN: "down",
		sdl.K_KP_0: "keypad_0", sdl.K_KP_PERIOD: "keypad_period",
		sdl.K_KP_PLUS: "keypad_plus", sdl.K_KP_MINUS: "keypad_minus",
		sdl.K_KP_DIVIDE: "keypad_divide", sdl.K_KP_MULTIPLY: "keypad_multiply",
	}
	for i := range sdl.Keycode(12) {
		names[sdl.K_F1+i] = fmt.Sprint("f", i+1)
		names[sdl.K_F13+i] = fmt.Sprint("f", i+13)
	}
	for i := range sdl.Keycode(9) {
		names[sdl.K_KP_1+i] = fmt.Sprint("keypad_", i+1)
	}
	return names
}()

// keyName goes by what is printed on the key. The row of digits, and letters that are not Latin, go by their place, so
// that the default keys work on every layout.
func keyName(key sdl.Keysym) string {
	const digitRow = "1234567890"
	if name, ok := keyNames[key.Sym]; ok {
		return name
	}
	printed := rune(key.Sym)
	inDigitRow := key.Scancode >= sdl.SCANCODE_1 && key.Scancode <= sdl.SCANCODE_0
	amongLetters := key.Scancode >= sdl.SCANCODE_A && key.Scancode <= sdl.SCANCODE_Z
	switch {
	case inDigitRow:
		return string(digitRow[key.Scancode-sdl.SCANCODE_1])
	case amongLetters && unicode.IsLetter(printed) && !unicode.Is(unicode.Latin, printed):
		return string('a' + rune(key.Scancode-sdl.SCANCODE_A))
	case unicode.IsGraphic(printed):
		return string(unicode.ToLower(printed))
	}
	return ""
}

var modifiers = map[uint16]input.Mods{
	sdl.KMOD_CTRL:  input.Ctrl,
	sdl.KMOD_ALT:   input.Alt,
	sdl.KMOD_SHIFT: input.Shift,
	sdl.KMOD_GUI:   input.Super,
}

func modsOf(state uint16) (mods input.Mods) {
	for bits, mod := range modifiers {
		if state&bits != 0 {
			mods |= mod
		}
	}
	return mods
}
