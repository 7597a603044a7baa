// Package view describes what to draw, in plain values: the camera, the lights, the style and the overlays.
package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// FieldOfView is the vertical one, in radians.
const FieldOfView = math.Pi / 4

var slopeOfView = math.Tan(FieldOfView / 2)

// steepest is the greatest pitch. It is short of the poles, where the screen would have no up.
const steepest = math.Pi/2 - 0.01

// Camera orbits a target. Its angles are in radians.
type Camera struct {
	Target       mgl64.Vec3
	Yaw          float64 // from +z toward +x
	Pitch        float64 // up from the horizon
	Distance     float64
	Orthographic bool
}

// StarterCamera looks at the starter scene.
func StarterCamera() Camera {
	return Camera{Target: mgl64.Vec3{0, 0.5, 0}, Yaw: 0.6, Pitch: 0.45, Distance: 7}
}

// Bearing is the unit vector at a yaw and a pitch.
func Bearing(yaw, pitch float64) mgl64.Vec3 {
	return mgl64.Vec3{math.Sin(yaw) * math.Cos(pitch), math.Sin(pitch), math.Cos(yaw) * math.Cos(pitch)}
}

// Axes returns the screen's right and up, and the direction toward the viewer.
func (c Camera) Axes() (right, up, back mgl64.Vec3) {
	right = mgl64.Vec3{math.Cos(c.Yaw), 0, -math.Sin(c.Yaw)}
	back = Bearing(c.Yaw, c.Pitch)
	return right, back.Cross(right), back
}

// Eye is where the camera is.
func (c Camera) Eye() mgl64.Vec3 { return c.Target.Add(Bearing(c.Yaw, c.Pitch).Mul(c.Distance)) }

// Height is how much of the world the view spans from top to bottom, at the target.
func (c Camera) Height() float64 { return 2 * c.Distance * slopeOfView }

// Orbit goes round the target, and stops short of the poles.
func (c *Camera) Orbit(yaw, pitch float64) {
	c.Yaw = math.Remainder(c.Yaw+yaw, 2*math.Pi)
	c.Pitch = mgl64.Clamp(c.Pitch+pitch, -steepest, steepest)
}

// Look turns on the spot.
func (c *Camera) Look(yaw, pitch float64) {
	eye := c.Eye()
	c.Orbit(yaw, pitch)
	c.Target = c.Target.Add(eye.Sub(c.Eye()))
}

// Pan slides sideways and up, by shares of the view's height.
func (c *Camera) Pan(x, y float64) {
	right, up, _ := c.Axes()
	c.Target = c.Target.Add(right.Mul(x * c.Height())).Add(up.Mul(y * c.Height()))
}

// Zoom scales the distance, within limits that follow the size of the model, and keeps a point still on the screen.
func (c *Camera) Zoom(ratio float64, still mgl64.Vec3, modelSize float64) {
	nearest := min(c.Distance, modelSize*1e-5)
	farthest := max(c.Distance, modelSize*200)
	distance := mgl64.Clamp(c.Distance*ratio, nearest, farthest)
	c.Target = geom.Lerp(still, c.Target, distance/c.Distance)
	c.Distance = distance
}

// Frame orbits the middle of a box, from just far enough to see it all at any angle.
func (c *Camera) Frame(box mesh.Box, aspect float64) {
	if box.Empty() {
		return
	}
	c.Target = box.Centre()
	if radius := box.Size().Len() / 2; radius > 0 {
		const margin = 1.05
		halfAngle := math.Atan(slopeOfView * min(1, aspect)) // of the narrower side
		c.Distance = margin * radius / math.Sin(halfAngle)
	}
}
