package viewport

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"go.starlark.net/starlark"

	"github.com/scorp/scorp/internal/command"
)

// Host owns a viewport.
type Host interface {
	// Visit runs work where the viewport lives, once that shows the scene that the call sees.
	Visit(call *command.Call, work func(*Viewport) error) error
	// Viewed is the viewport, for menus to read. Call it only where that lives.
	Viewed() *Viewport
	// Capture draws the view. Call it inside Visit, and the function that it returns outside.
	Capture(Framing) (wait func() (*image.RGBA, error), err error)
}

// Declare registers a command that works on the viewport. One that names no group is taken for a command of the
// camera: it goes in the View menu, and its key works during a tool.
func Declare[P any](r *command.Registry, host Host, c command.Command, run func(*Viewport, P) error) {
	c.Kind = command.Host
	c.ViewOnly = true
	c.Params = command.ParamsOf[P]()
	if c.Group == "" {
		c = cameraCommand(c)
	}
	c.Unlisted = c.Unlisted || c.Held
	c.Run = func(call *command.Call) (starlark.Value, error) {
		return nil, host.Visit(call, func(v *Viewport) error { return run(v, command.Decode[P](call.Args)) })
	}
	r.MustAdd(&c)
}

// Register adds the commands of this package.
func Register(r *command.Registry, host Host) {
	registerCamera(r, host)
	registerFlying(r, host)
	registerDisplay(r, host)
	registerSection(r, host)
	registerQuad(r, host)
	registerCameras(r, host)
	registerClips(r, host)
	registerScreenshot(r, host)
}

// noParams is the parameters of a command that has none.
type noParams struct{}

type switchParams struct {
	On *bool `help:"on or off; the opposite of now if not given"`
}

func (p switchParams) apply(setting *bool) {
	if p.On == nil {
		*setting = !*setting
	} else {
		*setting = *p.On
	}
}

// Switch registers a command that turns a setting on and off, and has a check mark in its menu.
func Switch(r *command.Registry, host Host, c command.Command, setting func(*Viewport) *bool) {
	c.Checked = func(string) bool { return *setting(host.Viewed()) }
	Declare(r, host, c, func(v *Viewport, p switchParams) error {
		p.apply(setting(v))
		return nil
	})
}

// DragParams starts the parameters of a command that a drag can run.
type DragParams struct {
	Dx float64 `help:"the pointer's travel to the right, in pixels"`
	Dy float64 `help:"its travel down"`
}

// heldParams is the parameters of a command that lasts while its key is down.
type heldParams interface {
	// amount is how far to go in one step.
	amount() float64
}

type turnParams struct {
	Seconds float64 `default:"0.1" help:"for how long"`
	Rate    float64 `default:"90" unit:"angle" help:"degrees a second"`
}

// amount is in radians.
func (p turnParams) amount() float64 { return mgl64.DegToRad(math.Mod(p.Seconds*p.Rate, 360)) }

type glideParams struct {
	Seconds float64 `default:"0.1" min:"-100" max:"100" help:"for how long"`
	Rate    float64 `default:"1" min:"-100" max:"100" help:"how fast, against the usual"`
}

func (p glideParams) amount() float64 { return p.Seconds * p.Rate }

// opposites is two held commands of the camera that undo each other.
type opposites struct {
	positive, positiveDoc string
	negative, negativeDoc string
	move                  func(v *Viewport, amount float64)
}

func declareOpposites[P heldParams](r *command.Registry, host Host, pair opposites) {
	declare := func(name, doc, opposite string, sign float64) {
		c := cameraCommand(command.Command{Name: name, Doc: doc, Held: true, Opposite: opposite})
		Declare(r, host, c, func(v *Viewport, p P) error {
			pair.move(v, sign*p.amount())
			return nil
		})
	}
	declare(pair.positive, pair.positiveDoc, pair.negative, 1)
	declare(pair.negative, pair.negativeDoc, pair.positive, -1)
}

// cameraCommand puts c in the View menu, and lets its key work in the middle of a drag.
func cameraCommand(c command.Command) command.Command {
	c.Group = "View"
	c.DuringTool = true
	return c
}
