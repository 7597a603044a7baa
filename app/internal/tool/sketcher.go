package tool

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/app/internal/viewport"
	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
)

var pointsType = reflect.TypeFor[[]mgl64.Vec3]()

// Sketchable reports whether clicks give a command its arguments.
func Sketchable(c *command.Command) bool {
	return c.Tool != nil || c.ParamFrom(command.FromClick) >= 0 || Brushable(c)
}

// takesPath reports that any number of clicks will do.
func takesPath(c *command.Command) bool {
	return slices.ContainsFunc(c.Params, func(p command.Param) bool {
		return p.From == command.FromClick && p.Type == pointsType
	})
}

// Sketcher is the tool of a command that has none of its own, such as the knife. It gathers the points that the command
// takes. They are held to the plane of the first if the command takes a plane, lead on from the selection if they are a
// path for that, and else follow the surface.
type Sketcher struct {
	command   *command.Command
	clicked   []*command.Param
	onSurface bool
	focus     viewport.Focus
	numbers   quantity.Reader

	points []mgl64.Vec3
	normal mgl64.Vec3
	typed  string
}

// NewSketcher starts on a command that takes clicks.
func NewSketcher(e *Env, c *command.Command) *Sketcher {
	s := &Sketcher{command: c, numbers: e.numbers(), focus: e.Base.Focus}
	for i := range c.Params {
		if c.Params[i].From == command.FromClick {
			s.clicked = append(s.clicked, &c.Params[i])
		}
	}
	if c.ParamFrom(command.FromPlane) >= 0 {
		return s
	}
	leadsOn := s.clicked[0].Means == command.MeansPath || takesPath(c) && !c.IsBuiltin() && c.Needs&command.Faces != 0
	s.onSurface = c.ParamFrom(command.FromSight) >= 0 || !leadsOn
	if !s.onSurface {
		s.startFromSelection(e)
	}
	return s
}

// startFromSelection begins a path in the plane that holds the selection's normal and best faces the eye.
func (s *Sketcher) startFromSelection(e *Env) {
	_, _, back := e.Camera.Axes()
	s.points = []mgl64.Vec3{s.focus.Surface}
	s.normal = geom.Unit(back.Sub(s.focus.Normal.Mul(back.Dot(s.focus.Normal))))
	if s.normal == (mgl64.Vec3{}) {
		s.normal = back
	}
	if e.Snap.On { // so that the path keeps to the axes
		s.normal = nearestAxis(s.normal)
	}
}

func nearestAxis(v mgl64.Vec3) (axis mgl64.Vec3) {
	largest := 0
	for k := range v {
		if math.Abs(v[k]) > math.Abs(v[largest]) {
			largest = k
		}
	}
	axis[largest] = math.Copysign(1, v[largest])
	return axis
}

// Handle implements interact.Tool.
func (s *Sketcher) Handle(v interact.View, event interact.Event) error {
	under, found := s.pointUnder(v)
	next := s.stretched(v, under.Point)
	switch event.Kind {
	case interact.Enter:
		if takesPath(s.command) && s.typed == "" {
			s.finish(v, s.points)
			return nil
		}
		fallthrough
	case interact.Press:
		if found {
			s.click(v, next, under.Feature == closing)
		}
	case interact.Backspace:
		if s.typed == "" {
			s.points = s.points[:max(0, len(s.points)-1)]
		}
		s.typed = withoutLastRune(s.typed)
	case interact.Text:
		if s.typed != "" || strings.ContainsAny(event.Text, "0123456789.,(") || s.numbers.EndsInName(event.Text) {
			s.typed += event.Text
		}
	case interact.Move:
		path := s.points
		if found {
			path = slices.Compact(append(slices.Clone(path), next))
			v.Mark(under)
		}
		s.show(v, path)
	}
	return nil
}

// pointUnder is where the pointer is, on the surface or in the plane.
func (s *Sketcher) pointUnder(v interact.View) (under interact.Spot, found bool) {
	if s.onSurface {
		under, found = s.pointOnSurface(v)
	} else {
		under, found = v.OnPlane(s.plane(v))
	}
	if takesPath(s.command) && len(s.points) > 2 {
		first := s.points[0]
		ray := v.Ray()
		if first.Sub(ray.Origin).Cross(ray.Direction).Len() < v.Reach(first) {
			return interact.Spot{Point: first, Feature: closing}, true
		}
	}
	return under, found
}

