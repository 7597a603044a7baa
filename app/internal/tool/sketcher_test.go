package tool

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/command"
)

var (
	circleOp = declare[struct {
		Centre vec     `arg:"required" from:"click" help:"its centre"`
		Radius float64 `from:"click" help:"its radius"`
		Normal *vec    `unit:"direction" from:"plane" help:"the way that it faces"`
	}]("circle", 0)
	polygonOp = declare[struct {
		Points []vec `arg:"required" from:"click" help:"its corners"`
		Normal *vec  `unit:"direction" from:"plane" help:"the way that it faces"`
	}]("polygon", 0)
	knifeOp = declare[struct {
		Points    []vec `arg:"required" from:"click" help:"the path"`
		Direction *vec  `unit:"direction" from:"sight" help:"the way of the blade"`
	}]("knife", 0)
	sweepOp = declare[struct {
		Path []vec `arg:"required" from:"click" means:"path" help:"the path"`
	}]("sweep", 0)
)

func sketching(e *Env, c *command.Command) *Driver {
	d := Drive(NewSketcher(e, c), c, c.Defaults())
	d.Follow(e)
	return d
}

func measuring(e *Env) *Driver {
	return Drive(&Tape{Kept: new(Dimensions), Env: func() *Env { return e }}, nil, nil)
}

func TestWhatClicksGive(t *testing.T) {
	type step struct {
		keys string // typed before the click
		x, y float64
	}
	up := vec{0, 1, 0}
	for _, c := range []struct {
		name  string
		op    *command.Command
		view  func() *Env
		snap  Snapping
		steps []step // the last of which ends it
		want  []any
	}{
		{
			name: "a circle on the floor", op: circleOp, view: topView,
			steps: []step{{x: -2, y: 2}, {x: -1.7, y: 2.4}},
			want:  []any{vec{-2, 0, -2}, 0.5, up},
		},
		{
			name: "a circle keeps to the plane of its face", op: circleOp, view: frontView,
			steps: []step{{x: 0, y: 0}, {x: -2, y: 0}},
			want:  []any{vec{0, 0, 0.5}, 2.0, vec{0, 0, 1}},
		},
		{
			name: "a circle in an empty front view", op: circleOp, view: frontView,
			steps: []step{{x: -3, y: 2}, {x: -2, y: 2}},
			want:  []any{vec{-3, 2, 0}, 1.0, vec{0, 0, 1}},
		},
		{
			name: "a typed radius", op: circleOp, view: topView,
			steps: []step{{x: -2, y: 2}, {keys: "2cm", x: -1, y: 2}},
			want:  []any{vec{-2, 0, -2}, 20.0},
		},
		{
			name: "on the grid", op: circleOp, view: topView, snap: Snapping{On: true, Grid: true},
			steps: []step{{x: -2.03, y: 2.04}, {x: -1.02, y: 1.97}},
			want:  []any{vec{-2, 0, -2}, 1.0},
		},
		{
			name: "a double click ends a list", op: polygonOp, view: topView,
			steps: []step{{x: -2, y: 2}, {x: -1, y: 2}, {x: -1, y: 3}, {x: -1, y: 3}},
			want:  []any{[]vec{{-2, 0, -2}, {-1, 0, -2}, {-1, 0, -3}}, up},
		},
		{
			name: "a click near the first point closes it", op: polygonOp, view: topView,
			steps: []step{{x: -2, y: 2}, {x: -1, y: 2}, {x: -1, y: 3}, {x: -1.95, y: 2}},
			want:  []any{[]vec{{-2, 0, -2}, {-1, 0, -2}, {-1, 0, -3}, {-2, 0, -2}}},
		},
		{
			name: "backspace takes a point back", op: polygonOp, view: topView,
			steps: []step{{x: -2, y: 2}, {x: -4, y: 4}, {keys: "\b", x: -1, y: 2}, {x: -1, y: 2}},
			want:  []any{[]vec{{-2, 0, -2}, {-1, 0, -2}}},
		},
		{
			name: "a knife follows the surface", op: knifeOp, view: topView,
			steps: []step{{x: 0.1, y: 0.2}, {x: 3.2, y: 0.1}, {x: 3.2, y: 0.1}},
			want:  []any{[]vec{{0.1, 0.5, -0.2}, {3.2, 1.5, -0.1}}, vec{0, -1, 0}},
		},
		{
			name: "a sweep leads on from the selection", op: sweepOp, view: frontView,
			steps: []step{{x: -1, y: 3}, {x: -1, y: 3}},
			want:  []any{[]vec{{0, 0.5, 0}, {-1, 3, 0}}},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := c.view()
			e.Snap = c.snap
			s := sketching(e, c.op)
			for i, step := range c.steps {
				typeKeys(s, step.keys)
				if done := click(e, s, pixel(step.x, step.y)); done != (i == len(c.steps)-1) {
					t.Fatalf("after click %d, done is %v", i+1, done)
				}
			}
			checkArgs(t, s.Result(), c.want...)
		})
	}
}

