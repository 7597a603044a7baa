package window

import (
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/app/internal/input"
)

func TestMovesInARowBecomeOne(t *testing.T) {
	var q queue
	move := &sdl.MouseMotionEvent{XRel: 1}
	for i := range 1000 {
		move.X = int32(i)
		q.add(move)
		if i == 399 {
			q.add(&sdl.MouseButtonEvent{})
		}
	}
	if len(q.events) != 3 {
		t.Fatalf("there are %d events", len(q.events))
	}
	first, last := q.events[0].(*sdl.MouseMotionEvent), q.events[2].(*sdl.MouseMotionEvent)
	if first.X != 399 || first.XRel != 400 || last.X != 999 || last.XRel != 600 {
		t.Errorf("the moves are %+v and %+v", first, last)
	}
}

func TestTheRightAltIsAltUnlessItTypesASymbol(t *testing.T) {
	for typed, want := range map[string]input.Mods{"f": input.Alt, "[": 0} {
		var q queue
		q.add(&sdl.KeyboardEvent{Type: sdl.KEYDOWN, Keysym: sdl.Keysym{Sym: sdl.K_f, Mod: sdl.KMOD_RALT}})
		text := new(sdl.TextInputEvent)
		copy(text.Text[:], typed)
		q.add(text)
		if s := q.next().(*stroke); s.mods() != want || s.text != typed || q.next() != nil {
			t.Errorf("typing %s gives %+v", typed, s)
		}
	}
}
