package workbench

import (
	"strings"
	"testing"

	"github.com/scorp/scorp/app/internal/input"
	"github.com/scorp/scorp/app/internal/tool"
	"github.com/scorp/scorp/internal/display/picking"
	"github.com/scorp/scorp/scene"
)

func describeMode(m mode) string {
	switch m := m.(type) {
	case modelling:
		return "modelling"
	case *playing:
		return "playing"
	case *usingTool:
		return "tool"
	case *flying:
		return "flying over " + describeMode(m.mode)
	}
	return "unknown"
}

func TestModeTransitions(t *testing.T) {
	// A tool takes the keys that type, so these are others.
	const keys = "[keys.all]\nf6 = 'tape_measure'\nf7 = 'fly'\nf8 = 'play_mode'\nf10 = 'new_scene'"
	for _, c := range []struct{ name, keys, mode, table, hint string }{
		{name: "at first", mode: "modelling", table: "model", hint: "Drag: orbit"},
		{name: "flying", keys: "f7", mode: "flying over modelling", table: "fly", hint: "W A S D: fly"},
		{name: "Esc ends a flight", keys: "f7 escape", mode: "modelling", table: "model"},
		{name: "playing", keys: "f8", mode: "playing", table: "play", hint: "Space: pause"},
		{name: "Esc ends play", keys: "f8 escape", mode: "modelling", table: "model"},
		{name: "its own key ends play", keys: "f8 f8", mode: "modelling", table: "model"},
		{name: "a flight passes over play", keys: "f8 f7", mode: "flying over playing", table: "fly"},
		{name: "and ends in it", keys: "f8 f7 escape", mode: "playing", table: "play"},
		{name: "play ends beneath a flight", keys: "f8 f7 f8", mode: "flying over modelling", table: "fly"},
		{name: "play ends a flight", keys: "f7 f8", mode: "playing", table: "play"},
		{name: "a new scene ends play", keys: "f8 f10", mode: "modelling", table: "model"},
		{name: "a tool", keys: "f6", mode: "tool", table: "model", hint: "Click: a point, a face or a hole"},
		{name: "Esc drops a tool", keys: "f6 escape", mode: "modelling", table: "model"},
		{name: "undo drops a tool", keys: "f6 ctrl+z", mode: "modelling", table: "model"},
		{name: "a tool ends play", keys: "f8 f6", mode: "tool", table: "model"},
		{name: "a tool ends a flight", keys: "f7 f6", mode: "tool", table: "model"},
		{name: "a flight drops a tool", keys: "f6 f7", mode: "flying over modelling", table: "fly"},
		{name: "a tool holds other keys back", keys: "f6 f8", mode: "tool", table: "model"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newBench(t, keys)
			b.press(c.keys)
			if got := describeMode(b.Modes.current); got != c.mode || b.Modes.KeyTable() != c.table {
				t.Errorf("the mode is %s, with the keys of %s", got, b.Modes.KeyTable())
			}
			if hint := b.Modes.Hint(); !strings.Contains(hint, c.hint) {
				t.Errorf("the hint is %q", hint)
			}
			inFlight := c.table == "fly"
			if b.screen.grabbed != inFlight || b.Input.Captured() != inFlight { // the tape leaves the panels in reach
				t.Errorf("the pointer is grabbed: %v, and captured: %v", b.screen.grabbed, b.Input.Captured())
			}
			if b.Done || b.stderr.Len() > 0 {
				t.Errorf("it quits: %v, and says %q", b.Done, &b.stderr)
			}
		})
	}
}

func TestExactlyOneToolIsActive(t *testing.T) {
	b := newBench(t, "")
	useTool := b.Builtin("use_tool")
	for _, chosen := range useTool.MenuVariants() {
		b.Commands.Choose(useTool, chosen)
		for _, name := range useTool.MenuVariants() {
			if useTool.Checked(name) != (name == chosen) {
				t.Errorf("with %s chosen, %s is checked: %v", chosen, name, useTool.Checked(name))
			}
		}
	}
}

func TestSnapTargetsToggleOneAtATime(t *testing.T) {
	b := newBench(t, "")
	snapTo := b.Builtin("snap_to")
	for _, c := range []struct {
		target string
		want   tool.Snapping
	}{
		{"grid", tool.Snapping{Features: picking.Vertex | picking.Midpoint, Landmarks: true}},
		{"vertex", tool.Snapping{Features: picking.Midpoint, Landmarks: true}},
		{"edge", tool.Snapping{Features: picking.Midpoint | picking.Edge, Landmarks: true}},
		{"face", tool.Snapping{Features: picking.Midpoint | picking.Edge | picking.Surface, Landmarks: true}},
		{"centre", tool.Snapping{Features: picking.Midpoint | picking.Edge | picking.Surface}},
	} {
		before := snapTo.Checked(c.target)
		b.Commands.Choose(snapTo, c.target)
		if b.Tools.Snap != c.want || snapTo.Checked(c.target) == before {
			t.Errorf("after %s, snapping is %+v", c.target, b.Tools.Snap)
		}
	}
}

func TestTheHintFollowsThePointerAndTheTool(t *testing.T) {
	b := newBench(t, "")
	b.pointAt(cubeTop)
	const withSelect = "Click: select cube1\tCtrl+drag: push or pull\tDrag: orbit\tRight click: menu"
	if got := b.Modes.Hint(); got != withSelect {
		t.Errorf("got %q", got)
	}
	b.Tools.Active = PushPullTool
	if got := b.Modes.Hint(); got != "Click: select cube1\tDrag: push or pull\tRight click: menu" {
		t.Errorf("with push/pull, got %q", got)
	}
}

func TestPlayLeavesTheSessionAlone(t *testing.T) {
	for _, c := range []struct {
		name, key string
		step      int
		fell      bool
	}{
		{name: "left", key: "escape", step: 2},
		{name: "kept", key: "enter", step: 3, fell: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newBench(t, "")
			b.enter("select('cube1'); move((0, 5, 0))")
			b.press("shift+p" + strings.Repeat(" .", 10))
			heightOf := func(s *scene.Scene) float64 { return s.World(s.Handles()[0]).Col(3)[1] }
			start := heightOf(b.Scene())
			if heightOf(b.View.Scene()) >= start {
				t.Fatal("the cube on show does not fall")
			}
			b.press(c.key)
			b.expect(c.step, 1, 1)
			if fell := heightOf(b.Scene()) < start; fell != c.fell || b.View.Scene() != b.Scene() {
				t.Errorf("the session's cube fell: %v", fell)
			}
		})
	}
}

func TestEscTakesOneThingAtATime(t *testing.T) {
	b := newBench(t, "keys.model.j = 'add_cube(); [0 for a in range(1 << 40) for b in []]'")
	b.Guides = true
	b.strike("j")
	b.Input.Button(input.Middle, true, 1)

	b.strike("escape")
	if b.Input.Captured() || b.Runner.Busy() == nil {
		t.Fatal("the first Esc must abandon the press, and no more")
	}
	b.strike("escape")
	b.expect(0, 1, 1)
	if alerts, _ := b.Alerts(); b.Runner.Busy() != nil || len(alerts) != 1 {
		t.Fatal("the second must cancel the command, and say so")
	}
	b.strike("escape")
	if alerts, _ := b.Alerts(); len(alerts) != 0 || b.Done {
		t.Fatal("the third must dismiss that, and no more")
	}
	b.strike("escape")
	if !b.Done {
		t.Error("the fourth must quit")
	}
}
