package window

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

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

func isForeignLetter(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }

// hasLatinLayout goes by a key that is a letter in every alphabet.
func hasLatinLayout() bool { return !isForeignLetter(rune(sdl.GetKeyFromScancode(sdl.SCANCODE_S))) }

// keyName goes by what is printed on the key. The row of digits, and every key of a layout that is not Latin, go by
// their place on a US keyboard, so that the default keys work on every layout.
func keyName(key sdl.Keysym, isLatin bool) string {
	const digitRow = "1234567890"
	if name, ok := keyNames[key.Sym]; ok {
		return name
	}
	printed := rune(key.Sym)
	inDigitRow := key.Scancode >= sdl.SCANCODE_1 && key.Scancode <= sdl.SCANCODE_0
	place := sdl.GetScancodeName(key.Scancode)
	switch {
	case inDigitRow:
		return string(digitRow[key.Scancode-sdl.SCANCODE_1])
	case (!isLatin || isForeignLetter(printed)) && len(place) == 1:
		return strings.ToLower(place)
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

// mods leaves out AltGr.
func (s *stroke) mods() (mods input.Mods) {
	state := s.Keysym.Mod
	if s.isAltGr {
		state &^= sdl.KMOD_RALT | sdl.KMOD_LCTRL
	}
	for bits, mod := range modifiers {
		if state&bits != 0 {
			mods |= mod
		}
	}
	return mods
}

// inLatin is what a US keyboard would have typed in the place of a letter of another alphabet, or else empty.
func (s *stroke) inLatin(key string) string {
	typed, _ := utf8.DecodeRuneInString(s.text)
	switch {
	case !isForeignLetter(typed) || len(key) != 1 || s.isAltGr:
		return ""
	case unicode.IsUpper(typed):
		return strings.ToUpper(key)
	}
	return key
}
