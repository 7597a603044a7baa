package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/internal/files/picture"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
)

// Rates of the pointer, for each point that it travels.
const (
	orbitRate = 0.01 // radians
	dollyRate = 0.005
)

type zoomParams struct {
	Factor        float64 `default:"1.15" arg:"positive" help:"how much larger things look"`
	TowardPointer bool    `help:"keep what is under the pointer in its place"`
}

type lookParams struct {
	Side         string `arg:"required" choices:"front,back,right,left,top,bottom" help:"where the camera goes; the front is +z"`
	Orthographic bool   `help:"see without perspective, until the camera is swung round"`
}

// Sides gives the yaw and the pitch of each axis view.
var Sides = map[string][2]float64{
	"front":  {0, 0},
	"back":   {math.Pi, 0},
	"right":  {math.Pi / 2, 0},
	"left":   {-math.Pi / 2, 0},
	"top":    {0, math.Pi / 2},
	"bottom": {0, -math.Pi / 2},
}

func registerCamera(r *command.Registry, host Host) {
	Declare(r, host, cameraCommand(command.Command{
		Name: "orbit", Doc: "Swing the camera round its target.", Dragged: true, Unlisted: true,
	}), orbit)
	Declare(r, host, cameraCommand(command.Command{
		Name: "pan", Doc: "Slide the view.", Dragged: true, Unlisted: true,
	}), pan)
	Declare(r, host, cameraCommand(command.Command{
		Name: "dolly", Doc: "Zoom by dragging.", Dragged: true, Unlisted: true,
	}), dolly)
	Declare(r, host, cameraCommand(command.Command{
		Name: "zoom", Doc: "Move the camera nearer or further.", Repeats: true, Unlisted: true,
	}), zoom)
	Declare(r, host, cameraCommand(command.Command{
		Name: "frame", Icon: "focus", Aliases: []string{"zoom to fit"},
		Doc: "Frame and orbit the selection, or everything if nothing is selected.",
	}), frameSelection)
	Declare(r, host, cameraCommand(command.Command{
		Name: "frame_all", Icon: "maximize", Doc: "Frame and orbit everything.",
	}), frameAll)
	Declare(r, host, cameraCommand(command.Command{Name: "look_from", Doc: "Look along an axis."}), lookFrom)

	declareOpposites[turnParams](r, host, opposites{
		positive: "yaw_right", positiveDoc: "Carry the camera round to the right.",
		negative: "yaw_left", negativeDoc: "Carry the camera round to the left.",
		move: func(v *Viewport, angle float64) { v.Camera.Orbit(angle, 0) },
	})
	declareOpposites[turnParams](r, host, opposites{
		positive: "pitch_up", positiveDoc: "Carry the camera up and over.",
		negative: "pitch_down", negativeDoc: "Carry the camera down and under.",
		move: func(v *Viewport, angle float64) { v.Camera.Orbit(0, angle) },
	})
	declareOpposites[glideParams](r, host, opposites{
		positive: "zoom_in", positiveDoc: "Glide nearer.",
		negative: "zoom_out", negativeDoc: "Glide further away.",
		move: func(v *Viewport, amount float64) { v.zoomAbout(v.Camera.Target, math.Exp(amount)) },
	})
	declareOpposites[glideParams](r, host, opposites{
		positive: "pan_right", positiveDoc: "Slide the camera to the right.",
		negative: "pan_left", negativeDoc: "Slide the camera to the left.",
		move: func(v *Viewport, amount float64) { v.Camera.Pan(amount, 0) },
	})
	declareOpposites[glideParams](r, host, opposites{
		positive: "pan_up", positiveDoc: "Slide the camera up.",
		negative: "pan_down", negativeDoc: "Slide the camera down.",
		move: func(v *Viewport, amount float64) { v.Camera.Pan(0, amount) },
	})
}

func orbit(v *Viewport, p DragParams) error {
	v.Camera.Orbit(-p.Dx*orbitRate, p.Dy*orbitRate)
	if v.autoOrthographic {
		v.Camera.Orthographic = false
		v.autoOrthographic = false
	}
	return nil
}

func pan(v *Viewport, p DragParams) error {
	heightsPerPoint := v.Style.Scale / float64(v.Size.Y)
	v.Camera.Pan(-p.Dx*heightsPerPoint, p.Dy*heightsPerPoint)
	return nil
}

func dolly(v *Viewport, p DragParams) error {
	v.zoomAbout(v.Camera.Target, math.Exp(-p.Dy*dollyRate))
	return nil
}

func zoom(v *Viewport, p zoomParams) error {
	if p.TowardPointer && v.Pointer != nil {
		v.zoomToward(*v.Pointer, p.Factor)
	} else {
		v.zoomAbout(v.Camera.Target, p.Factor)
	}
	return nil
}

func frameSelection(v *Viewport, _ noParams) error {
	box := v.Seen().Focus.Box
	if box.Empty() {
		box = v.Box()
	}
	v.Frame(box)
	return nil
}

func frameAll(v *Viewport, _ noParams) error {
	box := v.Box()
	s := v.Scene()
	for h, o := range s.Objects() {
		if o.Picture == nil || !s.Visible(h) {
			continue
		}
		size := picture.SizeOf(o.Picture.Name, o.Picture.Data)
		half := mgl64.Vec3{0.5, 0.5 * float64(size.Y) / float64(max(1, size.X)), 0}
		box = box.Join(mesh.Box{Min: half.Mul(-1), Max: half}.Transformed(s.World(h)))
	}
	v.Frame(box)
	return nil
}

func lookFrom(v *Viewport, p lookParams) error {
	angles := Sides[p.Side]
	v.Camera.Yaw, v.Camera.Pitch = angles[0], angles[1]
	if p.Orthographic && !v.Camera.Orthographic {
		v.Camera.Orthographic = true
		v.autoOrthographic = true
	}
	return nil
}

// zoomAbout makes things look larger by a factor, and keeps a point still on the screen.
func (v *Viewport) zoomAbout(still mgl64.Vec3, factor float64) {
	v.Camera.Zoom(1/factor, still, v.ModelSize())
}

// zoomToward keeps what is under a pixel in its place.
func (v *Viewport) zoomToward(pixel mgl64.Vec2, factor float64) {
	current := v.View()
	ray := v.Ray(&current, pixel)
	_, _, back := v.Camera.Axes()
	still, _ := ray.Meets(v.Camera.Target, back)
	if hit, ok := pick.CastIn(v.Seen().Index, ray); ok && !v.Camera.Orthographic {
		// With its target at the depth of the surface, the camera slows as it nears, and never passes through.
		depth := -current.ToEye(hit.Point)[2]
		still = hit.Point
		v.Camera.Target = current.Eye.Sub(back.Mul(depth))
		v.Camera.Distance = depth
	}
	v.zoomAbout(still, factor)
}
