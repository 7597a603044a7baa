package sketching

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/sketch"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

// editor is the tool that draws a sketch. It first asks for a plane, unless it is opened on a step.
type editor struct {
	scene  *scene.Scene
	params sketchParams
	offset kit.Typed

	s       *sketch.Sketch // nil until there is a plane
	earlier []*sketch.Sketch
	frame   planar.Frame
	part    references

	mode   mode
	fields kit.Fields

	view    interact.View
	pointer sketch.Point
	reach   float64
	doomed  []curve.Segment // what a click would trim
}

// mode is what clicks and typed sizes now do.
type mode interface {
	name() string
	// sizes names those that can be typed.
	sizes(*editor) []string
	// handle takes the events that are not the editor's own. It reports whether Escape or Undo had anything to end.
	handle(*editor, interact.Event) (taken bool, err error)
	// show gives the sketch as it would be after a click.
	show(*editor) *sketch.Sketch
}

func newEditor(c *ops.QueryContext, p sketchParams) interact.Tool {
	return &editor{scene: c.Scene, params: p.onFaceIn(c.Scene)}
}

func (e *editor) Handle(v interact.View, event interact.Event) error {
	e.view = v
	if e.s == nil && len(e.params.Lines) == 0 {
		return e.choosePlane(event)
	}
	if e.s == nil {
		if err := e.reopen(); err != nil {
			v.Close()
			return err
		}
	}
	if at, meets := v.Ray().Meets(e.frame.Origin, e.frame.Normal); meets {
		e.pointer = e.frame.Flatten(at)
	}
	e.reach = v.Reach(e.frame.Lift(e.pointer))
	if event.Kind == interact.Move {
		_, err := e.mode.handle(e, event)
		e.draw()
		return err
	}
	return e.act(event)
}

func (e *editor) reopen() error {
	s, err := e.params.solved(func(formula string) (float64, error) {
		value, _, err := e.view.Length(formula)
		return value, err
	})
	if err == nil {
		e.start(s, newSelecting())
		e.includeAll()
	}
	return err
}

func (e *editor) start(s *sketch.Sketch, first mode) {
	e.s = s
	e.frame = e.params.frame()
	e.part = referencesOf(e.scene, e.frame, e.params.At != nil && e.params.Offset == 0)
	e.use(first)
	e.view.Look(e.frame.Origin, e.frame.Normal)
}

func (e *editor) use(m mode) {
	e.mode = m
	e.fields = kit.Fields{}
}

// choosePlane takes a face, or the principal plane that best faces the eye.
func (e *editor) choosePlane(event interact.Event) error {
	v := e.view
	first := slices.IndexFunc(shapes, func(s shape) bool { return s.key == event.Text && e.fields.IsEmpty() })
	if first < 0 {
		e.fields.Take(event, 1)
	}
	typed, err := e.fields.Read(v)
	p := e.params
	p.Offset = typed[0].Value
	sight := v.Ray().Direction
	for _, name := range []string{"top", "front", "right"} {
		if math.Abs(sight.Dot(planeNormals[name])) > math.Abs(sight.Dot(planeNormals[p.Plane])) {
			p.Plane = name
		}
		v.Button(name, "", "Sketch on that principal plane.", false)
	}
	where := "the " + p.Plane + " plane"
	face, isOnFace := v.Hover()
	if event.Kind == interact.Choose {
		p.Plane = event.Handle
	} else if isOnFace {
		p.At, p.Normal = e.onFace(face)
		where = "this face"
	}
	if event.Kind == interact.Press || event.Kind == interact.Choose || event.Kind == interact.Enter || first >= 0 {
		if err == nil {
			e.params, e.offset = p, typed[0]
			e.start(sketch.New(), &drawing{shape: &shapes[max(0, first)]})
		}
		return err
	}
	frame := p.frame()
	middle := frame.Flatten(face.Point)
	size := 8 * v.Reach(frame.Lift(middle))
	var corners []mgl64.Vec3
	for _, corner := range []sketch.Point{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}} {
		corners = append(corners, frame.Lift(middle.Add(corner.Mul(size))))
	}
	v.Line(interact.Accent, corners...)
	v.Caption("Sketch on " + where + "   " + e.fields.Caption([]string{"Offset"}, 0))
	v.Hint("Click: a face, or beside the part for a principal plane\tR, C, S: start with that shape\t" +
		"Type a length: offset")
	return nil
}

// onFace takes the plane of a whole surface, since a triangle of an import is only near that.
func (e *editor) onFace(face interact.Spot) (at, normal *mgl64.Vec3) {
	n := face.Normal
	for k, x := range n {
		if math.Abs(x) > 1-1e-10 {
			n = mgl64.Vec3{}
			n[k] = math.Copysign(1, x)
		}
	}
	return &face.Point, &n
}

