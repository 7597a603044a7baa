package tool

import (
	"cmp"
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
	"github.com/scorp/scorp/scene"
)

var pointsType = reflect.TypeFor[[]mgl64.Vec3]()

func paramFrom(c *command.Command, source command.Source) int {
	return slices.IndexFunc(c.Params, func(p command.Param) bool { return p.From == source })
}

// Sketchable reports whether clicks give a command its arguments.
func Sketchable(c *command.Command) bool { return paramFrom(c, "click") >= 0 }

// Sketcher gathers the points that a command takes, and previews it. They are held to the plane of the first if the
// command takes a plane, follow the surface if it takes the line of sight, and else lead on from the selection.
type Sketcher struct {
	command *command.Command
	args    command.Args
	clicked []int // the parameters that clicks give
	many    bool  // one of those is a list

	points        []mgl64.Vec3
	under         *cue
	normal, sight mgl64.Vec3
	done          bool
	typed         string
	unit          scene.Unit
}

// NewSketcher starts on a Sketchable command.
func NewSketcher(e *Env, c *command.Command, args command.Args) *Sketcher {
	s := &Sketcher{command: c, args: args, unit: e.Scene().Unit()}
	for i, p := range c.Params {
		if p.From == "click" {
			s.clicked = append(s.clicked, i)
			s.many = s.many || p.Type == pointsType
		}
	}
	if focus := &e.Base.Focus; paramFrom(c, "plane") < 0 && paramFrom(c, "sight") < 0 {
		_, _, back := e.Camera.Axes()
		s.points = []mgl64.Vec3{focus.Surface}
		s.normal = cmp.Or(geom.Unit(back.Sub(focus.Normal.Mul(back.Dot(focus.Normal)))), back)
		if e.Snap.On { // the nearest upright plane, so that the path keeps to the axes
			s.normal = nearestAxis(s.normal)
		}
	}
	return s
}

func nearestAxis(v mgl64.Vec3) (axis mgl64.Vec3) {
	k := slices.MaxFunc([]int{0, 1, 2}, func(a, b int) int { return cmp.Compare(math.Abs(v[a]), math.Abs(v[b])) })
	axis[k] = 1
	return axis
}

// Follow implements Tool.
func (s *Sketcher) Follow(e *Env) {
	ray := e.Ray(e.Through, e.At)
	onSurface := paramFrom(s.command, "sight") >= 0
	hit, onFace := pick.CastIn(e.Base.Index, ray)
	_, _, back := e.Camera.Axes()
	var origin mgl64.Vec3
	switch {
	case onSurface && onFace:
		origin, s.normal = hit.Point, back
	case onSurface:
		origin = e.Base.Focus.Box.Centre()
		s.normal = back
	case len(s.points) > 0:
		origin = s.points[0]
	case onFace:
		now := e.Base.Index.Scene()
		origin = hit.Point
		s.normal = geom.Unit(geom.AreaMap(new(now.World(hit.Object))).Mul3x1(now.Object(hit.Object).Mesh.VectorArea(hit.Face)))
	default:
		s.normal = mgl64.Vec3{0, 1, 0}
	}
	s.under = e.snap(pick.Vertex|pick.Midpoint|pick.Edge, nil)
	if p, ok := ray.Meets(origin, s.normal); ok && (s.under == nil || !onSurface && math.Abs(s.under.at.Sub(origin).Dot(s.normal)) > e.Through.PixelSize(p)/100) {
		s.under = &cue{at: p}
		if !onSurface {
			s.under = s.rounded(e, p, origin)
		}
	}
	if len(s.points) > 2 && s.many && e.project(s.points[0]).Sub(e.At).Len() < e.points(snapReach) {
		s.under = &cue{s.points[0], "close"}
	}
	s.sight = ray.Direction
	if len(s.points) > 0 && !e.Camera.Orthographic && s.under != nil {
		s.sight = geom.Unit(geom.Mean(append(slices.Clone(s.points), s.under.at)).Sub(e.Through.Eye))
	}
}