// pointOnSurface is level with the selection where the pointer is on nothing.
func (s *Sketcher) pointOnSurface(v interact.View) (under interact.Spot, found bool) {
	under, found = v.Snap()
	if under.Feature == interact.Face {
		under.Feature = interact.Nothing
	}
	if found {
		return under, true
	}
	if s.command.ParamFrom(command.FromSight) < 0 {
		return v.OnPlane(mgl64.Vec3{}, groundFor(v))
	}
	middle := s.focus.Box.Centre()
	under.Point, found = v.Ray().Meets(middle, v.Sight(middle))
	return under, found
}

// plane is the one in which the next point lies.
func (s *Sketcher) plane(v interact.View) (origin, normal mgl64.Vec3) {
	if len(s.points) > 0 {
		return s.points[0], s.normal
	}
	face, onFace := v.Hover()
	s.normal = face.Normal
	if !onFace {
		s.normal = groundFor(v)
	}
	return face.Point, s.normal
}

// groundFor is the normal of the floor, or if that is seen edge on, of the principal plane that faces the eye.
func groundFor(v interact.View) mgl64.Vec3 {
	const edgeOn = 0.02
	sight := v.Sight(mgl64.Vec3{})
	if math.Abs(sight[1]) < edgeOn {
		return nearestAxis(sight.Mul(-1))
	}
	return mgl64.Vec3{0, 1, 0}
}

// stretched sets the distance of a point from the one before, if a length has been typed.
func (s *Sketcher) stretched(v interact.View, p mgl64.Vec3) mgl64.Vec3 {
	length, _, err := v.Length(s.typed)
	if err != nil || len(s.points) == 0 {
		return p
	}
	last := s.points[len(s.points)-1]
	return last.Add(geom.Unit(p.Sub(last)).Mul(length))
}

// click does not keep a point that ends the drawing, so that another can be tried if the command fails.
func (s *Sketcher) click(v interact.View, p mgl64.Vec3, closes bool) {
	path := slices.Compact(append(slices.Clone(s.points), p))
	isRepeated := len(path) == len(s.points)
	if takesPath(s.command) && (isRepeated || closes) || !takesPath(s.command) && len(path) == len(s.clicked) {
		s.finish(v, path)
	} else {
		s.points = path
	}
	s.typed = ""
}

func (s *Sketcher) isEnough(path []mgl64.Vec3) bool {
	needsTwo := takesPath(s.command) && s.command.IsBuiltin()
	return len(path) >= len(s.clicked) && (len(path) > 1 || !needsTwo)
}

func (s *Sketcher) finish(v interact.View, path []mgl64.Vec3) {
	if s.isEnough(path) {
		v.Finish(s.arguments(v, path)...)
	}
}

func (s *Sketcher) arguments(v interact.View, path []mgl64.Vec3) (all []interact.Argument) {
	for k, p := range s.clicked {
		switch p.Plain() {
		case pointsType:
			all = append(all, interact.Arg(p.Name, path))
		case vectorType:
			all = append(all, interact.Arg(p.Name, path[k]))
		default: // a distance from the point before
			length := quantity.Typed{Value: path[k].Sub(path[max(0, k-1)]).Len()}
			if _, formula, err := v.Length(s.typed); err == nil {
				length.Formula = formula
			}
			all = append(all, interact.Arg(p.Name, length.Argument()))
		}
	}
	for _, p := range s.command.Params {
		switch p.From {
		case command.FromPlane:
			all = append(all, interact.Arg(p.Name, s.normal))
		case command.FromSight:
			all = append(all, interact.Arg(p.Name, v.Sight(geom.Mean(path))))
		}
	}
	return all
}

func (s *Sketcher) show(v interact.View, path []mgl64.Vec3) {
	if s.isEnough(path) {
		v.Preview(s.arguments(v, path)...)
	}
	v.Line(interact.Plain, path...)
	for _, p := range path {
		v.Dot(interact.Plain, p)
	}

	awaited := s.clicked[min(len(s.points), len(s.clicked)-1)]
	lead := s.command.Title() + ": " + awaited.Symbol
	switch last := len(path) - 1; {
	case s.typed != "":
		v.Caption(lead + s.typed + "|")
	case last > 0:
		v.Caption(lead + describeSpan(s.numbers.Unit, path[last-1], path[last]))
	default:
		v.Caption(s.command.Title())
	}
	what := awaited.Help
	if takesPath(s.command) {
		what = "a point\tEnter or double click: done"
	}
	v.Hint("Click: " + what + "\tEsc: cancel\tBackspace: back a point\tType a length: exact\tCtrl: snap on or off")
}