func (e *editor) act(event interact.Event) error {
	v := e.view
	if event.Kind == interact.Text && e.isIdle() {
		if at := slices.IndexFunc(buttons, func(b button) bool { return b.key == event.Text }); at >= 0 {
			return buttons[at].press(e)
		}
	}
	if e.fields.Take(event, len(e.mode.sizes(e))) {
		return nil
	}
	switch event.Kind {
	case interact.Choose:
		at := slices.IndexFunc(buttons, func(b button) bool { return b.name == event.Handle })
		return buttons[at].press(e)
	case interact.Leave:
		e.finish()
		return nil
	}
	v.Stay()
	taken, err := e.mode.handle(e, event)
	_, isSelecting := e.mode.(*selecting)
	switch {
	case taken || err != nil:
	case event.Kind == interact.Undo && len(e.earlier) > 0:
		e.s = e.earlier[len(e.earlier)-1]
		e.earlier = e.earlier[:len(e.earlier)-1]
		if _, isDrawing := e.mode.(*drawing); !isDrawing {
			e.use(newSelecting())
		}
	case event.Kind == interact.Escape && !isSelecting:
		e.use(newSelecting())
	case event.Kind == interact.Escape || event.Kind == interact.Enter:
		e.finish()
	}
	return err
}

// isIdle reports that a letter is a key for a button, and not the start of a formula.
func (e *editor) isIdle() bool {
	if d, isDrawing := e.mode.(*drawing); isDrawing {
		return len(d.clicks) == 0 && e.fields.IsEmpty()
	}
	return len(e.mode.sizes(e)) == 0
}

// change applies some work to a copy, which is kept only if that succeeds.
func (e *editor) change(work func(*sketch.Sketch) error) error {
	next := e.s.Clone()
	err := work(next)
	if conflict, is := errors.AsType[*sketch.Conflict](err); is {
		e.use(&selecting{rule: -1, conflict: conflict.Rules})
	}
	if err == nil {
		e.earlier = append(e.earlier, e.s)
		e.s = next
		if !e.fields.IsEmpty() { // a typed size may lead anywhere
			e.includeAll()
		}
		e.fields = kit.Fields{}
	}
	return err
}

func (e *editor) includeAll() {
	box := e.boxOf(e.s)
	e.view.Include(e.frame.Lift(box.Min), e.frame.Lift(box.Max))
}

func (e *editor) finish() {
	if args, isDrawn := e.arguments(); isDrawn {
		e.view.Finish(args...)
	} else {
		e.view.Close()
	}
}

// arguments leave out what was picked from the part and never used.
func (e *editor) arguments() (args []interact.Argument, isDrawn bool) {
	s := e.s.Clone()
	for _, each := range slices.Backward(slices.Clone(s.Entities)) {
		isUsed := slices.ContainsFunc(s.Rules, func(r sketch.Rule) bool { return slices.Contains(r.On, each.Name) }) ||
			slices.ContainsFunc(s.Entities, func(c *sketch.Entity) bool { return slices.Contains(c.Points, each.Name) })
		if !isUsed && isOfPart(s, each) {
			s.Remove(each.Name)
		}
	}
	var picks []mgl64.Vec3
	for _, each := range s.Entities {
		if each.Pick > 0 {
			picks = append(picks, e.params.Picks[each.Pick-1])
			each.Pick = len(picks)
		}
	}
	args = []interact.Argument{interact.Arg("lines", s.Lines()), interact.Arg("picks", picks)}
	if len(e.params.Lines) == 0 {
		args = append(args, interact.Arg("plane", e.params.Plane), e.offset.Arg("offset"),
			interact.Arg("at", e.params.At), interact.Arg("normal", e.params.Normal))
	}
	return args, len(s.Entities) > 1
}

func isOfPart(s *sketch.Sketch, each *sketch.Entity) bool {
	if s.Get(each.Name) == nil {
		return false
	}
	return each.Pick > 0 || each.IsGuide && !slices.ContainsFunc(each.Points, func(p string) bool {
		return s.Get(p).Pick == 0
	})
}

// button is one of the bar. One with no name is a gap.
type button struct {
	name, icon, key, help string
	press                 func(*editor) error
}

var buttons []button

func init() {
	switchTo := func(next func() mode) func(*editor) error {
		return func(e *editor) error {
			e.use(next())
			return nil
		}
	}
	buttons = []button{{"select", "mouse-pointer-2", "v", "Select, drag, and type a dimension.",
		switchTo(func() mode { return newSelecting() })}}
	for i, s := range shapes {
		start := switchTo(func() mode { return &drawing{shape: &shapes[i]} })
		help := "Click " + strings.Join(s.clicks, ", then ") + "."
		buttons = append(buttons, button{s.name, s.icon, s.key, help, start})
	}
	buttons = append(buttons, button{},
		button{"trim", "scissors", "t", "Take away part of a curve.", switchTo(func() mode { return trimming{} })},
		button{"offset", "offset", "", "Copy the selected outline at a distance.", startOffset},
		button{"round", "square-round-corner", "", "Round the selected corners.", startRounding},
		button{"mirror", "flip-horizontal-2", "", "Mirror the selection in the line that was selected last.", mirror},
		button{"guide", "square-dashed", "", "Make the selected curves construction lines, or take that back.", guide},
		button{},
		button{"cancel", "x", "", "Leave the sketch as it was.", func(e *editor) error {
			e.view.Close()
			return nil
		}},
		button{"done", "check", "", "Finish the sketch.", func(e *editor) error {
			e.finish()
			return nil
		}})
	for _, r := range sketch.Constraints {
		buttons = append(buttons, button{name: r.Name, press: func(e *editor) error {
			return e.constrain(r)
		}})
	}
}
