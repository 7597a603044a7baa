package tool

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/picking"
)

var (
	moveOp = declare[struct {
		By vec `arg:"required" unit:"length" help:"an offset"`
	}]("move", command.Faces)
	pushOp = declare[struct {
		Distance  float64 `unit:"length" help:"how far"`
		Direction *vec    `unit:"direction" help:"which way"`
	}]("push", command.Faces)
	turnOp = declare[struct {
		Angle float64 `unit:"angle" help:"how far"`
		Axis  vec     `default:"(0,1,0)" unit:"direction" help:"about what"`
	}]("turn", command.Faces)
	scaleOp = declare[struct {
		By vec `arg:"required" unit:"factor" help:"a factor for each axis"`
	}]("scale", command.Faces)
	widthOp = declare[struct {
		Width float64 `default:"0.5" arg:"positive" unit:"length" help:"how wide"`
	}]("widen", command.Faces)
	countOp = declare[struct {
		Count int `default:"2" min:"1" max:"6" help:"how many"`
	}]("count", command.Faces)
)

func TestWhatADragGives(t *testing.T) {
	grid := Snapping{On: true, Grid: true}
	vertices := Snapping{On: true, Features: picking.Vertex}
	// The anchor is the middle of the selected face, (0, 0.5, 0). Each drag starts one unit to the right of it.
	start := pixel(1, 0.5)
	by := func(right, down float64) []mgl64.Vec2 { return []mgl64.Vec2{start.Add(mgl64.Vec2{right, down})} }
	through := func(pixels ...mgl64.Vec2) []mgl64.Vec2 { return pixels }

	for _, c := range []struct {
		name string
		op   *command.Command
		keys string
		snap Snapping
		path []mgl64.Vec2
		want []any
	}{
		{name: "free move", op: moveOp, path: by(80, -40), want: []any{vec{1, 0.5, 0}}},
		{name: "move rounds to the pixel", op: moveOp, path: by(3, 0), want: []any{vec{0.04, 0, 0}}},
		{name: "move along x", op: moveOp, keys: "x", path: by(80, -40), want: []any{vec{1, 0, 0}}},
		{name: "another axis wins", op: moveOp, keys: "xy", path: by(80, -40), want: []any{vec{0, 0.5, 0}}},
		{name: "the same axis frees it", op: moveOp, keys: "xx", path: by(80, -40), want: []any{vec{1, 0.5, 0}}},
		{name: "move across z", op: moveOp, keys: "Z", path: by(80, -40), want: []any{vec{1, 0.5, 0}}},
		{name: "up is nearer", op: moveOp, keys: "z", path: by(80, -40), want: []any{vec{0, 0, 0.5}}},
		{name: "typed move", op: moveOp, keys: "y-2cm", path: by(80, 0), want: []any{vec{0, -20, 0}}},
		{name: "typed across x", op: moveOp, keys: "X3", path: by(80, 0), want: []any{vec{0, 3, 0}}},
		{name: "backspace", op: moveOp, keys: "25\b", path: by(0, 0), want: []any{vec{2, 0, 0}}},
		{name: "all rubbed out", op: moveOp, keys: "2\b\b", path: by(80, 0), want: []any{vec{1, 0, 0}}},
		{name: "a stray letter", op: moveOp, keys: "q2", path: by(0, 0), want: []any{vec{2, 0, 0}}},
		{name: "move on the grid", op: moveOp, snap: grid, path: by(83, -45), want: []any{vec{1, 0.6, 0}}},
		{
			name: "the nearest corner goes to a vertex", op: moveOp, snap: vertices, keys: "Z",
			path: through(pixel(2.55, 1.45)), want: []any{vec{2, 1, 0}},
		},
		{
			name: "what moves is not snapped to", op: moveOp, snap: vertices,
			path: through(pixel(0.55, 0.5)), want: []any{vec{-0.45, 0, 0}},
		},

		{name: "push along the normal", op: pushOp, path: by(50, -120), want: []any{1.5, (*vec)(nil)}},
		{name: "push along x", op: pushOp, keys: "x", path: by(40, -120), want: []any{0.5, vec{1, 0, 0}}},
		{name: "push has no plane", op: pushOp, keys: "X", path: by(40, -120), want: []any{0.5, vec{1, 0, 0}}},
		{name: "typed push", op: pushOp, keys: "1/4in", snap: grid, path: by(0, -9), want: []any{6.35}},
		{name: "push on the grid", op: pushOp, snap: grid, path: by(0, -27), want: []any{0.3}},
		{name: "push to a vertex", op: pushOp, snap: vertices, path: through(pixel(2.5, 1.45)), want: []any{1.0}},
		{name: "its own level", op: pushOp, snap: vertices, path: through(pixel(0.5, 0.55)), want: []any{0.05}},

		{name: "a quarter turn", op: turnOp, path: through(pixel(0, 1.5)), want: []any{90.0, vec{0, 0, 1}}},
		{name: "clockwise", op: turnOp, path: through(pixel(1, -0.5)), want: []any{-45.0}},
		{name: "turn in steps", op: turnOp, snap: grid, path: through(pixel(2, 1.5)), want: []any{30.0}},
		{name: "typed turn", op: turnOp, keys: "xpi/2rad", path: by(0, 0), want: []any{90.0, vec{1, 0, 0}}},
		{
			name: "whole turns count", op: turnOp, want: []any{450.0},
			path: through(pixel(0, 1.5), pixel(-1, 0.5), pixel(0, -0.5), start, pixel(0, 1.5)),
		},

		{name: "twice as far out", op: scaleOp, path: by(80, 0), want: []any{vec{2, 2, 2}}},
		{name: "scale along y", op: scaleOp, keys: "y", path: by(-40, 0), want: []any{vec{1, 0.5, 1}}},
		{name: "scale across y", op: scaleOp, keys: "Y150%", path: by(0, 0), want: []any{vec{1.5, 1, 1.5}}},
		{name: "scale stops short of 0", op: scaleOp, keys: "x", path: by(-80, 0), want: []any{vec{0.001, 1, 1}}},

		{name: "a length slides", op: widthOp, path: by(40, 99), want: []any{1.0}},
		{name: "and stays positive", op: widthOp, path: by(-200, 0), want: []any{0.01}},
		{name: "30 points to a count", op: countOp, path: by(65, 0), want: []any{4}},
		{name: "up to its limit", op: countOp, path: by(300, 0), want: []any{6}},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := frontView()
			e.Snap = c.snap
			d := NewDrag(e, c.op, c.op.Defaults(), start)
			typeKeys(d, c.keys)
			for _, at := range c.path {
				hover(e, d, at)
			}
			checkArgs(t, d.Result(), c.want...)
		})
	}
}

