package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/pick"
)

// Rates of the pointer, for each point that it travels.
const (
	orbitRate = 0.01 // radians
	dollyRate = 0.005
)

// DragParams starts the parameters of a command that a drag can run.
type DragParams struct {
	Dx float64 `help:"the pointer's travel to the right, in pixels"`
	Dy float64 `help:"its travel down"`
}

type turnParams struct {
	Seconds float64 `default:"0.1" help:"for how long"`
	Rate    float64 `default:"90" unit:"angle" help:"degrees a second"`
}

type glideParams struct {
	Seconds float64 `default:"0.1" min:"-100" max:"100" help:"for how long"`
	Rate    float64 `default:"1" min:"-100" max:"100" help:"how fast, against the usual"`
}

type zoomParams struct {
	Factor        float64 `default:"1.15" arg:"positive" help:"how much larger things look"`
	TowardPointer bool    `help:"keep what is under the pointer in its place"`
}

type lookParams struct {
	Side string `arg:"required" choices:"front,back,right,left,top,bottom" help:"where the camera goes; the front is +z"`
}

// Sides gives the yaw and the pitch of each axis view.
var Sides = map[string][2]float64{
	"front": {0, 0}, "back": {math.Pi, 0}, "right": {math.Pi / 2, 0}, "left": {-math.Pi / 2, 0}, "top": {0, math.Pi / 2}, "bottom": {0, -math.Pi / 2},
}

// held declares two held commands that undo each other. move gets a negative amount for the second.
func held[P any](r *command.Registry, host Host, names, docs [2]string, amount func(P) float64, move func(*Viewport, float64)) {
	for i, sign := range [2]float64{1, -1} {
		Declare(r, host, command.Command{Name: names[i], Doc: docs[i], Held: true, Opposite: names[1-i]}, func(v *Viewport, p P) error {
			move(v, sign*amount(p))
			return nil
		})
	}
}

func (p turnParams) radians() float64 { return mgl64.DegToRad(math.Mod(p.Seconds*p.Rate, 360)) }
func (p glideParams) amount() float64 { return p.Seconds * p.Rate }

func registerCamera(r *command.Registry, host Host) {
	Declare(r, host, command.Command{Name: "orbit", Doc: "Swing the camera round its target.", Dragged: true, Unlisted: true}, func(v *Viewport, p DragParams) error {
		v.Camera.Orbit(-p.Dx*orbitRate, p.Dy*orbitRate)
		return nil
	})
	Declare(r, host, command.Command{Name: "pan", Doc: "Slide the view.", Dragged: true, Unlisted: true}, func(v *Viewport, p DragParams) error {
		share := v.Style.Scale / float64(v.Size.Y)
		v.Camera.Pan(-p.Dx*share, p.Dy*share)
		return nil
	})
	Declare(r, host, command.Command{Name: "dolly", Doc: "Zoom by dragging.", Dragged: true, Unlisted: true}, func(v *Viewport, p DragParams) error {
		v.zoom(math.Exp(-p.Dy*dollyRate), false)
		return nil
	})
	Declare(r, host, command.Command{Name: "zoom", Doc: "Move the camera nearer or further.", Repeats: true, Unlisted: true}, func(v *Viewport, p zoomParams) error {
		v.zoom(p.Factor, p.TowardPointer)
		return nil
	})
	Declare(r, host, command.Command{Name: "frame", Doc: "Frame and orbit the selection, or everything if nothing is selected."}, func(v *Viewport, _ struct{}) error {
		box := v.Seen().Focus.Box
		if box.Empty() {
			box = v.Box()
		}
		v.Frame(box)
		return nil
	})
	Declare(r, host, command.Command{Name: "frame_all", Doc: "Frame and orbit everything."}, func(v *Viewport, _ struct{}) error {
		v.Frame(v.Box())
		return nil
	})
	Declare(r, host, command.Command{Name: "look_from", Doc: "Look along an axis."}, func(v *Viewport, p lookParams) error {
		v.Camera.Yaw, v.Camera.Pitch = Sides[p.Side][0], Sides[p.Side][1]
		return nil
	})
	held(r, host, [2]string{"yaw_right", "yaw_left"}, [2]string{"Carry the camera round to the right.", "Carry the camera round to the left."},
		turnParams.radians, func(v *Viewport, angle float64) { v.Camera.Orbit(angle, 0) })
	held(r, host, [2]string{"pitch_up", "pitch_down"}, [2]string{"Carry the camera up and over.", "Carry the camera down and under."},
		turnParams.radians, func(v *Viewport, angle float64) { v.Camera.Orbit(0, angle) })
	held(r, host, [2]string{"zoom_in", "zoom_out"}, [2]string{"Glide nearer.", "Glide further away."},
		glideParams.amount, func(v *Viewport, amount float64) { v.zoom(math.Exp(amount), false) })
	held(r, host, [2]string{"pan_right", "pan_left"}, [2]string{"Slide the camera to the right.", "Slide the camera to the left."},
		glideParams.amount, func(v *Viewport, amount float64) { v.Camera.Pan(amount, 0) })
	held(r, host, [2]string{"pan_up", "pan_down"}, [2]string{"Slide the camera up.", "Slide the camera down."},
		glideParams.amount, func(v *Viewport, amount float64) { v.Camera.Pan(0, amount) })
}

func (v *Viewport) zoom(factor float64, towardPointer bool) {
	still := v.Camera.Target
	if towardPointer && v.Pointer != nil {
		// Heading for the surface itself, the camera slows as it nears, and never passes through.
		current := v.View()
		ray := v.Ray(&current, *v.Pointer)
		_, _, back := v.Camera.Axes()
		still, _ = ray.Meets(still, back)
		if hit, ok := pick.CastIn(v.Seen().Index, ray); ok && !v.Camera.Orthographic {
			depth := -current.ToEye(hit.Point)[2]
			still = hit.Point
			v.Camera.Target = current.Eye.Sub(back.Mul(depth))
			v.Camera.Distance = depth
		}
	}
	v.Camera.Zoom(1/factor, still, v.ModelSize())
}
