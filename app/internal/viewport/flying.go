package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

const lookRate = 0.003 // radians for each point that the pointer travels

type flySpeedParams struct {
	Factor float64 `default:"1.25" arg:"positive" help:"how much faster"`
}

type lookBehindParams struct {
	Seconds float64 `default:"1" help:"zero looks ahead again"`
}

func registerFlying(r *command.Registry, host Host) {
	// Flying crosses the model in three seconds, and stays level whatever the pitch.
	fly := func(way func(yaw float64) mgl64.Vec3) func(*Viewport, float64) {
		return func(v *Viewport, amount float64) {
			v.Camera.Target = v.Camera.Target.Add(way(v.Camera.Yaw).Mul(amount * v.FlySpeed * v.ModelSize() / 3))
		}
	}
	held(r, host, [2]string{"fly_forward", "fly_back"}, [2]string{"Fly along the heading.", "Fly back from the heading."},
		glideParams.amount, fly(func(yaw float64) mgl64.Vec3 { return view.Bearing(yaw+math.Pi, 0) }))
	held(r, host, [2]string{"fly_right", "fly_left"}, [2]string{"Fly to the right.", "Fly to the left."},
		glideParams.amount, fly(func(yaw float64) mgl64.Vec3 { return view.Bearing(yaw+math.Pi/2, 0) }))
	held(r, host, [2]string{"fly_up", "fly_down"}, [2]string{"Fly up.", "Fly down."},
		glideParams.amount, fly(func(float64) mgl64.Vec3 { return mgl64.Vec3{0, 1, 0} }))
	held(r, host, [2]string{"turn_left", "turn_right"}, [2]string{"Turn left on the spot.", "Turn right on the spot."},
		turnParams.radians, func(v *Viewport, angle float64) { v.Camera.Look(angle, 0) })
	held(r, host, [2]string{"look_down", "look_up"}, [2]string{"Look down.", "Look up."},
		turnParams.radians, func(v *Viewport, angle float64) { v.Camera.Look(0, angle) })
	Declare(r, host, command.Command{Name: "look", Doc: "Look round with the pointer.", Dragged: true, Unlisted: true}, func(v *Viewport, p DragParams) error {
		v.Camera.Look(-p.Dx*lookRate, p.Dy*lookRate)
		return nil
	})
	Declare(r, host, command.Command{Name: "look_behind", Doc: "Look behind you.", Held: true}, func(v *Viewport, p lookBehindParams) error {
		v.Behind = p.Seconds > 0
		return nil
	})
	Declare(r, host, command.Command{Name: "fly_speed", Doc: "Fly faster or slower.", Unlisted: true}, func(v *Viewport, p flySpeedParams) error {
		v.FlySpeed = mgl64.Clamp(v.FlySpeed*p.Factor, 1e-4, 1e3)
		return nil
	})
}
