package input

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/command/script"
)

// fixture is a dispatcher whose commands add up what they are given.
type fixture struct {
	Dispatcher
	total map[string]float64
	ran   []string
}

func newRegistry() *command.Registry {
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
	return &registry
}

func newFixture(t *testing.T) *fixture {
	registry := newRegistry()
	var table Table
	for key, text := range map[string]string{
		"j": "+left", "a": "+left", "l": "+right", "ctrl+e": "once", "e": "often",
		"left_click": "once(1)", "left_drag": "orbit", "right_click": "once(2)", "right_double_click": "once(3)",
		"wheel_up": "once(4)", "wheel_down": "once(5)",
	} {
		chord, _ := ParseChord(key)
		b, err := Bind(registry, chord, script.Source{Text: text})
		if err != nil {
			t.Fatal(err)
		}
		table = table.With(chord, b)
	}
	r := &fixture{total: map[string]float64{}}
	r.Table = func() Table { return table }
	r.Run = func(b *Binding) { r.ran = append(r.ran, b.Text) }
	r.Step = func(c *command.Command, args command.Args) { r.total[c.Name] += float64(args[0].(starlark.Float)) }
	return r
}

func TestHeldCommandsRunByTheClockWhateverTheFrameRate(t *testing.T) {
	const ms = time.Millisecond
	for _, frame := range []time.Duration{ms, 17 * ms, 450 * ms, time.Hour} {
		r := newFixture(t)
		events := map[time.Duration]func(time.Duration){
			100 * ms:  func(now time.Duration) { r.KeyDown(Chord{Key: "j"}, false, now) },
			200 * ms:  func(now time.Duration) { r.KeyDown(Chord{Key: "a"}, false, now) }, // does not double it
			250 * ms:  func(now time.Duration) { r.KeyDown(Chord{Key: "a"}, true, now) },
			300 * ms:  func(now time.Duration) { r.KeyUp("j", now) },                      // a still holds it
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
	r := newFixture(t)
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
		r := newFixture(t)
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
		"Shift+Ctrl+Z": "ctrl+shift+z", "ctrl-z": "ctrl+z", "ctrl++": "ctrl++", "-": "-", "ctrl+-": "ctrl+-",
		"Esc": "escape", "F12": "f12", "é": "é",
	} {
		if chord, err := ParseChord(text); err != nil || chord.String() != want {
			t.Errorf("%q reads as %q (%v), want %q", text, chord, err, want)
		}
	}
}

func TestChordsThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"crtl+z":  `"crtl" in "crtl+z" is not ctrl, alt, shift or super`,
		"ctrl+":   `there is no key called ""`,
		"f25":     `there is no key called "f25"`,
		"page-up": `there is no key called "page-up"; did you mean "page_up"?`,
	} {
		if _, err := ParseChord(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestLabels(t *testing.T) {
	for chord, want := range map[Chord]string{
		{Ctrl | Shift, "z"}: "Ctrl+Shift+Z",
		{0, "escape"}:       "Esc",
		{Alt, "left_drag"}:  "Alt+Left drag",
	} {
		if got := chord.Label(); got != want {
			t.Errorf("%v is shown as %q, want %q", chord, got, want)
		}
	}
}

func TestGestures(t *testing.T) {
	clicks := func(button Button, count int) func(*fixture) {
		return func(r *fixture) {
			r.Press(button, 0, mgl64.Vec2{})
			r.Release(button, mgl64.Vec2{}, count)
		}
	}
	for _, c := range []struct {
		name string
		do   func(*fixture)
		want []string
	}{
		{"a click", clicks(Right, 1), []string{"once(2)"}},
		{"a double click", clicks(Right, 2), []string{"once(3)"}},
		{"an unbound double click is a click", clicks(Left, 2), []string{"once(1)"}},
		{"an unbound button", clicks(Middle, 1), nil},
		{"two notches away", func(r *fixture) { r.Wheel(2, 0) }, []string{"once(4)", "once(4)"}},
		{"a notch back", func(r *fixture) { r.Wheel(-1, 0) }, []string{"once(5)"}},
	} {
		r := newFixture(t)
		c.do(r)
		if !slices.Equal(r.ran, c.want) {
			t.Errorf("%s runs %q, want %q", c.name, r.ran, c.want)
		}
	}
}

func TestBindingsThatAreRefused(t *testing.T) {
	registry := newRegistry()
	usersOwn := command.Declared("right", "config.toml:1")
	usersOwn.Run = func(*command.Call) (starlark.Value, error) { return nil, nil }
	registry.MustAdd(&usersOwn)
	for _, c := range []struct{ name, key, text, want string }{
		{"a drag of a plain command", "left_drag", "once", "a drag can only run orbit"},
		{"a drag of a script", "left_drag", "orbit(); orbit()", "a drag can only run orbit"},
		{"a held click", "left_click", "+left", "only a key can be held"},
		{"a held plain command", "a", "+once", "a leading + needs one of left, builtin.right"},
		{"a held name that the user has taken", "a", "+right", "a leading + needs one of left, builtin.right"},
	} {
		_, err := Bind(registry, Chord{Key: c.key}, script.Source{Text: c.text})
		if err == nil || !strings.HasSuffix(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %s", c.name, err, c.want)
		}
	}
}
