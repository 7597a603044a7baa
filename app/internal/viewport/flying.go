package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/display/view"
)

const (
	lookRate            = 0.003 // radians for each point that the pointer travels
	secondsToCrossModel = 3     // at the usual speed
	slowestFlying       = 1e-4  // against the usual
	fastestFlying       = 1e3
)

type flySpeedParams struct {
	Factor float64 `default:"1.25" arg:"positive" help:"how much faster"`
}

type lookBehindParams struct {
	Seconds float64 `default:"1" help:"zero looks ahead again"`
}

func registerFlying(r *command.Registry, host Host) {
	// Flying stays level, whatever the pitch.
	declareOpposites[glideParams](r, host, opposites{
		positive: "fly_forward", positiveDoc: "Fly along the heading.",
		negative: "fly_back", negativeDoc: "Fly back from the heading.",
		move: func(v *Viewport, amount float64) { v.fly(view.Bearing(v.Camera.Yaw+math.Pi, 0), amount) },
	})
	declareOpposites[glideParams](r, host, opposites{
		positive: "fly_right", positiveDoc: "Fly to the right.",
		negative: "fly_left", negativeDoc: "Fly to the left.",
		move: func(v *Viewport, amount float64) { v.fly(view.Bearing(v.Camera.Yaw+math.Pi/2, 0), amount) },
	})
	declareOpposites[glideParams](r, host, opposites{
		positive: "fly_up", positiveDoc: "Fly up.",
		negative: "fly_down", negativeDoc: "Fly down.",
		move: func(v *Viewport, amount float64) { v.fly(mgl64.Vec3{0, 1, 0}, amount) },
	})
	declareOpposites[turnParams](r, host, opposites{
		positive: "turn_left", positiveDoc: "Turn left on the spot.",
		negative: "turn_right", negativeDoc: "Turn right on the spot.",
		move: func(v *Viewport, angle float64) { v.Camera.Look(angle, 0) },
	})
	declareOpposites[turnParams](r, host, opposites{
		positive: "look_down", positiveDoc: "Look down.",
		negative: "look_up", negativeDoc: "Look up.",
		move: func(v *Viewport, angle float64) { v.Camera.Look(0, angle) },
	})

	Declare(r, host, cameraCommand(command.Command{
		Name: "look", Doc: "Look round with the pointer.", Dragged: true, Unlisted: true,
	}), look)
	Declare(r, host, cameraCommand(command.Command{
		Name: "look_behind", Doc: "Look behind you.", Held: true,
	}), lookBehind)
	Declare(r, host, cameraCommand(command.Command{
		Name: "fly_speed", Doc: "Fly faster or slower.", Unlisted: true,
	}), changeFlySpeed)
}

func (v *Viewport) fly(direction mgl64.Vec3, seconds float64) {
	distance := seconds * v.FlySpeed * v.ModelSize() / secondsToCrossModel
	v.Camera.Target = v.Camera.Target.Add(direction.Mul(distance))
}

func look(v *Viewport, p DragParams) error {
	v.Camera.Look(-p.Dx*lookRate, p.Dy*lookRate)
	return nil
}

func lookBehind(v *Viewport, p lookBehindParams) error {
	v.Behind = p.Seconds > 0
	return nil
}

func changeFlySpeed(v *Viewport, p flySpeedParams) error {
	v.FlySpeed = mgl64.Clamp(v.FlySpeed*p.Factor, slowestFlying, fastestFlying)
	return nil
}
