package tool

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/picking"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
)

// Aim is where a command's plane or axis is among its parameters.
type Aim struct {
	Direction int // -1 if it has none
	Spot      int // likewise
	IsPlane   bool
}

// AimOf finds them.
func AimOf(c *command.Command) Aim {
	aim := Aim{Direction: c.ParamFrom(command.FromFace), Spot: c.ParamFrom(command.FromSpot), IsPlane: true}
	if aim.Direction < 0 {
		aim.Direction = c.ParamFrom(command.FromLine)
		aim.IsPlane = false
	}
	return aim
}

// ShownAimOf also finds a plane that is not pointed at, but chosen for the user.
func ShownAimOf(c *command.Command) Aim {
	if spot := c.ParamMeaning(command.MeansSection); spot >= 0 {
		return Aim{Direction: c.DirectionParam(), Spot: spot, IsPlane: true}
	}
	return AimOf(c)
}

// Aimable reports whether pointing at a face or a line gives a command its arguments.
func Aimable(c *command.Command) bool { return AimOf(c).Direction >= 0 }

// Aimer takes a plane or an axis from what is pointed at, and previews the command.
type Aimer struct {
	Aim
	command *command.Command
	initial command.Args
	origin  mgl64.Vec3 // of the principal planes and axes
	places  bool       // it adds something, which goes on the floor if on nothing else

	forced int // the principal axis that a key has chosen, from 1
	under  *aimed
	args   command.Args
}

// aimed is a plane or an axis, and what it was taken from.
type aimed struct {
	point, direction mgl64.Vec3
	source           string
	principal        int // from 1
}

// principalSize is that of the principal planes and axes, in points.
const principalSize = 64

// NewAimer starts on an Aimable command.
func NewAimer(e *Env, c *command.Command, args command.Args) *Aimer {
	a := &Aimer{Aim: AimOf(c), command: c, initial: args, args: args}
	a.places = c.Needs == 0 && c.Kind == command.Edit
	if box := a.box(e); !box.Empty() {
		a.origin = box.Centre()
	}
	if a.Spot >= 0 && c.Needs != 0 {
		a.origin = command.As[mgl64.Vec3](args[a.Spot])
	}
	return a
}

func (a *Aimer) box(e *Env) mesh.Box {
	if a.command.Needs != 0 && !e.Base.Focus.Box.Empty() {
		return e.Base.Focus.Box
	}
	return e.Base.Index.Box()
}

// principals gives a handle for each principal plane or axis.
func (a *Aimer) principals(e *Env) (handles []handle) {
	middle, inFront := e.Through.Project(a.origin)
	if !inFront || a.places {
		return nil
	}
	size := e.points(principalSize) * e.Through.PixelSize(a.origin)
	l := gizmoLayout{env: e, centre: a.origin, axes: mgl64.Ident3().Mul(size), middle: middle}
	for k := range 3 {
		h := handle{Constraint: Constraint{Axis: k + 1}}
		u, v := l.across(k)
		end := l.project(l.axes.Col(k))
		if a.IsPlane {
			corner := func(s, t float64) mgl64.Vec2 { return l.project(u.Mul(s).Add(v.Mul(t))) }
			h.tip = []mgl64.Vec2{corner(0.15, 0.15), corner(1, 0.15), corner(1, 1), corner(0.15, 1)}
		} else if end.Sub(middle).Len() > 1 {
			h.line = []mgl64.Vec2{middle, end}
			h.tip = l.arrowhead(end)
		}
		handles = append(handles, h)
	}
	return handles
}

func (a *Aimer) principal(axis int) *aimed {
	found := &aimed{point: a.origin, source: "along " + axisLetters[axis-1], principal: axis}
	found.direction[axis-1] = 1
	if a.IsPlane {
		found.source = "across " + axisLetters[axis-1]
	}
	return found
}

// Follow implements Tool.
func (a *Aimer) Follow(e *Env) {
	a.under = a.find(e)
	a.args = slices.Clone(a.initial)
	if a.under == nil {
		return
	}
	direction := a.under.direction
	if a.command.Params[a.Direction].Unit == command.Length { // a step, which leaves a gap between copies
		size := a.box(e).Size()
		extent := math.Abs(size[0]*direction[0]) + math.Abs(size[1]*direction[1]) + math.Abs(size[2]*direction[2])
		direction = direction.Mul(cmp.Or(1.5*extent, size.Len()))
	}
	a.args[a.Direction] = command.Value(direction)
	if a.Spot >= 0 {
		a.args[a.Spot] = command.Value(a.under.point)
	}
}

