package view

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/pick"
)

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
	// Section takes away what is above it. Its normal has length one, or is zero.
	Section geom.Plane
}

// View makes the matrices for a viewport. bounds holds what is to be seen.
func (c Camera) View(size image.Point, bounds mesh.Box) View {
	v := View{Camera: c, Size: size, Eye: c.Eye(), Rotation: mgl64.Mat3FromRows(c.Axes()), Near: c.Distance / 500}
	aspect := float64(size.X) / float64(size.Y)
	if !c.Orthographic {
		focus := 1 / math.Tan(FieldOfView/2)
		v.Projection = mgl64.Mat4FromRows(
			mgl64.Vec4{focus / aspect, 0, 0, 0},
			mgl64.Vec4{0, -focus, 0, 0},
			mgl64.Vec4{0, 0, 0, v.Near},
			mgl64.Vec4{0, 0, -1, 0},
		)
		return v
	}
	// Nothing is behind an orthographic eye, so the depth reaches round everything.
	reach := 20 * c.Distance
	if !bounds.Empty() {
		reach = max(reach, bounds.Centre().Sub(v.Eye).Len()+bounds.Size().Len())
	}
	v.Near = -reach
	v.Projection = mgl64.Mat4FromRows(
		mgl64.Vec4{2 / c.Height() / aspect, 0, 0, 0},
		mgl64.Vec4{0, -2 / c.Height(), 0, 0},
		mgl64.Vec4{0, 0, 0.5 / reach, 0.5},
		mgl64.Vec4{0, 0, 0, 1},
	)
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
	x := (clip[0]/clip[3] + 1) / 2 * float64(v.Size.X)
	y := (clip[1]/clip[3] + 1) / 2 * float64(v.Size.Y)
	return mgl64.Vec2{x, y}, -eye[2] >= v.Near
}

// Ray is the inverse of Project, from the near plane on. The middle of the pixel (x, y) is at (x+0.5, y+0.5).
func (v *View) Ray(at mgl64.Vec2) pick.Ray {
	x := (2*at[0]/float64(v.Size.X) - 1) / v.Projection.At(0, 0)
	y := (2*at[1]/float64(v.Size.Y) - 1) / v.Projection.At(1, 1)
	from := mgl64.Vec3{x, y, -1}.Mul(v.Near)
	along := mgl64.Vec3{x, y, -1}
	if v.Camera.Orthographic {
		from = mgl64.Vec3{x, y, -v.Near}
		along = mgl64.Vec3{0, 0, -1}
	}
	toWorld := v.Rotation.Transpose()
	ray := pick.Ray{Origin: v.Eye.Add(toWorld.Mul3x1(from)), Direction: geom.Unit(toWorld.Mul3x1(along))}
	return ray.Sectioned(v.Section)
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
	distance := geom.Point(world, box.Centre()).Sub(v.Eye).Len()
	radius := stretch * box.Size().Len() / 2 / v.PixelSizeAt(distance) // in pixels
	return math.Pi * radius * radius / float64(v.Size.X*v.Size.Y)
}

// GridReach is how far from the target the grid and the axes are drawn.
func (v *View) GridReach() float64 { return 4 * max(v.Camera.Distance, math.Abs(v.Eye[1])) }

// GridSpacing is the power of ten between the finest lines of the grid, and how strongly they show, from 0 to 1.
func (v *View) GridSpacing() (spacing, strength float64) {
	level := math.Log10(v.GridReach() / 80)
	return math.Pow(10, math.Floor(level)), 1 - (level - math.Floor(level))
}
