// Package view describes what to draw, in plain values: the camera, the lights, the style and the overlays.
package view

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
)

// FieldOfView is the vertical one, in radians.
const FieldOfView = math.Pi / 4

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
func (c Camera) Height() float64 { return 2 * c.Distance * math.Tan(FieldOfView/2) }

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
	distance := mgl64.Clamp(c.Distance*ratio, min(c.Distance, modelSize*1e-5), max(c.Distance, modelSize*200))
	c.Target = still.Add(c.Target.Sub(still).Mul(distance / c.Distance))
	c.Distance = distance
}

// Frame orbits the middle of a box, from just far enough to see it all at any angle.
func (c *Camera) Frame(box mesh.Box, aspect float64) {
	if box.Empty() {
		return
	}
	c.Target = box.Centre()
	if radius := box.Size().Len() / 2; radius > 0 {
		c.Distance = 1.05 * radius / math.Sin(math.Atan(math.Tan(FieldOfView/2)*min(1, aspect)))
	}
}

// View is the matrices of one frame. Drawing and picking use the same one.
type View struct {
	Camera Camera
	Size   image.Point // in pixels
	// Eye and Rotation take the world to eye space, which looks along -z. The subtraction comes first and in double
	// precision, so that a model far from the origin does not shake.
	Eye      mgl64.Vec3
	Rotation mgl64.Mat3
	// Projection is Vulkan's, with y down and reversed depth: 1 at Near, and 0 far away.
	Projection mgl64.Mat4
	Near       float64
}

// View makes the matrices for a viewport. bounds holds what is to be seen.
func (c Camera) View(size image.Point, bounds mesh.Box) View {
	v := View{Camera: c, Size: size, Eye: c.Eye(), Rotation: mgl64.Mat3FromRows(c.Axes()), Near: c.Distance / 500}
	aspect := float64(size.X) / float64(size.Y)
	p := &v.Projection
	if !c.Orthographic {
		focus := 1 / math.Tan(FieldOfView/2)
		p[0], p[5], p[11], p[14] = focus/aspect, -focus, -1, v.Near
		return v
	}
	// Nothing is behind an orthographic eye, so the depth reaches round everything.
	reach := 20 * c.Distance
	if !bounds.Empty() {
		reach = max(reach, bounds.Centre().Sub(v.Eye).Len()+bounds.Size().Len())
	}
	v.Near = -reach
	p[0], p[5], p[10], p[14], p[15] = 2/c.Height()/aspect, -2/c.Height(), 0.5/reach, 0.5, 1
	return v
}

// ToEye takes a point of the world to eye space.
func (v *View) ToEye(p mgl64.Vec3) mgl64.Vec3 { return v.Rotation.Mul3x1(p.Sub(v.Eye)) }

// ModelView takes a space that stands in the world to eye space.
func (v *View) ModelView(world mgl64.Mat4) mgl64.Mat4 {
	m := v.Rotation.Mul3(world.Mat3()).Mat4()
	m.SetCol(3, v.ToEye(world.Col(3).Vec3()).Vec4(1))
	return m
}

// Project gives the place of a point in pixels from the top left. It reports false if the point is behind the eye.
func (v *View) Project(p mgl64.Vec3) (at mgl64.Vec2, ok bool) {
	eye := v.ToEye(p)
	clip := v.Projection.Mul4x1(eye.Vec4(1))
	return mgl64.Vec2{(clip[0]/clip[3] + 1) / 2 * float64(v.Size.X), (clip[1]/clip[3] + 1) / 2 * float64(v.Size.Y)}, -eye[2] >= v.Near
}

// Ray is the inverse of Project, from the near plane on. The middle of the pixel (x, y) is at (x+0.5, y+0.5).
func (v *View) Ray(at mgl64.Vec2) pick.Ray {
	x := (2*at[0]/float64(v.Size.X) - 1) / v.Projection[0]
	y := (2*at[1]/float64(v.Size.Y) - 1) / v.Projection[5]
	from := mgl64.Vec3{x, y, -1}.Mul(v.Near)
	along := mgl64.Vec3{x, y, -1}
	if v.Camera.Orthographic {
		from = mgl64.Vec3{x, y, -v.Near}
		along = mgl64.Vec3{0, 0, -1}
	}
	toWorld := v.Rotation.Transpose()
	return pick.Ray{Origin: v.Eye.Add(toWorld.Mul3x1(from)), Direction: geom.Unit(toWorld.Mul3x1(along))}
}

// PixelSize is the length in the world of one pixel at a point.
func (v *View) PixelSize(p mgl64.Vec3) float64 { return v.PixelSizeAt(-v.ToEye(p)[2]) }

// PixelSizeAt is the length in the world of one pixel at a depth.
func (v *View) PixelSizeAt(depth float64) float64 {
	if v.Camera.Orthographic {
		depth = v.Camera.Distance
	}
	return v.Camera.Height() * max(depth, v.Near) / v.Camera.Distance / float64(v.Size.Y)
}

// Share is how much of the view's area the sphere round a box covers, or would if it were all in sight.
func (v *View) Share(box mesh.Box, world *mgl64.Mat4) float64 {
	stretch := max(world.Col(0).Len(), world.Col(1).Len(), world.Col(2).Len())
	radius := stretch * box.Size().Len() / 2 / v.PixelSizeAt(geom.Point(world, box.Centre()).Sub(v.Eye).Len())
	return math.Pi * radius * radius / float64(v.Size.X*v.Size.Y)
}

// GridReach is how far from the target the grid and the axes are drawn.
func (v *View) GridReach() float64 { return 4 * max(v.Camera.Distance, math.Abs(v.Eye[1])) }

// GridSpacing is the power of ten between the finest lines of the grid, and how strongly they show, from 0 to 1.
func (v *View) GridSpacing() (spacing, strength float64) {
	level := math.Log10(v.GridReach() / 80)
	return math.Pow(10, math.Floor(level)), 1 - (level - math.Floor(level))
}