func TestADragInPerspectiveKeepsTheAnchorUnderThePointer(t *testing.T) {
	e := obliqueView()
	d := NewDrag(e, moveOp, moveOp.Defaults(), e.project(vec{0, 0.5, 0}))
	d.Type("Y")
	hover(e, d, e.project(vec{2, 0.5, -1}))
	checkArgs(t, d.Result(), vec{2, 0, -1})
}

func TestAScaleFromTheAnchorGoesByTravelToTheRight(t *testing.T) {
	e := frontView()
	d := NewDrag(e, scaleOp, scaleOp.Defaults(), pixel(0, 0.5))
	hover(e, d, pixel(0, 0.5).Add(mgl64.Vec2{150 * math.Ln2, 0}))
	checkArgs(t, d.Result(), vec{2, 2, 2})
}

func TestTypedValuesThatAreRefused(t *testing.T) {
	for keys, want := range map[string]string{
		"1/":  `"1/" is unfinished`,
		"1kg": `"kg" is not understood in "1kg"`,
		"7":   "count must be at most 6, not 7",
	} {
		e := frontView()
		d := NewDrag(e, countOp, countOp.Defaults(), e.At)
		typeKeys(d, keys)
		d.Follow(e)
		if result := d.Result(); result.Command != nil || result.Err == nil || result.Err.Error() != want {
			t.Errorf("%s gives %v, want %s", keys, result, want)
		}
	}
}

