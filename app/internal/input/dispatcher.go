package input

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// clickTravel is how far the pointer may go, in points, before a press becomes a drag.
const clickTravel = 4

// Dispatcher follows the keys and buttons that are down, and issues commands.
type Dispatcher struct {
	Table func() Table // of the mode in force
	Run   func(*Binding)
	// Step runs a little of a held or dragged command.
	Step func(*command.Command, command.Args)
	// Grab, if set, is offered each drag as it starts, and reports whether it has taken it over.
	Grab func(Button, Mods) bool

	// Anchor is where the latest press began, in points.
	Anchor mgl64.Vec2
	held   []hold
	clock  time.Duration // up to which the held commands have run
	press  *press
}

// hold is a key that is down, and bound to a held command.
type hold struct {
	key     string
	binding *Binding
}

// press is a button that is down.
type press struct {
	button   Button
	mods     Mods
	at       mgl64.Vec2 // up to where the drag has run
	dragging bool
	binding  *Binding
}

// KeyDown reports whether the key is bound. now is on any clock that Advance shares.
func (d *Dispatcher) KeyDown(chord Chord, repeat bool, now time.Duration) bool {
	b := d.keyBinding(chord)
	if b == nil {
		return false
	}
	repeats := b.Script.Command != nil && b.Script.Command.Repeats
	switch {
	case b.Held && !repeat:
		d.KeyUp(chord.Key, now) // in case its release was lost
		d.held = append(d.held, hold{chord.Key, b})
	case !b.Held && (!repeat || repeats):
		d.Run(b)
	}
	return true
}

// keyBinding finds a chord's binding, or nil. A key that is held also works with Shift down.
func (d *Dispatcher) keyBinding(chord Chord) *Binding {
	table := d.Table()
	if b := table.Find(chord); b != nil {
		return b
	}
	if plain := table.Find(Chord{Key: chord.Key}); chord.Mods == Shift && plain != nil && plain.Held {
		return plain
	}
	return nil
}

// KeyUp ends what a key held, whatever the modifiers are by now.
func (d *Dispatcher) KeyUp(key string, now time.Duration) {
	d.release(now, func(h hold) bool { return h.key == key })
}

// release ends with a step of no length for each command that is no longer held.
func (d *Dispatcher) release(now time.Duration, up func(hold) bool) {
	d.Advance(now)
	was := slices.Clone(d.held)
	d.held = slices.DeleteFunc(d.held, up)
	for _, h := range was {
		if !d.holds(h.binding.Script.Command.Name) {
			d.step(h.binding, 0)
		}
	}
}

// ReleaseAll lets go of every key and button, as when the window loses focus.
func (d *Dispatcher) ReleaseAll(now time.Duration) {
	d.release(now, func(hold) bool { return true })
	d.press = nil
}

// Holding reports whether any command is held.
func (d *Dispatcher) Holding() bool { return len(d.held) > 0 }

func (d *Dispatcher) holds(name string) bool { return d.firstHolding(name) >= 0 }

func (d *Dispatcher) firstHolding(name string) int {
	return slices.IndexFunc(d.held, func(h hold) bool { return h.binding.Script.Command.Name == name })
}

// Advance runs each held command for the time that has passed: once, however many keys hold it, and not at all while
// its opposite is held too.
func (d *Dispatcher) Advance(now time.Duration) {
	seconds := (now - d.clock).Seconds()
	if seconds <= 0 && seconds > -time.Hour.Seconds() { // further back, the clock has wrapped round
		return
	}
	d.clock = now
	for i, h := range d.held {
		if c := h.binding.Script.Command; d.firstHolding(c.Name) == i && !d.holds(c.Opposite) {
			d.step(h.binding, max(0, seconds))
		}
	}
}

// step runs a binding's command, with its first arguments replaced.
func (d *Dispatcher) step(b *Binding, leading ...float64) {
	args := slices.Clone(b.Script.Args)
	for i, x := range leading {
		args[i] = starlark.Float(x)
	}
	d.Step(b.Script.Command, args)
}

// Press starts a click or a drag. While one button is down the others are ignored.
func (d *Dispatcher) Press(button Button, mods Mods, at mgl64.Vec2) {
	if d.press == nil {
		d.press = &press{button: button, mods: mods, at: at}
		d.Anchor = at
	}
}

// Pressed reports whether a button is down.
func (d *Dispatcher) Pressed() bool { return d.press != nil }

// Dragging reports whether a button is down and the pointer has moved.
func (d *Dispatcher) Dragging() bool { return d.press != nil && d.press.dragging }

// Abandon forgets the button that is down, because something else has taken over the pointer.
func (d *Dispatcher) Abandon() { d.press = nil }

// Move follows the pointer. by is its travel, for when no button is down.
func (d *Dispatcher) Move(at, by mgl64.Vec2) {
	p := d.press
	if p == nil {
		if b := d.Table().Find(Chord{Key: pointerMove}); b != nil {
			d.step(b, by[0], by[1])
		}
		return
	}
	if !p.dragging && at.Sub(d.Anchor).Len() >= clickTravel {
		if d.Grab != nil && d.Grab(p.button, p.mods) {
			d.press = nil
			return
		}
		p.dragging = true
		p.binding = d.Table().Find(Chord{p.mods, string(p.button) + dragSuffix})
	}
	if p.binding != nil && at != p.at {
		by = at.Sub(p.at)
		p.at = at
		d.step(p.binding, by[0], by[1])
	}
}

// Release ends a click or a drag. clicks counts those that came in quick succession.
func (d *Dispatcher) Release(button Button, at mgl64.Vec2, clicks int) {
	p := d.press
	if p == nil || p.button != button {
		return
	}
	d.Move(at, mgl64.Vec2{})
	d.press = nil
	if p.dragging {
		return
	}
	key := string(button) + clickSuffix
	if double := string(button) + doubleClickSuffix; clicks == 2 && d.Table().Find(Chord{p.mods, double}) != nil {
		key = double
	}
	d.runGesture(Chord{p.mods, key})
}

// Wheel takes notches away from the user, or negative ones toward them.
func (d *Dispatcher) Wheel(notches int, mods Mods) {
	chord := Chord{mods, wheelUp}
	if notches < 0 {
		chord.Key = wheelDown
		notches = -notches
	}
	for range notches {
		d.runGesture(chord)
	}
}

func (d *Dispatcher) runGesture(chord Chord) {
	if b := d.Table().Find(chord); b != nil {
		d.Run(b)
	}
}
