package tool

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/interact"
	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
)

// mostEscapes in a row put away even a tool that asks to stay.
const mostEscapes = 3

// Driver is the Tool that runs one of package interact, and is that one's view.
type Driver struct {
	pointing
	drawing
	// Shift is whether that key is down.
	Shift bool
	// Fault is the error of the latest event, and Reports the lines printed since they were last taken.
	Fault   error
	Reports []string

	tool    interact.Tool
	command *command.Command // nil for a tool that only measures
	args    command.Args

	result      Result
	ended, stay bool
	dragged     string
	isDown      bool
	escapes     int
	camera      *view.Camera // as it was before the tool turned it
}

// Drive starts a tool for a command, which may be nil.
func Drive(t interact.Tool, c *command.Command, args command.Args) *Driver {
	return &Driver{tool: t, command: c, args: args}
}

// Send gives the tool an event and then a move, and reports whether it has finished or is to be put away.
func (d *Driver) Send(e *Env, event interact.Event) (ended bool) {
	d.env = e
	d.Fault = nil
	d.ended, d.stay = false, false
	camera := e.Camera
	d.handle(event)
	if e.Camera != camera {
		e.Through = new(e.View())
	}
	switch event.Kind {
	case interact.Move:
		return d.ended
	case interact.Escape:
		d.escapes++
	default:
		d.escapes = 0
	}
	isDismissed := event.Kind == interact.Escape || event.Kind == interact.Undo || event.Kind == interact.Leave
	if isDismissed && !d.ended && (!d.stay || event.Kind == interact.Leave || d.escapes >= mostEscapes) {
		d.Close()
	}
	if !d.ended {
		d.handle(interact.Event{Kind: interact.Move})
	}
	return d.ended
}

func (d *Driver) handle(event interact.Event) {
	defer func() {
		if cause := recover(); cause != nil {
			d.Fault = fmt.Errorf("the tool has a bug: %v", cause)
		}
	}()
	event.Shift = d.Shift
	if d.isDown {
		event.Handle = d.dragged
	} else if event.Kind != interact.Choose {
		event.Handle = d.handleAt(d.env)
	}
	if event.Kind == interact.Press || event.Kind == interact.Release {
		d.isDown = event.Kind == interact.Press
		d.dragged = event.Handle
	}
	d.drawing = drawing{lit: event.Handle}
	d.result = Result{}
	if err := d.tool.Handle(d, event); err != nil && d.Fault == nil {
		d.Fault = err
	}
}

// IsDown reports that the left button is.
func (d *Driver) IsDown() bool { return d.isDown }

// HasEnded reports what the latest Send did.
func (d *Driver) HasEnded() bool { return d.ended }

// Follow implements Tool.
func (d *Driver) Follow(e *Env) { d.Send(e, interact.Event{Kind: interact.Move}) }

// Press implements Tool.
func (d *Driver) Press(e *Env, down bool) bool {
	if down {
		return d.Send(e, interact.Event{Kind: interact.Press})
	}
	return d.isDown && d.Send(e, interact.Event{Kind: interact.Release})
}

// Type implements Tool.
func (d *Driver) Type(text string) {
	if text == backspace {
		d.Send(d.env, interact.Event{Kind: interact.Backspace})
	} else {
		d.Send(d.env, interact.Event{Kind: interact.Text, Text: text})
	}
}

// Result implements Tool.
func (d *Driver) Result() Result { return d.result }

// Sketch implements Tool.
func (d *Driver) Sketch(e *Env, s *Sketch) { d.sketch(e, s) }

// Status implements Tool.
func (d *Driver) Status() string { return d.hint }

// Report implements interact.View.
func (d *Driver) Report(line string) { d.Reports = append(d.Reports, line) }

// Preview implements interact.View.
func (d *Driver) Preview(arguments ...interact.Argument) {
	if args, ok := d.bind(arguments); ok && !d.ended {
		d.result = Result{Command: d.command, Args: args, Preview: true, Unfinished: takesPath(d.command)}
	}
}

// Finish implements interact.View.
func (d *Driver) Finish(arguments ...interact.Argument) {
	if args, ok := d.bind(arguments); ok {
		d.result = Result{Command: d.command, Args: args}
		d.ended, d.isDown = true, false
	}
}

// bind lays some arguments over those that the tool started with. If they will not do, that is the tool's fault.
func (d *Driver) bind(arguments []interact.Argument) (command.Args, bool) {
	if d.command == nil || d.command.Kind != command.Edit {
		return nil, false
	}
	args := slices.Clone(d.args)
	for _, pair := range command.NamedArgs(arguments) {
		at, err := d.command.ParamIndex(command.As[string](pair[0]))
		if err != nil {
			d.Fault = err
			return nil, false
		}
		args[at] = pair[1]
	}
	var named []starlark.Tuple
	for i, p := range d.command.Params {
		named = append(named, command.Named(p.Name, args[i]))
	}
	args, err := d.command.Bind(nil, named)
	if err != nil {
		d.Fault = err
	}
	return args, err == nil
}

// Look implements interact.View.
func (d *Driver) Look(point, normal mgl64.Vec3) {
	c := &d.env.Camera
	if d.camera == nil {
		d.camera = new(*c)
	}
	normal = geom.Unit(normal)
	c.Target = c.Target.Sub(normal.Mul(c.Target.Sub(point).Dot(normal)))
	c.Pitch = math.Asin(mgl64.Clamp(normal[1], -1, 1))
	c.Yaw = 0
	if math.Hypot(normal[0], normal[2]) > 1e-9 {
		c.Yaw = math.Atan2(normal[0], normal[2])
	}
	c.Orthographic = true
}

// Include implements interact.View.
func (d *Driver) Include(points ...mgl64.Vec3) {
	const margin, mostSteps = 70, 100 // points
	e := d.env
	isCut := func(p mgl64.Vec3) bool {
		at, inFront := new(e.View()).Project(p)
		return !inFront || !e.shows(at.Sub(e.offset(margin, margin))) || !e.shows(at.Add(e.offset(margin, margin)))
	}
	if !slices.ContainsFunc(points, isCut) {
		return
	}
	e.Camera.Target = geom.Mean(points)
	for step := 0; step < mostSteps && slices.ContainsFunc(points, isCut); step++ {
		e.Camera.Distance *= 1.2
	}
}

// LookBack undoes Look.
func (d *Driver) LookBack() {
	if was := d.camera; was != nil {
		c := &d.env.Camera
		c.Yaw, c.Pitch, c.Orthographic = was.Yaw, was.Pitch, was.Orthographic
		if c.Distance > was.Distance { // what fills the view square on needs more room at a slant
			c.Distance *= 1.4
		}
		d.camera = nil
	}
}

// Close implements interact.View.
func (d *Driver) Close() {
	d.result = Result{}
	d.ended = true
}

// Stay implements interact.View.
func (d *Driver) Stay() { d.stay = true }

// Inside implements interact.View.
func (*Driver) Inside(inside.Key) {}
