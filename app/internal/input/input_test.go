package input

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
)

// rig is a dispatcher whose commands add up what they are given.
type rig struct {
	Dispatcher
	total map[string]float64
	ran   []string
}

func newRig(t *testing.T) *rig {
	type amounts struct {
		A float64 `help:"first"`
		B float64 `help:"second"`
	}
	var registry command.Registry
	for _, c := range []command.Command{
		{Name: "left", Held: true, Opposite: "right"}, {Name: "right", Held: true, Opposite: "left"},
		{Name: "orbit", Dragged: true}, {Name: "once"}, {Name: "often", Repeats: true},
	} {
		c.Doc = "A test."
		c.Params = command.ParamsOf[amounts]()
		c.Run = func(*command.Call) (starlark.Value, error) { return nil, nil }
		registry.MustAdd(&c)
	}
	var table Table
	for key, text := range map[string]string{"j": "+left", "a": "+left", "l": "+right", "ctrl+e": "once", "e": "often", "left_click": "once(1)", "left_drag": "orbit"} {
		chord, _ := ParseChord(key)
		b, err := Bind(&registry, chord, script.Source{Text: text})
		if err != nil {
			t.Fatal(err)
		}
		table = table.With(chord, b)
	}
	r := &rig{total: map[string]float64{}}
	r.Table = func() Table { return table }
	r.Run = func(b *Binding) { r.ran = append(r.ran, b.Text) }
	r.Step = func(c *command.Command, args command.Args) { r.total[c.Name] += float64(args[0].(starlark.Float)) }
	return r
}

func TestHeldCommandsRunByTheClockWhateverTheFrameRate(t *testing.T) {
	const ms = time.Millisecond
	for _, frame := range []time.Duration{ms, 17 * ms, 450 * ms, time.Hour} {
		r := newRig(t)
		events := map[time.Duration]func(time.Duration){
			100 * ms:  func(now time.Duration) { r.KeyDown(Chord{Key: "j"}, false, now) },
			200 * ms:  func(now time.Duration) { r.KeyDown(Chord{Key: "a"}, false, now) }, // does not double it
			250 * ms:  func(now time.Duration) { r.KeyDown(Chord{Key: "a"}, true, now) },
			300 * ms:  func(now time.Duration) { r.KeyUp("j", now) },                      // the other key still holds it
			500 * ms:  func(now time.Duration) { r.KeyDown(Chord{Key: "l"}, false, now) }, // cancels it
			800 * ms:  func(now time.Duration) { r.KeyUp("a", now) },
			1000 * ms: r.ReleaseAll,
		}
		for now := ms; now < 2000*ms; now += ms {
			if event := events[now]; event != nil {
				event(now)
			}
			if now%frame == 0 {
				r.Advance(now)
			}
		}
		if math.Abs(r.total["left"]-0.4) > 1e-9 || math.Abs(r.total["right"]-0.2) > 1e-9 || r.Holding() {
			t.Errorf("with frames of %v they ran for %v", frame, r.total)
		}
	}
}

func TestChordsAndRepeats(t *testing.T) {
	r := newRig(t)
	for _, repeat := range []bool{false, true} {
		r.KeyDown(Chord{Ctrl, "e"}, repeat, 0)
		r.KeyDown(Chord{0, "e"}, repeat, 0)
		r.KeyDown(Chord{Ctrl | Shift, "e"}, repeat, 0)
	}
	if want := []string{"once", "often", "often"}; !slices.Equal(r.ran, want) {
		t.Errorf("ran %q, want %q", r.ran, want)
	}
}

func TestAPressBecomesADragAtFourPixels(t *testing.T) {
	for travel, want := range map[float64]struct {
		clicks int
		drag   float64
	}{3: {1, 0}, 4: {0, 4}} {
		r := newRig(t)
		r.Press(Left, 0, mgl64.Vec2{10, 10})
		r.Move(mgl64.Vec2{12, 10}, mgl64.Vec2{})
		r.Release(Left, mgl64.Vec2{10 + travel, 10}, 2)
		if len(r.ran) != want.clicks || r.total["orbit"] != want.drag {
			t.Errorf("%g pixels give %q and %v", travel, r.ran, r.total)
		}
	}
}

func TestParseChord(t *testing.T) {
	for text, want := range map[string]string{
		"Shift+Ctrl+Z": "ctrl+shift+z", "ctrl-z": "ctrl+z", "ctrl++": "ctrl++", "-": "-", "ctrl+-": "ctrl+-", "Esc": "escape", "F12": "f12", "é": "é",
	} {
		if chord, err := ParseChord(text); err != nil || chord.String() != want {
			t.Errorf("%q reads as %q (%v), want %q", text, chord, err, want)
		}
	}
}
