package tool

import (
	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

// Box drags a rectangle, and selects what is in it.
type Box struct {
	Command *command.Command // select_box
	Mode    string           // how to combine with the selection
	From    *mgl64.Vec2      // nil until the button goes down
	result  Result
}

// Follow implements Tool. It gives the rectangle in the world, so that the step replays without this camera.
func (b *Box) Follow(e *Env) {
	b.result = Result{}
	if b.From == nil || b.From[0] == e.At[0] || b.From[1] == e.At[1] {
		return
	}
	_, _, back := e.Camera.Axes()
	unproject := func(x, y float64) mgl64.Vec3 {
		p, _ := e.Through.Ray(mgl64.Vec2{x, y}).Meets(e.Camera.Target, back)
		return p
	}
	corner := unproject(b.From[0], b.From[1])
	across := unproject(e.At[0], b.From[1]).Sub(corner)
	down := unproject(b.From[0], e.At[1]).Sub(corner)
	seesThrough := e.Style.XRay || e.Style.Wireframe
	moment := e.Moment()
	var section []mgl64.Vec3
	if cut := e.Through.Section; cut.Exists() {
		section = []mgl64.Vec3{cut.Point, cut.Point.Add(cut.Normal)}
	}

	b.result.Command = b.Command
	b.result.Args, b.result.Err = b.Command.Bind(starlark.Tuple{
		command.Value(e.Through.Eye),
		command.Value(corner),
		command.Value(across),
		command.Value(down),
		starlark.Bool(e.Camera.Orthographic),
		starlark.Bool(seesThrough),
		starlark.Bool(e.SeesBackFaces()),
		starlark.String(b.Mode),
		starlark.String(moment.Clip),
		starlark.Float(moment.Seconds),
		command.Value(section),
	}, nil)
}

// Press implements Tool.
func (b *Box) Press(e *Env, down bool) bool {
	if down {
		b.From = new(e.At)
	}
	return !down && b.From != nil
}

// Type implements Tool.
func (*Box) Type(string) {}

// Result implements Tool.
func (b *Box) Result() Result { return b.result }

// Sketch implements Tool.
func (b *Box) Sketch(e *Env, s *Sketch) {
	if b.From == nil { // crosshairs
		s.line(Faded(white, 110), 1, mgl64.Vec2{0, e.At[1]}, mgl64.Vec2{float64(e.Size.X), e.At[1]})
		s.line(Faded(white, 110), 1, mgl64.Vec2{e.At[0], 0}, mgl64.Vec2{e.At[0], float64(e.Size.Y)})
		return
	}
	corners := []mgl64.Vec2{*b.From, {e.At[0], b.From[1]}, e.At, {b.From[0], e.At[1]}}
	s.Polygon(Faded(view.Hover, 30), 0, corners...)
	s.Polygon(view.Hover, 1, corners...)
}

// Status implements Tool.
func (*Box) Status() string { return "Drag: select in a box\tEsc: cancel" }
