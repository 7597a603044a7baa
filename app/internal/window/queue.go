package window

import (
	"runtime"
	"strings"

	"github.com/veandco/go-sdl2/sdl"
)

// stroke is a key, with the text that it types.
type stroke struct {
	sdl.KeyboardEvent
	text       string
	hasSDLText bool
	// isAltGr says that the right Alt key is down, and is a key for typing symbols.
	isAltGr bool
}

// queue is the events that have been read from SDL, and not yet handled.
type queue struct {
	events       []sdl.Event
	native       nativeKey // of the key event that is about to come
	rightIsAltGr bool
}

// nativeKey is what the system knows of a key's press, and SDL does not tell.
type nativeKey struct {
	text    string
	isAltGr bool // it is that key itself
}

// read takes an event, which may be nil, and all that follow it at once.
func (q *queue) read(first sdl.Event) {
	for event := first; event != nil; event = sdl.PollEvent() {
		q.add(event)
	}
}

// add copies an event, since the binding reuses its memory. Moves of the pointer in a row become one.
func (q *queue) add(event sdl.Event) {
	var last sdl.Event
	if len(q.events) > 0 {
		last = q.events[len(q.events)-1]
	}
	switch e := event.(type) {
	case *sdl.SysWMEvent:
		if key, isPress := nativeKeyOf(e); isPress {
			q.native = key
		}
		return
	case *sdl.KeyboardEvent:
		event = q.strokeOf(e)
	case *sdl.TextInputEvent:
		if s, follows := last.(*stroke); follows && s.Type == sdl.KEYDOWN && !s.hasSDLText {
			s.takeText(e.GetText())
			return
		}
		event = new(*e)
	case *sdl.MouseMotionEvent:
		if earlier, follows := last.(*sdl.MouseMotionEvent); follows {
			earlier.X, earlier.Y = e.X, e.Y
			earlier.XRel += e.XRel
			earlier.YRel += e.YRel
			return
		}
		event = new(*e)
	case *sdl.TextEditingEvent:
		event = new(*e)
	case *sdl.MouseButtonEvent:
		event = new(*e)
	case *sdl.MouseWheelEvent:
		event = new(*e)
	case *sdl.MultiGestureEvent:
		event = new(*e)
	case *sdl.WindowEvent:
		event = new(*e)
	case *sdl.DisplayEvent:
		event = new(*e)
	}
	q.events = append(q.events, event)
}

func (q *queue) strokeOf(e *sdl.KeyboardEvent) *stroke {
	s := &stroke{KeyboardEvent: *e}
	if e.Type == sdl.KEYDOWN {
		s.text = q.native.text
		if e.Keysym.Scancode == sdl.SCANCODE_RALT {
			// Windows reports that key as the left Ctrl, and then the right Alt.
			q.rightIsAltGr = q.native.isAltGr || runtime.GOOS == "windows" && e.Keysym.Mod&sdl.KMOD_LCTRL != 0
		}
		q.native = nativeKey{}
	}
	s.isAltGr = q.rightIsAltGr && e.Keysym.Mod&sdl.KMOD_RALT != 0
	return s
}

// takeText also tells AltGr by what it does, where nothing else has: it makes a key type something else.
func (s *stroke) takeText(text string) {
	s.text = text
	s.hasSDLText = true
	if s.Keysym.Mod&sdl.KMOD_ALT == sdl.KMOD_RALT && s.Keysym.Mod&sdl.KMOD_SHIFT == 0 {
		s.isAltGr = s.isAltGr || !strings.EqualFold(text, string(rune(s.Keysym.Sym)))
	}
}

// next is nil if there is none.
func (q *queue) next() sdl.Event {
	if len(q.events) == 0 {
		return nil
	}
	event := q.events[0]
	q.events = q.events[1:]
	return event
}
