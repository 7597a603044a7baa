package tool

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/pick"
)

var pointsType = reflect.TypeFor[[]mgl64.Vec3]()

// Sketchable reports whether clicks give a command its arguments.
func Sketchable(c *command.Command) bool { return c.ParamFrom(command.FromClick) >= 0 }

// Sketcher gathers the points that a command takes, and previews it. They are held to the plane of the first if the
// command takes a plane, follow the surface if it takes the line of sight, and else lead on from the selection.
type Sketcher struct {
	command   *command.Command
	args      command.Args
	clicked   []int // the parameters that clicks give
	takesList bool  // one of those is a list, so any number of points will do
	onSurface bool  // the points follow the surface, and no plane
	numbers   quantity.Reader

	points []mgl64.Vec3
	under  *marker // where the pointer is, or nil if it misses the plane
	normal mgl64.Vec3
	sight  mgl64.Vec3
	typed  string
	// formula is that which gave the latest point its distance from the one before, or empty.
	formula string
	done    bool
}

// NewSketcher starts on a Sketchable command.
func NewSketcher(e *Env, c *command.Command, args command.Args) *Sketcher {
	s := &Sketcher{command: c, args: args, numbers: e.numbers(), onSurface: c.ParamFrom(command.FromSight) >= 0}
	for i, p := range c.Params {
		if p.From == command.FromClick {
			s.clicked = append(s.clicked, i)
			s.takesList = s.takesList || p.Type == pointsType
		}
	}
	if !s.onSurface && c.ParamFrom(command.FromPlane) < 0 {
		s.startFromSelection(e)
	}
	return s
}

// startFromSelection begins a path in the plane that holds the selection's normal and best faces the eye.
func (s *Sketcher) startFromSelection(e *Env) {
	focus := &e.Base.Focus
	_, _, back := e.Camera.Axes()
	s.points = []mgl64.Vec3{focus.Surface}
	s.normal = geom.Unit(back.Sub(focus.Normal.Mul(back.Dot(focus.Normal))))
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
	axis[largest] = 1
	return axis
}

// Follow implements Tool.
func (s *Sketcher) Follow(e *Env) {
	ray := e.Ray(e.Through, e.At)
	var origin mgl64.Vec3
	origin, s.normal = s.plane(e, ray)
	s.under = s.pointUnder(e, ray, origin)
	canClose := s.takesList && len(s.points) > 2
	if canClose && e.project(s.points[0]).Sub(e.At).Len() < e.points(snapRadius) {
		s.under = &marker{at: s.points[0], kind: closeMarker}
	}

	s.sight = ray.Direction
	if len(s.points) > 0 && !e.Camera.Orthographic && s.under != nil {
		middle := geom.Mean(append(slices.Clone(s.points), s.under.at))
		s.sight = geom.Unit(middle.Sub(e.Through.Eye))
	}
}

// plane is the one in which the next point lies.
func (s *Sketcher) plane(e *Env, ray pick.Ray) (origin, normal mgl64.Vec3) {
	hit, onFace := pick.CastIn(e.Base.Index, ray)
	_, _, back := e.Camera.Axes()
	switch {
	case s.onSurface && onFace:
		return hit.Point, back
	case s.onSurface:
		return e.Base.Focus.Box.Centre(), back
	case len(s.points) > 0:
		return s.points[0], s.normal
	case onFace:
		base := e.Base.Index.Scene()
		world := base.World(hit.Object)
		vectorArea := base.Object(hit.Object).Mesh.VectorArea(hit.Face)
		return hit.Point, geom.Unit(geom.AreaMap(&world).Mul3x1(vectorArea))
	}
	return mgl64.Vec3{}, mgl64.Vec3{0, 1, 0} // the floor
}

// pointUnder is a feature near the pointer, if that may be used, and else where the ray meets the plane.
func (s *Sketcher) pointUnder(e *Env, ray pick.Ray, origin mgl64.Vec3) *marker {
	feature := e.snap(pick.Vertex|pick.Midpoint|pick.Edge, nil)
	p, meets := ray.Meets(origin, s.normal)
	if !meets {
		return feature
	}
	if feature != nil {
		inPlane := math.Abs(feature.at.Sub(origin).Dot(s.normal)) <= e.tolerance(p)
		if inPlane || s.onSurface {
			return feature
		}
	}
	if s.onSurface {
		return &marker{at: p}
	}
	return s.rounded(e, p, origin)
}