func TestWhatEndsADrag(t *testing.T) {
	for _, c := range []struct {
		name       string
		held       bool
		keys       string
		down, done bool
	}{
		{name: "letting go of a held one", held: true, done: true},
		{name: "not while typing", held: true, keys: "1"},
		{name: "a click", down: true, done: true},
		{name: "not a release"},
	} {
		e := frontView()
		d := NewDrag(e, moveOp, moveOp.Defaults(), e.At)
		d.Held = c.held
		typeKeys(d, c.keys)
		if done := d.Press(e, c.down); done != c.done {
			t.Errorf("%s: done is %v", c.name, done)
		}
	}
}

func TestADragsLabels(t *testing.T) {
	for keys, want := range map[string][]string{
		"":     {"grid", "Move: 1  0  0"},
		"x":    {"grid", "Move along X: 1"},
		"Z1/2": {"Move across Z: 1/2| = 0.5"},
	} {
		e := frontView()
		e.Snap = Snapping{On: true, Grid: true}
		d := NewDrag(e, moveOp, moveOp.Defaults(), pixel(0, 0))
		typeKeys(d, keys)
		hover(e, d, pixel(1, 0))
		if got := labelsOf(e, d); !slices.Equal(got, want) {
			t.Errorf("after %q they are %q, want %q", keys, got, want)
		}
	}
}

func TestWhatCannotBeDragged(t *testing.T) {
	for name, c := range map[string]*command.Command{
		"no parameters":        declare[struct{}]("plain", 0),
		"a query":              {Kind: command.Query, Params: countOp.Params},
		"an offset of nothing": {Params: moveOp.Params},
		"a sketched one":       circleOp,
	} {
		if Draggable(c) {
			t.Errorf("%s is draggable", name)
		}
	}
}

func TestTheGizmosHandles(t *testing.T) {
	for _, c := range []struct {
		name   string
		gizmo  Gizmo
		offset mgl64.Vec2 // in pixels from its middle
		want   Constraint
		misses bool
	}{
		{name: "the middle", gizmo: MoveGizmo},
		{name: "the x arm", gizmo: MoveGizmo, offset: mgl64.Vec2{60, 3}, want: Constraint{Axis: 1}},
		{name: "the y knob", gizmo: ScaleGizmo, offset: mgl64.Vec2{0, -84}, want: Constraint{Axis: 2}},
		{name: "the square", gizmo: MoveGizmo, offset: mgl64.Vec2{38, -38}, want: Constraint{Axis: 3, Plane: true}},
		{name: "the z ring", gizmo: RotateGizmo, offset: mgl64.Vec2{-59, 59}, want: Constraint{Axis: 3}},
		{name: "the outer ring", gizmo: RotateGizmo, offset: mgl64.Vec2{-69, 69}},
		{name: "no arm to the left", gizmo: MoveGizmo, offset: mgl64.Vec2{-60, 0}, misses: true},
		{name: "no gizmo", gizmo: NoGizmo, misses: true},
	} {
		got, ok := c.gizmo.Grip(frontView(), pixel(0, 0.5).Add(c.offset))
		if got != c.want || ok == c.misses {
			t.Errorf("%s: got %#v, %v", c.name, got, ok)
		}
	}
}

func TestADragNotesWhatItSnappedTo(t *testing.T) {
	op := declare[struct {
		By   vec   `arg:"required" unit:"length" help:"an offset"`
		Snap []vec `arg:"pointed" means:"snap" help:"what it came from"`
	}]("move", command.Faces)
	e := obliqueView()
	e.Snap = Snapping{On: true, Features: picking.Vertex}
	drag := NewDrag(e, op, op.Defaults(), e.project(vec{0, 0.5, 0}))
	typeKeys(drag, "x")
	hover(e, drag, near(e, vec{2.5, 1.5, 0.5}))
	checkArgs(t, drag.Result(), vec{2, 0, 0}, []vec{{0.5, 0.5, 0.5}, {2.5, 1.5, 0.5}, {1, 0, 0}})
	typeKeys(drag, "3")
	drag.Follow(e)
	checkArgs(t, drag.Result(), vec{3, 0, 0}, []vec{})
}
