// Package input turns keys and pointer gestures into commands, through the bindings. It knows no windowing library.
package input

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scorp/scorp/internal/base/spelling"
)

// Mods is a set of modifier keys.
type Mods uint8

const (
	Ctrl Mods = 1 << iota
	Alt
	Shift
	Super
)

var modNames = []string{"ctrl", "alt", "shift", "super"}

// Chord is a key or a pointer gesture, with modifiers.
type Chord struct {
	Mods Mods
	Key  string // a character in lower case, or one of the names below
}

// Button is a button of the pointer.
type Button string

const (
	Left   Button = "left"
	Middle Button = "middle"
	Right  Button = "right"
)

// The names of gestures. Those that start with _ go after a button's.
const (
	clickSuffix       = "_click"
	doubleClickSuffix = "_double_click"
	dragSuffix        = "_drag"
	pointerMove       = "pointer_move"
	wheelUp           = "wheel_up"
	wheelDown         = "wheel_down"
)

var keyNames = listKeyNames()

func listKeyNames() []string {
	names := strings.Fields(`
		escape enter tab space backspace delete insert home end page_up page_down left right up down menu
		keypad_plus keypad_minus keypad_period keypad_divide keypad_multiply`)
	names = append(names, wheelUp, wheelDown, pointerMove)
	for _, b := range []Button{Left, Middle, Right} {
		names = append(names, string(b)+clickSuffix, string(b)+doubleClickSuffix, string(b)+dragSuffix)
	}
	for i := range 24 {
		names = append(names, fmt.Sprint("f", i+1))
	}
	for i := range 10 {
		names = append(names, fmt.Sprint("keypad_", i))
	}
	return names
}

var aliases = map[string]string{
	"control": "ctrl", "cmd": "super", "meta": "super", "win": "super", "option": "alt",
	"esc": "escape", "return": "enter", "del": "delete", "pageup": "page_up", "pagedown": "page_down",
	"plus": "+", "minus": "-", "equals": "=", "comma": ",", "period": ".",
	"click": "left_click",
}

func canonical(name string) string {
	name = strings.TrimSpace(name)
	if alias, ok := aliases[name]; ok {
		return alias
	}
	return name
}

// ParseChord reads a chord such as "ctrl+shift+z", in any letter case.
func ParseChord(text string) (Chord, error) {
	var chord Chord
	rest := strings.ToLower(strings.TrimSpace(text))
	for {
		at := strings.IndexAny(rest, "+-")
		if at < 1 { // at the start, the sign is the key itself
			break
		}
		mod := slices.Index(modNames, canonical(rest[:at]))
		if mod < 0 && rest[at] == '-' {
			break
		}
		if mod < 0 {
			hint := spelling.Hint(rest[:at], modNames)
			return chord, fmt.Errorf("%q in %q is not ctrl, alt, shift or super%s", rest[:at], text, hint)
		}
		chord.Mods |= 1 << mod
		rest = strings.TrimSpace(rest[at+1:])
	}
	chord.Key = canonical(rest)
	if isOneCharacter(chord.Key) || slices.Contains(keyNames, chord.Key) {
		return chord, nil
	}
	return chord, fmt.Errorf("there is no key called %q%s", chord.Key, spelling.Hint(chord.Key, keyNames))
}

func isOneCharacter(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size > 0 && size == len(text) && unicode.IsGraphic(r)
}

// String is the chord as the config spells it.
func (c Chord) String() string {
	var parts []string
	for i, name := range modNames {
		if c.Mods&(1<<i) != 0 {
			parts = append(parts, name)
		}
	}
	return strings.Join(append(parts, c.Key), "+")
}

// Label is the chord as a menu shows it.
func (c Chord) Label() string {
	label := []rune(strings.ReplaceAll(c.String(), "_", " "))
	startsPart := true
	for i, r := range label {
		if startsPart {
			label[i] = unicode.ToUpper(r)
		}
		startsPart = r == '+'
	}
	return strings.Replace(string(label), "Escape", "Esc", 1)
}

// Travels reports a gesture that is a movement of the pointer.
func (c Chord) Travels() bool { return strings.HasSuffix(c.Key, dragSuffix) || c.Key == pointerMove }

// OnPointer reports a gesture, as against a key.
func (c Chord) OnPointer() bool {
	return c.Travels() || strings.HasSuffix(c.Key, clickSuffix) || c.Key == wheelUp || c.Key == wheelDown
}
