package tool

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// Brushable reports whether a stroke gives a command its arguments.
func Brushable(c *command.Command) bool { return c.ParamFrom(command.FromStroke) >= 0 }

// Brush gathers one stroke after another for a command. If that takes points they are dabs. If it takes one, it is
// where the stroke starts, and an offset follows the pointer from there.
type Brush struct {
	Command *command.Command
	Args    command.Args // its settings, which a form may edit
	Dabs    []mgl64.Vec3 // of the stroke under way; they are only appended to

	latest mgl64.Vec2 // the pixel up to which the stroke has been followed
}

// dabsPerRadius makes a row of dabs look like a line.
const dabsPerRadius = 4

// TakesDabs reports a command that takes the whole stroke.
func (b *Brush) TakesDabs() bool {
	return b.Command.Params[b.Command.ParamFrom(command.FromStroke)].Type == pointsType
}

// Drags reports one that takes an offset.
func (b *Brush) Drags() bool { return b.Command.ParamMeaning(command.MeansOffset) >= 0 }

// Radius is zero for a command that has none.
func (b *Brush) Radius(e *Env) float64 {
	at := b.Command.ParamMeaning(command.MeansRadius)
	if at < 0 {
		return 0
	}
	return e.numbers().Of(b.Args[at], command.Length).Value
}

// Resize multiplies the radius.
func (b *Brush) Resize(e *Env, factor float64) {
	if radius := factor * b.Radius(e); radius > 0 {
		rounded := quantity.Round(radius, quantity.PowerOfTen(radius/20))
		b.Args[b.Command.ParamMeaning(command.MeansRadius)] = command.Value(rounded)
	}
}

// Under finds the point of the selected objects, as they are shown, at a pixel. It looks through the other objects.
func (b *Brush) Under(e *Env, pixel mgl64.Vec2) (pick.Hit, bool) {
	ray := e.Ray(e.Through, pixel)
	if b.Command.Needs != 0 {
		ray.Skip = func(h scene.Handle, _ mesh.Face) bool {
			_, isSelected := e.Base.Focus.Verts[h]
			return !isSelected
		}
	}
	hit, found := pick.CastIn(e.Base.Shown, ray)
	if found {
		step := e.pixelStep(hit.Point) / 10 // since the history holds each as text
		for k, x := range hit.Point {
			hit.Point[k] = quantity.Round(x, step)
		}
	}
	return hit, found
}

// Start begins a stroke, and reports false if the pointer is not on the model.
func (b *Brush) Start(e *Env) bool {
	hit, found := b.Under(e, e.At)
	if !found {
		return false
	}
	b.Dabs = []mgl64.Vec3{hit.Point}
	b.latest = e.At
	if at := b.Command.ParamFrom(command.FromSight); at >= 0 {
		b.Args[at] = command.Value(pointing{e}.Sight(hit.Point))
	}
	return true
}

// Follow adds the dabs on the way to the pointer. It spaces them on the screen, so it leaps what the pointer leaps.
func (b *Brush) Follow(e *Env) {
	const usualSpacing = 8 // points
	for b.TakesDabs() {
		spacing := e.points(usualSpacing)
		if radius := b.Radius(e); radius > 0 {
			spacing = max(1, radius/dabsPerRadius/e.Through.PixelSize(b.Dabs[len(b.Dabs)-1]))
		}
		ahead := e.At.Sub(b.latest)
		if !(ahead.Len() >= spacing) {
			return
		}
		b.latest = b.latest.Add(ahead.Mul(spacing / ahead.Len()))
		if hit, found := b.Under(e, b.latest); found {
			b.Dabs = append(b.Dabs, hit.Point)
		}
	}
}

// Held is the arguments of a command that takes one point.
func (b *Brush) Held(e *Env) command.Args {
	args := slices.Clone(b.Args)
	from := b.Dabs[0]
	args[b.Command.ParamFrom(command.FromStroke)] = command.Value(from)
	if b.Drags() {
		_, _, back := e.Camera.Axes()
		start, _ := e.Ray(e.Through, b.latest).Meets(from, back)
		end, _ := e.Ray(e.Through, e.At).Meets(from, back)
		by := end.Sub(start)
		for k, x := range by {
			by[k] = quantity.Round(x, e.pixelStep(from)/10)
		}
		args[b.Command.ParamMeaning(command.MeansOffset)] = command.Value(by)
	}
	return args
}

// Sketch rings what the brush would reach.
func (b *Brush) Sketch(e *Env, s *Sketch) {
	const sides = 48
	hit, found := b.Under(e, e.At)
	if !found || b.Drags() && b.Dabs != nil {
		return
	}
	s.dots(e, shade, 2.5, []mgl64.Vec3{hit.Point})
	s.dots(e, white, 1.5, []mgl64.Vec3{hit.Point})
	radius := b.Radius(e)
	if radius == 0 {
		return
	}
	plane := planar.FrameOf(hit.Point, hit.Normal(e.Base.Shown.Scene()))
	var ring []mgl64.Vec2
	for i := range sides + 1 {
		sin, cos := geom.SinCos(360 * float64(i) / sides)
		at, inFront := e.Through.Project(plane.Lift(planar.Point{cos, sin}.Mul(radius)))
		if !inFront || math.IsNaN(at[0]) {
			return
		}
		ring = append(ring, at)
	}
	s.outlinedLine(white, 1.25, ring...)
}
