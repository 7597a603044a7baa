package main

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
)

// No key types a slash, so no path that is typed can start at the root. What is listed twice comes twice as often.
var (
	letters = strings.Fields("a b c d e f g h i j k l m n o p r s t u v w x y z")
	digits  = strings.Fields("0 1 2 3 4 1 2 5 period minus")
	others  = strings.Fields(`Escape Escape Return Return Tab Tab space BackSpace Delete Home End Left Right Up Down
		comma equal grave bracketleft bracketright Menu`)
	functions = strings.Fields("F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12")
	tools     = strings.Fields("g s i b m k shift+r shift+e shift+d shift+g ctrl+b alt+r alt+c alt+p")
	openers   = strings.Fields("super+F6 super+F7 super+F8 super+F9")
	subjects  = strings.Fields("super+1 super+2 super+3 super+4 super+5 super+6 super+7 super+8 super+9")
	spaces    = strings.Fields("super+m super+m super+p super+t super+g")
)

var (
	keyGroups      = [][]string{letters, letters, letters, others, others, digits, functions}
	clickModifiers = []string{"", "", "", "", "", "", "shift+", "shift+"}
	modifiers      = slices.Concat(clickModifiers, []string{"ctrl+", "ctrl+", "alt+", "ctrl+shift+"})
	buttons        = []int{leftButton, leftButton, leftButton, leftButton, middleButton, rightButton}
)

// The buttons, as X numbers them.
const (
	leftButton = 1 + iota
	middleButton
	rightButton
	wheelUp
	wheelDown
)

// The keys that config.toml binds for this program.
const (
	saveAndClearKey = "super+F3"
	cancelKey       = "super+F4"
	slowJobKey      = "super+F5"
)

var screen = image.Pt(560, 420)

// hand makes input that its seed alone decides, as arguments for xdotool.
type hand struct {
	*rand.Rand
	window, root string
	size         image.Point
	commands     []string // the names of all
	untried      []string // those that the palette has yet to be given, in this round of them
	args         []string
	events       int // each a keystroke, a move, a press, a release, a notch, a resize or a change of focus
}

// do adds one event.
func (h *hand) do(format string, args ...any) {
	h.args = append(h.args, strings.Fields(fmt.Sprintf(format, args...))...)
	h.events++
}

func oneOf[T any](h *hand, choices ...T) T { return choices[h.IntN(len(choices))] }

func (h *hand) keys(chords ...string) {
	for _, chord := range chords {
		h.do("key --delay 0 %s", chord)
	}
}

func (h *hand) anyKey() {
	modifier := oneOf(h, modifiers...)
	group := oneOf(h, keyGroups...)
	h.keys(modifier + oneOf(h, group...))
}

// move goes anywhere, but more often to the middle of the view, where the objects are.
func (h *hand) move() {
	x := h.Float64() * 1.05
	y := h.Float64() * 1.05
	if h.IntN(2) == 0 {
		x, y = 0.1+0.45*x, 0.3+0.45*y
	}
	h.do("mousemove %d %d", int(x*float64(h.size.X)), int(y*float64(h.size.Y)))
}

func (h *hand) click(button int) {
	h.do("mousedown %d", button)
	h.do("mouseup %d", button)
}

func (h *hand) wheel() {
	h.do("mousedown %d mouseup %[1]d", oneOf(h, wheelUp, wheelDown))
}

func (h *hand) resize() {
	h.size = screen.Sub(image.Pt(h.IntN(200), h.IntN(150)))
	if h.IntN(8) == 0 {
		h.size = image.Pt(1+h.IntN(80), 1+h.IntN(80))
	}
	h.do("windowsize %s %d %d", h.window, h.size.X, h.size.Y)
}

// open answers the question about unsaved work, if that comes in time.
func (h *hand) open() { h.keys(oneOf(h, openers...), "d") }

// cancel starts something to cancel, since otherwise that would quit. Escape declines if it asks even so.
func (h *hand) cancel() { h.keys(slowJobKey, cancelKey, "Escape") }