func TestAListIsPreviewedUpToThePointerUntilEnter(t *testing.T) {
	e := topView()
	s := sketching(e, polygonOp)
	click(e, s, pixel(-2, 2))
	if s.Result().Command != nil {
		t.Error("one point is enough")
	}
	click(e, s, pixel(-1, 2))
	hover(e, s, pixel(-1, 3))
	preview := s.Result()
	s.Send(e, interact.Event{Kind: interact.Enter})
	final := s.Result()

	checkArgs(t, preview, []vec{{-2, 0, -2}, {-1, 0, -2}, {-1, 0, -3}})
	checkArgs(t, final, []vec{{-2, 0, -2}, {-1, 0, -2}})
	if !preview.Unfinished || final.Unfinished {
		t.Errorf("unfinished is %v before Enter, and %v after", preview.Unfinished, final.Unfinished)
	}
}

func TestTheTape(t *testing.T) {
	for _, c := range []struct {
		name   string
		clicks []mgl64.Vec2
		want   string
	}{
		{name: "one end", clicks: []mgl64.Vec2{pixel(-2, 2)}},
		{"on the floor's grid", []mgl64.Vec2{pixel(-4.02, 2), pixel(-1, -2.03)}, "measured 5 (x 3, y 0, z 4)"},
		{"a third click starts again", []mgl64.Vec2{pixel(-2, 2), pixel(-1, 2), pixel(-1, 3)},
			"measured 1 (x 1, y 0, z 0)"},
	} {
		e := topView()
		tape := measuring(e)
		for _, at := range c.clicks {
			if click(e, tape, at) {
				t.Errorf("%s: it has put itself away", c.name)
			}
		}
		if got := strings.Join(tape.Reports, ""); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestClicksSnapToCorners(t *testing.T) {
	e := obliqueView()
	corners := []vec{{0.5, 0.5, -0.5}, {2.5, 1.5, 0.5}}
	tape := measuring(e)
	knife := sketching(e, knifeOp)
	for _, corner := range corners {
		click(e, tape, near(e, corner))
		click(e, knife, near(e, corner))
	}
	checkArgs(t, knife.Result(), corners)
	const want = "measured 2.44949 (x 2, y 1, z 1)"
	if got := strings.Join(tape.Reports, ""); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheBoxGivesItsRectangleInTheWorld(t *testing.T) {
	op := declare[struct {
		Eye, Corner, Across, Down    vec     `help:"where it is"`
		Parallel, Through, BackFaces bool    `help:"how it is seen"`
		Mode, Clip                   string  `help:"how it selects"`
		Seconds                      float64 `help:"when"`
		Section                      []vec   `help:"what is cut away"`
	}]("box", 0)
	e := frontView()
	e.Style.XRay = true
	box := &Box{Command: op, Mode: "add"}
	if box.Press(e, false) {
		t.Error("it is done before the button has gone down")
	}
	hover(e, box, pixel(-1, 2))
	box.Press(e, true)
	hover(e, box, pixel(3, 2))
	if box.Result().Command != nil {
		t.Error("a rectangle of no height selects")
	}
	hover(e, box, pixel(3, -1))
	if !box.Press(e, false) {
		t.Error("letting go does not end it")
	}
	eye := vec{0, 0, e.Camera.Distance}
	checkArgs(t, box.Result(), eye, vec{-1, 2, 0}, vec{4, 0, 0}, vec{0, -3, 0}, true, true, false, "add")
}
