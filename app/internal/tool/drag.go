package tool

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/app/internal/quantity"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/pick"
	"github.com/scorp/scorp/scene"
)

// Drag sets an operation's main number with the pointer or the keyboard, and previews it.
type Drag struct {
	Constraint
	// Held ends it when the button comes up. Otherwise a click does.
	Held bool
	// Anchor is the point that follows the pointer, or that things turn about. Normal is the way that faces are pushed.
	Anchor, Normal mgl64.Vec3
	// Limit is the most that the pointer sets a size to, if it is not zero.
	Limit float64

	// Fixed at the start.
	command  *command.Command
	initial  command.Args
	motion   motion
	axes     mgl64.Mat3
	start    mgl64.Vec2
	startRay pick.Ray
	numbers  quantity.Reader
	diameter float64 // of the selected cylinders

	// From the keyboard.
	typed    string
	exact    *float64 // what is typed, once it makes sense
	formula  string   // of that, if it uses a parameter
	typedErr error

	// From the latest Follow.
	args    command.Args
	shown   string // the value, for the label
	marker  *marker
	guide   mgl64.Vec3 // the line to draw through the anchor
	section *section
	snap    *command.Snap // or nil

	// Whole turns count, so the angle is kept from one move to the next.
	turned      float64
	turnedAbout mgl64.Vec3
}

// NewDrag starts to drag a Draggable command from a point of the view.
func NewDrag(e *Env, c *command.Command, args command.Args, start mgl64.Vec2) *Drag {
	focus := &e.Base.Focus
	d := &Drag{
		Anchor:   e.Camera.Target,
		Normal:   focus.Normal,
		command:  c,
		initial:  args,
		args:     args,
		motion:   motionOf(c),
		axes:     e.Axes.of(focus),
		start:    start,
		startRay: e.Through.Ray(start),
		numbers:  e.numbers(),
	}
	if !focus.Box.Empty() {
		d.Anchor = focus.Box.Centre()
		needsOnlyFaces := c.Needs&(command.Faces|command.Objects) == command.Faces
		if needsOnlyFaces {
			d.Anchor = focus.Surface
		}
	}
	d.takeHandle(e)
	return d
}

// axis is the direction of the constraint, which must not be free.
func (d *Drag) axis() mgl64.Vec3 { return d.axes.Col(d.Axis - 1) }

// Follow implements Tool.
func (d *Drag) Follow(e *Env) {
	d.args = slices.Clone(d.args)
	d.marker = nil
	d.guide = mgl64.Vec3{}
	if d.Axis != 0 {
		d.guide = d.axis()
	}
	d.snap = nil
	d.motion(d, e)
	if at := d.command.ParamMeaning(command.MeansSnap); at >= 0 {
		d.args[at] = d.command.Params[at].Default
		if d.snap != nil {
			d.args[at] = d.snap.Value()
		}
	}
}

// IsAtLimit reports a size that the pointer would make larger.
func (d *Drag) IsAtLimit() bool {
	return d.Limit > 0 && d.exact == nil && command.As[float64](d.args[0]) >= d.Limit
}

// setDirection sets the command's direction, or with zero gives it back its default.
func (d *Drag) setDirection(direction mgl64.Vec3) {
	at := d.command.DirectionParam()
	if direction == (mgl64.Vec3{}) {
		d.args[at] = d.initial[at]
	} else {
		d.args[at] = command.Value(direction)
	}
}

// Press implements Tool.
func (d *Drag) Press(_ *Env, down bool) bool {
	if d.Held && !down && d.typed == "" {
		return true
	}
	// While a value is being typed the button may come up, and Enter then ends it.
	d.Held = d.Held && down
	return down
}

// Type implements Tool.
func (d *Drag) Type(text string) {
	const startsValue = "0123456789.,-+(p" // p is for pi
	wanted, isAxisKey := constraintKeys[text]
	switch {
	case d.numbers.EndsInName(d.typed + text):
		d.typed += text
	case isAxisKey && d.Constraint == wanted:
		d.Constraint = Constraint{}
	case isAxisKey:
		d.Constraint = wanted
	case text == backspace:
		d.typed = withoutLastRune(d.typed)
	case d.typed != "" || strings.ContainsAny(text, startsValue):
		d.typed += text
	}

	d.exact, d.typedErr = nil, nil
	if d.typed == "" {
		return
	}
	typed, err := d.numbers.Read(d.typed, d.command.Params[0].Unit)
	if err != nil {
		d.typedErr = err
		return
	}
	d.exact = &typed.Value
	d.formula = typed.Formula
}