// wander moves the pointer, and may do in the middle what ought to wait.
func (h *hand) wander() {
	for range 2 + h.IntN(6) {
		h.move()
		switch h.IntN(60) {
		case 0, 1, 2:
			h.keys("ctrl+z")
		case 3, 4, 5:
			h.anyKey()
		case 6, 7:
			h.keys(oneOf(h, "x", "y", "z", "shift+x"), oneOf(h, digits...))
		case 8:
			h.wheel()
		case 9:
			h.click(oneOf(h, middleButton, rightButton))
		case 10:
			h.interrupt()
		}
	}
}

func (h *hand) interrupt() {
	switch h.IntN(6) {
	case 0, 1:
		h.resize()
	case 2:
		h.open()
	case 3:
		h.keys(slowJobKey)
		h.open()
	case 4:
		h.cancel()
	case 5:
		h.do("windowfocus %s", h.root)
		h.do("windowfocus %s", h.window)
	}
}

// holding does something with a key down, or perhaps with none.
func (h *hand) holding(keys []string, work func()) {
	if key := strings.TrimSuffix(oneOf(h, keys...), "+"); key != "" {
		h.do("keydown --delay 0 %s", key)
		defer h.do("keyup --delay 0 %s", key)
	}
	work()
}

// useCommand gives the next command something to work on, asks for it by name, and then answers it at random.
func (h *hand) useCommand() {
	if len(h.untried) == 0 {
		h.untried = slices.Clone(h.commands)
		h.Shuffle(len(h.untried), func(i, j int) { h.untried[i], h.untried[j] = h.untried[j], h.untried[i] })
	}
	name := h.untried[0]
	h.untried = h.untried[1:]
	h.keys("Escape", "Escape", oneOf(h, subjects...), "F3")
	for _, letter := range name {
		h.keys(strings.Replace(string(letter), "_", "space", 1))
	}
	h.keys("Return")
	for range h.IntN(4) {
		h.move()
		switch h.IntN(4) {
		case 0:
			h.keys("period", oneOf(h, "1", "2", "5"))
		case 1:
			h.do("mousedown %d", leftButton)
			h.wander()
			h.do("mouseup %d", leftButton)
		default:
			h.click(leftButton)
		}
	}
	h.keys("Return")
}

// gesture leaves no key and no button down.
func (h *hand) gesture() {
	button := oneOf(h, buttons...)
	switch n := h.IntN(116); {
	case n < 38:
		h.anyKey()
	case n < 58: // a click, or a double one
		h.move()
		h.holding(clickModifiers, func() {
			h.click(button)
			if h.IntN(8) == 0 {
				h.click(button)
			}
		})
	case n < 72: // a drag
		h.move()
		h.holding(modifiers, func() {
			h.do("mousedown %d", button)
			h.wander()
			h.do("mouseup %d", button)
		})
	case n < 80: // a tool
		h.keys(oneOf(h, tools...))
		h.wander()
		if h.IntN(2) == 0 {
			h.click(leftButton)
			h.wander()
		}
		h.keys(oneOf(h, "Return", "Return", "Escape"))
	case n < 85:
		h.move()
		h.wheel()
	case n < 89: // the palette reaches the commands that have no key
		h.keys("F3", oneOf(h, letters...), oneOf(h, letters...), "Return", "Return")
	case n < 93:
		h.keys(oneOf(h, "ctrl+z", "ctrl+y", "a", "Home"))
	case n < 95: // a held command
		h.holding(strings.Fields("w r Left alt+Up"), h.wander)
	case n < 98:
		h.keys("Escape")
	case n < 100:
		h.interrupt()
	case n < 102:
		h.keys(oneOf(h, spaces...))
	default:
		h.useCommand()
	}
}

// take returns what has been made since the last time.
func (h *hand) take() (args []string) {
	args, h.args = h.args, nil
	return args
}