// rounded moves p within its plane to the grid if that is on, and else to what the pointer can tell apart.
func (s *Sketcher) rounded(e *Env, p, origin mgl64.Vec3) *marker {
	step := e.pixelStep(p)
	var kind *markerKind
	if e.snapsToGrid() {
		step = e.gridStep(p)
		kind = gridMarker
	}
	for k := range p {
		p[k] = quantity.Round(p[k], step)
	}
	height := p.Sub(origin).Dot(s.normal)
	return &marker{at: p.Sub(s.normal.Mul(height)), kind: kind}
}

// next is where a click would put a point. A typed length sets how far that is from the one before.
func (s *Sketcher) next() (p mgl64.Vec3, ok bool) {
	if s.under == nil {
		return p, false
	}
	if length, err := s.numbers.Read(s.typed, command.Length); err == nil && len(s.points) > 0 {
		last := s.points[len(s.points)-1]
		return last.Add(geom.Unit(s.under.at.Sub(last)).Mul(length.Value)), true
	}
	return s.under.at, true
}

func (s *Sketcher) typedFormula() string {
	length, err := s.numbers.Read(s.typed, command.Length)
	if err != nil {
		return ""
	}
	return length.Formula
}

// Button implements Tool.
func (s *Sketcher) Button(_ *Env, down bool) bool {
	p, ok := s.next()
	if !down || !ok {
		return false
	}
	repeated := len(s.points) > 0 && p == s.points[len(s.points)-1]
	s.formula = s.typedFormula()
	s.typed = ""
	if !repeated {
		s.points = append(s.points, p)
	}
	if s.takesList {
		s.done = repeated || s.under.kind == closeMarker
	} else {
		s.done = len(s.points) == len(s.clicked)
	}
	return s.done
}

// Finish takes Enter. For a list that ends it, and otherwise it stands for the last click.
func (s *Sketcher) Finish() { s.done = s.takesList && s.typed == "" }

// Type implements Tool.
func (s *Sketcher) Type(text string) {
	const startsLength = "0123456789.,("
	switch {
	case text == backspace && s.typed != "":
		s.typed = withoutLastRune(s.typed)
	case text == backspace && len(s.points) > 0:
		s.points = s.points[:len(s.points)-1]
	case s.typed != "" || strings.ContainsAny(text, startsLength) || s.numbers.EndsInName(text):
		s.typed += text
	}
}

// path is the clicked points, and until it is done the one under the pointer.
func (s *Sketcher) path() []mgl64.Vec3 {
	if p, ok := s.next(); ok && !s.done {
		return slices.Compact(append(slices.Clone(s.points), p))
	}
	return s.points
}

// Result implements Tool.
func (s *Sketcher) Result() Result {
	path := s.path()
	args := slices.Clone(s.args)
	if len(path) < max(2, len(s.clicked)) {
		return Result{Err: errors.New("click the points first")}
	}
	for k, i := range s.clicked {
		switch s.command.Params[i].Type {
		case pointsType:
			args[i] = command.Value(path)
		case vectorType:
			args[i] = command.Value(path[k])
		default: // a distance from the point before
			length := quantity.Typed{Value: path[k].Sub(path[max(0, k-1)]).Len(), Formula: s.typedFormula()}
			if s.done {
				length.Formula = s.formula
			}
			args[i] = length.Argument()
		}
	}
	if i := s.command.ParamFrom(command.FromPlane); i >= 0 {
		args[i] = command.Value(s.normal)
	}
	if i := s.command.ParamFrom(command.FromSight); i >= 0 {
		args[i] = command.Value(s.sight)
	}
	args, err := s.command.Bind(starlark.Tuple(args), nil)
	if err != nil {
		return Result{Err: err}
	}
	return Result{Command: s.command, Args: args, Preview: true, Unfinished: s.takesList && !s.done}
}

// Sketch implements Tool.
func (s *Sketcher) Sketch(e *Env, sketch *Sketch) {
	path := s.path()
	projected := sketch.dots(e, white, 3.5, path)
	text := s.command.Title()
	lead := text + ": " + s.awaited().Symbol
	if last := len(path) - 1; last > 0 {
		sketch.line(white, 1.5, projected...)
		text = lead + describeSpan(e, path[last-1], path[last])
	}
	if s.typed != "" {
		text = lead + s.typed + "|"
	}
	s.under.sketch(e, sketch)
	sketch.label(e.besidePointer(), text)
}

// awaited is the parameter that the next click gives.
func (s *Sketcher) awaited() *command.Param {
	return &s.command.Params[s.clicked[min(len(s.points), len(s.clicked)-1)]]
}

// Hint implements Tool.
func (s *Sketcher) Hint() string {
	what := "a point\tEnter or double click: done"
	if !s.takesList {
		what = s.awaited().Help
	}
	return "Click: " + what + "\tEsc: cancel\tBackspace: back a point\tType a length: exact\tCtrl: snap on or off"
}