// Retry makes ready for another value, after one that was typed has failed. It reports false if none was typed.
func (d *Drag) Retry() bool {
	wasTyped := d.typed != ""
	d.Held = false
	d.typed = ""
	d.exact = nil
	return wasTyped
}

// Result implements Tool.
func (d *Drag) Result() Result {
	if d.typedErr != nil {
		return Result{Err: d.typedErr}
	}
	written := slices.Clone(d.args)
	if d.exact != nil && d.formula != "" {
		written[0] = withFormula(written[0], *d.exact, d.formula)
	}
	args, err := d.command.Bind(starlark.Tuple(written), nil)
	if err != nil {
		return Result{Err: err}
	}
	return Result{Command: d.command, Args: args, Preview: true}
}

// withFormula puts a formula wherever an argument has its value, or the opposite of that.
func withFormula(argument starlark.Value, value float64, formula string) starlark.Value {
	if numbers, isVector := argument.(starlark.Tuple); isVector {
		written := make(starlark.Tuple, len(numbers))
		for k, number := range numbers {
			written[k] = withFormula(number, value, formula)
		}
		return written
	}
	switch number := command.As[float64](argument); {
	case number == 0:
	case number == value:
		return starlark.String(formula)
	case number == -value:
		return starlark.String("-(" + formula + ")")
	}
	return argument
}

// Sketch implements Tool.
func (d *Drag) Sketch(e *Env, s *Sketch) {
	d.section.sketch(e, s)
	d.sketchGuide(e, s)
	if unit := d.command.Params[0].Unit; unit == command.Angle || unit == command.Factor {
		s.line(Faded(white, 130), 1, e.project(d.Anchor), e.At)
	}
	d.sketchSoftRadius(e, s)
	d.marker.sketch(e, s)
	s.label(e.besidePointer(), d.command.Title()+d.Constraint.String()+": "+d.valueText())
}

// sketchGuide draws the guide right across the view, unless it points at the eye.
func (d *Drag) sketchGuide(e *Env, s *Sketch) {
	if d.guide == (mgl64.Vec3{}) {
		return
	}
	anchor := e.project(d.Anchor)
	onePixelOn := d.Anchor.Add(d.guide.Mul(e.Through.PixelSize(d.Anchor)))
	direction := e.project(onePixelOn).Sub(anchor)
	if direction.Len() > 0.05 {
		reach := direction.Normalize().Mul(float64(e.Size.X + e.Size.Y))
		s.line(Faded(d.colour(), 200), 1.5, anchor.Sub(reach), anchor.Add(reach))
	}
}

func (d *Drag) sketchSoftRadius(e *Env, s *Sketch) {
	base := e.Base.Index.Scene()
	radius := base.Softness().Radius
	if radius > 0 && base.Selection().Mode() != scene.ObjectMode && d.command.Traits.Has(command.Soft) {
		circle := Regular(e.project(d.Anchor), radius/e.Through.PixelSize(d.Anchor), 64, 0)
		s.Polygon(Faded(white, 130), 1, circle...)
	}
}

// valueText is the dragged value, or what is being typed and what that comes to.
func (d *Drag) valueText() string {
	if d.typed == "" && d.IsAtLimit() {
		return d.shown + ", the most that fits"
	}
	if d.typed == "" {
		return d.shown
	}
	text := d.typed + "|"
	if d.exact != nil && d.typed != quantity.Format(*d.exact) {
		text += " = " + quantity.Format(*d.exact)
	}
	return text
}

// Status implements Tool.
func (d *Drag) Status() string {
	finish := "Click or Enter: done"
	if d.Held {
		finish = "Let go: done"
	}
	if d.diameter > 0 {
		return finish + "\tEsc: cancel\tType a diameter: exact\tCtrl: snap on or off"
	}
	return finish + "\tEsc: cancel\tType a value: exact\tX, Y, Z: along an axis\tCtrl: snap on or off"
}