// rounded moves p within its plane to the grid if that is on, and else to what the pointer can tell apart.
func (s *Sketcher) rounded(e *Env, p, origin mgl64.Vec3) *cue {
	step := quantity.PowerOfTen(e.Through.PixelSize(p))
	name := ""
	if e.Snap.On && e.Snap.Grid {
		step = e.gridStep(p)
		name = "grid"
	}
	p = mgl64.Vec3{quantity.Round(p[0], step), quantity.Round(p[1], step), quantity.Round(p[2], step)}
	return &cue{p.Sub(s.normal.Mul(p.Sub(origin).Dot(s.normal))), name}
}

// next is where a click would put a point. A typed length sets how far that is from the one before.
func (s *Sketcher) next() (p mgl64.Vec3, ok bool) {
	if s.under == nil {
		return p, false
	}
	if length, err := quantity.Parse(s.typed, "length", s.unit); err == nil && len(s.points) > 0 {
		last := s.points[len(s.points)-1]
		return last.Add(geom.Unit(s.under.at.Sub(last)).Mul(length)), true
	}
	return s.under.at, true
}

// Button implements Tool.
func (s *Sketcher) Button(_ *Env, down bool) bool {
	p, ok := s.next()
	if !down || !ok {
		return false
	}
	again := len(s.points) > 0 && p == s.points[len(s.points)-1]
	s.typed = ""
	if !again {
		s.points = append(s.points, p)
	}
	s.done = s.many && (again || s.under.name == "close") || !s.many && len(s.points) == len(s.clicked)
	return s.done
}

// Finish takes Enter. For a list that ends it, and otherwise it stands for the last click.
func (s *Sketcher) Finish() { s.done = s.many && s.typed == "" }

// Type implements Tool.
func (s *Sketcher) Type(text string) {
	switch runes := []rune(s.typed); {
	case text != "\b":
		if s.typed != "" || strings.ContainsAny(text, "0123456789.,(") {
			s.typed += text
		}
	case len(runes) > 0:
		s.typed = string(runes[:len(runes)-1])
	case len(s.points) > 0:
		s.points = s.points[:len(s.points)-1]
	}
}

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
		default:
			args[i] = command.Value(path[k].Sub(path[max(0, k-1)]).Len())
		}
	}
	for source, direction := range map[command.Source]mgl64.Vec3{"plane": s.normal, "sight": s.sight} {
		if i := paramFrom(s.command, source); i >= 0 {
			args[i] = command.Value(direction)
		}
	}
	args, err := s.command.Bind(starlark.Tuple(args), nil)
	if err != nil {
		return Result{Err: err}
	}
	return Result{Command: s.command, Args: args, Preview: true, Unfinished: s.many && !s.done}
}

// Sketch implements Tool.
func (s *Sketcher) Sketch(e *Env, sketch *Sketch) {
	path := s.path()
	var seen []mgl64.Vec2
	for _, p := range path {
		if at, ahead := e.Through.Project(p); ahead {
			seen = append(seen, at)
			sketch.Polygon(white, 0, Regular(at, e.points(3.5), 12, 0)...)
		}
	}
	text := s.command.Title()
	if last := len(path) - 1; last > 0 {
		sketch.line(white, 1.5, seen...)
		text += ": " + span(e, path[last-1], path[last])
	}
	if s.typed != "" {
		text = s.command.Title() + ": " + s.typed + "|"
	}
	if s.under != nil && s.under.name != "" {
		s.under.sketch(e, sketch)
	}
	sketch.label(e.At.Add(mgl64.Vec2{e.points(18), e.points(14)}), text)
}

// Hint implements Tool.
func (s *Sketcher) Hint() string {
	what := "a point\tEnter or double click: done"
	if !s.many {
		what = s.command.Params[s.clicked[min(len(s.points), len(s.clicked)-1)]].Help
	}
	return "Click: " + what + "\tEsc: cancel\tBackspace: back a point\tType a length: exact\tCtrl: snap on or off"
}
