package tool

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

var vectorType = reflect.TypeFor[mgl64.Vec3]()

// motion is one way of turning the pointer's travel into an operation's main number.
type motion func(*Drag, *Env)

// motionOf returns nil for a command with no main number, which is a first parameter that the pointer can set.
func motionOf(c *command.Command) motion {
	if c.Kind != command.Edit || len(c.Params) == 0 || c.Params[0].Pointed || Sketchable(c) {
		return nil
	}
	p := &c.Params[0]
	isFloat := p.Type.Kind() == reflect.Float64
	isVector := p.Type == vectorType
	switch {
	case p.Unit == "factor" && (isFloat || isVector):
		return (*Drag).scale
	case p.Unit == "length" && isVector && !p.Spread && c.Needs != 0 && p.Initial == "":
		return (*Drag).move
	case p.Unit == "angle" && isFloat && directionOf(c) >= 0:
		return (*Drag).turn
	case p.Unit == "length" && isFloat && directionOf(c) >= 0:
		return (*Drag).push
	case isFloat || p.Type.Kind() == reflect.Int || isVector && p.Spread:
		return (*Drag).slide
	}
	return nil
}

func directionOf(c *command.Command) int {
	return slices.IndexFunc(c.Params, func(p command.Param) bool { return p.Unit == "direction" })
}

// Draggable reports whether a command has a main number.
func Draggable(c *command.Command) bool { return motionOf(c) != nil }

// Constraint holds a drag to one axis, or to the plane across it. The zero value is free.
type Constraint struct {
	Axis  int // 1 to 3
	Plane bool
}

func (c Constraint) allows(k int) bool { return c.Axis == 0 || (k == c.Axis-1) != c.Plane }

func (c Constraint) String() string {
	switch {
	case c.Axis == 0:
		return ""
	case c.Plane:
		return " across " + "XYZ"[c.Axis-1:c.Axis]
	}
	return " along " + "XYZ"[c.Axis-1:c.Axis]
}

// Drag sets an operation's main number with the pointer or the keyboard, and previews it.
type Drag struct {
	Constraint
	// Held ends it when the button comes up. Otherwise a click does.
	Held bool
	// Anchor is the point that follows the pointer, or that things turn about. Normal is the way that faces are pushed.
	Anchor, Normal mgl64.Vec3

	command       *command.Command
	initial, args command.Args
	motion        motion
	axes          mgl64.Mat3
	start         mgl64.Vec2
	startRay      pick.Ray
	typed         string
	unit          scene.Unit
	exact         *float64 // what is typed, once it makes sense
	err           error
	shown         string
	cue           *cue
	guide         mgl64.Vec3 // the line to draw through the anchor
	turned        float64    // whole turns count, so the angle is kept from one move to the next
	turnedAbout   mgl64.Vec3
}

// NewDrag starts to drag a Draggable command from a point of the view.
func NewDrag(e *Env, c *command.Command, args command.Args, start mgl64.Vec2) *Drag {
	focus := &e.Base.Focus
	d := &Drag{
		command: c, initial: args, args: args, motion: motionOf(c), axes: e.Axes.of(focus), start: start, startRay: e.Through.Ray(start),
		Anchor: e.Camera.Target, Normal: focus.Normal, unit: e.Scene().Unit(),
	}
	if !focus.Box.Empty() {
		d.Anchor = focus.Box.Centre()
		if c.Needs&(command.Faces|command.Objects) == command.Faces {
			d.Anchor = focus.Surface
		}
	}
	return d
}

func (d *Drag) axis() mgl64.Vec3 { return d.axes.Col(d.Axis - 1) }

// Follow implements Tool.
func (d *Drag) Follow(e *Env) {
	d.args = slices.Clone(d.args)
	d.cue = nil
	d.guide = mgl64.Vec3{}
	if d.Axis != 0 {
		d.guide = d.axis()
	}
	d.motion(d, e)
}

// aim sets the command's direction, or with zero gives it back its default.
func (d *Drag) aim(direction mgl64.Vec3) {
	if at := directionOf(d.command); direction == (mgl64.Vec3{}) {
		d.args[at] = d.initial[at]
	} else {
		d.args[at] = command.Value(direction)
	}
}

// Button implements Tool.
func (d *Drag) Button(_ *Env, down bool) bool {
	if d.Held && !down && d.typed == "" {
		return true
	}
	// While a value is being typed the button may come up, and Enter then ends it.
	d.Held = d.Held && down
	return down
}

// Type implements Tool.
func (d *Drag) Type(text string) {
	switch axis := strings.Index("xyzXYZ", text); {
	case len(text) == 1 && axis >= 0:
		if wanted := (Constraint{axis%3 + 1, axis >= 3}); d.Constraint != wanted {
			d.Constraint = wanted
		} else {
			d.Constraint = Constraint{}
		}
	case text == "\b":
		runes := []rune(d.typed)
		d.typed = string(runes[:max(0, len(runes)-1)])
	case d.typed != "" || strings.ContainsAny(text, "0123456789.,-+(p"):
		d.typed += text
	}
	d.exact, d.err = nil, nil
	if d.typed != "" {
		var value float64
		value, d.err = quantity.Parse(d.typed, d.command.Params[0].Unit, d.unit)
		if d.err == nil {
			d.exact = &value
		}
	}
}

// Result implements Tool.
func (d *Drag) Result() Result {
	if d.err != nil {
		return Result{Err: d.err}
	}
	args, err := d.command.Bind(starlark.Tuple(d.args), nil)
	if err != nil {
		return Result{Err: err}
	}
	return Result{Command: d.command, Args: args, Preview: true}
}

// Sketch implements Tool.
func (d *Drag) Sketch(e *Env, s *Sketch) {
	if d.guide != (mgl64.Vec3{}) {
		colour := white
		if d.Axis != 0 {
			colour = view.AxisColour[d.Axis-1]
		}
		from := e.project(d.Anchor)
		if way := e.project(d.Anchor.Add(d.guide.Mul(e.Through.PixelSize(d.Anchor)))).Sub(from); way.Len() > 0.05 {
			way = way.Normalize().Mul(float64(e.Size.X + e.Size.Y))
			s.line(faded(colour, 200), 1.5, from.Sub(way), from.Add(way))
		}
	}
	if unit := d.command.Params[0].Unit; unit == "angle" || unit == "factor" {
		s.line(faded(white, 130), 1, e.project(d.Anchor), e.At)
	}
	if now := e.Base.Index.Scene(); now.Softness().Radius > 0 && now.Selection().Mode() != scene.ObjectMode && d.command.Traits.Has(command.Soft) {
		s.Polygon(faded(white, 130), 1, Regular(e.project(d.Anchor), now.Softness().Radius/e.Through.PixelSize(d.Anchor), 64, 0)...)
	}
	d.cue.sketch(e, s)
	text := d.shown
	if d.typed != "" {
		text = d.typed + "|"
	}
	if d.exact != nil && d.typed != quantity.Format(*d.exact) {
		text += " = " + quantity.Format(*d.exact)
	}
	s.label(e.At.Add(mgl64.Vec2{e.points(18), e.points(14)}), fmt.Sprint(d.command.Title(), d.Constraint, ": ", text))
}

// Hint implements Tool.
func (d *Drag) Hint() string {
	finish := "Click or Enter: done"
	if d.Held {
		finish = "Let go: done"
	}
	return finish + "\tEsc: cancel\tType a value: exact\tX, Y, Z: along an axis\tCtrl: snap on or off"
}
