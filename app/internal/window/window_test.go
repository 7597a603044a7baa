package window

import (
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/internal/display/view"
)

func TestKeyNames(t *testing.T) {
	for _, c := range []struct {
		name string
		key  sdl.Keysym
		want string
	}{
		{"a letter", sdl.Keysym{Scancode: sdl.SCANCODE_Q, Sym: 'q'}, "q"},
		{"a Latin letter goes by its print", sdl.Keysym{Scancode: sdl.SCANCODE_Q, Sym: 'a'}, "a"},
		{"a Cyrillic letter goes by its place", sdl.Keysym{Scancode: sdl.SCANCODE_Q, Sym: 'й'}, "q"},
		{"a French digit goes by its place", sdl.Keysym{Scancode: sdl.SCANCODE_2, Sym: 'é'}, "2"},
		{"zero ends the row", sdl.Keysym{Scancode: sdl.SCANCODE_0, Sym: '0'}, "0"},
		{"a function key", sdl.Keysym{Sym: sdl.K_F12}, "f12"},
		{"a further function key", sdl.Keysym{Sym: sdl.K_F24}, "f24"},
		{"the keypad", sdl.Keysym{Sym: sdl.K_KP_9}, "keypad_9"},
		{"the keypad's Enter", sdl.Keysym{Sym: sdl.K_KP_ENTER}, "enter"},
		{"a modifier has none", sdl.Keysym{Scancode: sdl.SCANCODE_LSHIFT, Sym: sdl.K_LSHIFT}, ""},
	} {
		if got := keyName(c.key, true); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestModifiersOfEitherHandCountAndLocksDoNot(t *testing.T) {
	var s stroke
	s.Keysym.Mod = sdl.KMOD_RCTRL | sdl.KMOD_LSHIFT | sdl.KMOD_CAPS | sdl.KMOD_NUM
	if got := s.mods(); got != input.Ctrl|input.Shift {
		t.Errorf("got %v", got)
	}
}

func TestTheMeterLeavesOutIdleTime(t *testing.T) {
	const took = 40 * time.Millisecond
	stats := view.Stats{Waited: 30 * time.Millisecond, GPU: 25 * time.Millisecond, Triangles: 12, Draws: 3}
	for _, c := range []struct {
		name string
		gap  time.Duration
		rate string
	}{
		{"back to back", 0, "25.0"},
		{"a short gap counts", 10 * time.Millisecond, "20.0"},
		{"a long one does not", time.Minute, "25.0"},
	} {
		var m meter
		var got string
		began := time.Unix(1000, 0)
		for range 12 {
			got = m.add(began, took, stats)
			began = began.Add(took + c.gap)
		}
		if want := c.rate + " frames a second\nCPU 10.0 ms\nGPU 25.0 ms\n12 triangles\n3 draws"; got != want {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}