func (a *Aimer) find(e *Env) *aimed {
	if a.forced > 0 {
		return a.principal(a.forced)
	}
	for _, h := range a.principals(e) {
		if h.distance(e.At) < e.points(handleReach/2) {
			return a.principal(h.Axis)
		}
	}
	if found := a.onEdge(e); found != nil && !a.places {
		return found
	}
	ray := e.Ray(e.Through, e.At)
	if hit, ok := pick.CastIn(e.Base.Index, ray); ok {
		return a.onFace(e, hit)
	}
	up := mgl64.Vec3{0, 1, 0}
	if p, onFloor := ray.Meets(mgl64.Vec3{}, up); onFloor && a.places {
		step := e.pixelStep(p)
		p = mgl64.Vec3{quantity.Round(p[0], step), 0, quantity.Round(p[2], step)}
		return &aimed{point: p, direction: up, source: "on the floor"}
	}
	return nil
}

// onEdge gives the line of an edge between surfaces, or the plane across it. The rim of a hole is left to its wall.
func (a *Aimer) onEdge(e *Env) *aimed {
	spot, found := picking.SnapIn(e.Base.Index, picking.Probe{
		Lens: e.Through, At: e.At, Radius: e.points(handleReach), Features: picking.Midpoint | picking.Edge,
	})
	if !found {
		return nil
	}
	s := e.Base.Index.Scene()
	m := s.Object(spot.Object).Mesh
	if of := e.Surfaces.Of(spot.Object); of != nil && of.Mesh == m {
		isRound := func(s *surfaces.Surface) bool { return s != nil && s.Kind.HasAxis() }
		if !of.IsOnBorder(spot.Corner) || isRound(of.Of(spot.Face)) || isRound(of.Across(spot.Corner)) {
			return nil
		}
	}
	edge := m.EdgeAt(spot.Corner)
	direction := geom.Unit(geom.Direction(new(s.World(spot.Object)), m.Position(edge.B).Sub(m.Position(edge.A))))
	if direction[trimesh.DominantAxis(direction)] < 0 {
		direction = direction.Mul(-1)
	}
	if !a.IsPlane {
		return &aimed{point: spot.Point, direction: direction, source: "along this edge"}
	}
	if spot.Feature == picking.Midpoint {
		return &aimed{point: spot.Point, direction: direction, source: "across the middle of this edge"}
	}
	return &aimed{point: spot.Point, direction: direction, source: "across this edge"}
}

func (a *Aimer) onFace(e *Env, hit pick.Hit) *aimed {
	s := e.Base.Index.Scene()
	m := s.Object(hit.Object).Mesh
	normal := geom.Unit(geom.AreaMap(new(s.World(hit.Object))).Mul3x1(m.VectorArea(hit.Face)))
	if a.IsPlane {
		return &aimed{point: hit.Point, direction: normal, source: "on this face"}
	}
	if of := e.Surfaces.Of(hit.Object); of != nil && of.Mesh == m && of.Of(hit.Face).Kind.HasAxis() {
		shape := of.inWorld(of.Of(hit.Face))
		return &aimed{point: shape.Point, direction: shape.Axis, source: "on the axis of this surface"}
	}
	return &aimed{point: hit.Point, direction: normal, source: "square to this face"}
}

// Press implements Tool.
func (a *Aimer) Press(_ *Env, down bool) bool { return down && a.under != nil }

// Type implements Tool.
func (a *Aimer) Type(text string) {
	if wanted, isAxisKey := constraintKeys[text]; isAxisKey && wanted.Axis == a.forced {
		a.forced = 0
	} else if isAxisKey {
		a.forced = wanted.Axis
	}
}

// Result implements Tool.
func (a *Aimer) Result() Result {
	args, err := a.command.Bind(starlark.Tuple(a.args), nil)
	if err != nil {
		return Result{Err: err}
	}
	previews := a.under != nil && a.command.Kind == command.Edit
	return Result{Command: a.command, Args: args, Preview: previews, Unfinished: true}
}

// Sketch implements Tool.
func (a *Aimer) Sketch(e *Env, s *Sketch) {
	for _, h := range a.principals(e) {
		opacity := uint8(70)
		if !a.IsPlane || a.under != nil && a.under.principal == h.Axis {
			opacity = 200
		}
		s.line(h.colour(), 2.5, h.line...)
		s.Polygon(Faded(h.colour(), opacity), 0, h.tip...)
		s.Polygon(h.colour(), 1.5, h.tip...)
	}
	if a.under == nil {
		s.LabelPointer(e, a.command.Title()+": point at "+a.targets())
		return
	}
	switch {
	case a.places:
	case a.IsPlane:
		sketchPlane(e, s, geom.Plane{Point: a.under.point, Normal: a.under.direction}, a.box(e), 40)
	default:
		SketchAxis(e, s, a.under.point, a.under.direction, a.box(e))
	}
	s.LabelPointer(e, a.command.Title()+" "+a.under.source)
}

func (a *Aimer) targets() string {
	switch {
	case a.places:
		return "a face or the floor"
	case a.IsPlane:
		return "a face, an edge or a coloured plane"
	}
	return "an edge, a hole, a face or a coloured axis"
}

// Status implements Tool.
func (a *Aimer) Status() string {
	return "Click: " + a.targets() + "\tX, Y, Z: choose an axis\tEnter: done\tEsc: cancel"
}
