package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Pose is an affine transform taken apart: first the scale, then the shear, the rotation and the move.
type Pose struct {
	Position vec
	Rotation vec // degrees about x, then y, then z
	Scale    vec // a mirror shows as a negative x
	shear    mgl64.Mat3
}

// Axes returns the right-handed unit axes nearest to those of m: y keeps its direction, and z its plane with y.
func Axes(m mgl64.Mat4) mgl64.Mat3 {
	y := Unit(m.Col(1).Vec3())
	x := Unit(y.Cross(m.Col(2).Vec3()))
	return mgl64.Mat3FromCols(x, y, x.Cross(y))
}

// PoseOf takes an invertible transform apart.
func PoseOf(m mgl64.Mat4) Pose {
	rotation := Axes(m)
	unrotated := rotation.Transpose().Mul3(m.Mat3())
	scale := unrotated.Diag()
	return Pose{
		Position: m.Col(3).Vec3(),
		Rotation: eulerAngles(rotation).Mul(180 / math.Pi),
		Scale:    scale,
		shear:    unrotated.Mul3(mgl64.Diag3(vec{1 / scale[0], 1 / scale[1], 1 / scale[2]})),
	}
}

// eulerAngles gives radians about x, then y, then z.
func eulerAngles(rotation mgl64.Mat3) vec {
	x := math.Atan2(rotation.At(2, 1), rotation.At(2, 2))
	z := math.Atan2(rotation.At(1, 0), rotation.At(0, 0))
	cosY := math.Hypot(rotation.At(0, 0), rotation.At(1, 0))
	if cosY < 1e-9 { // gimbal lock: x and z turn about the same line
		x = math.Atan2(-rotation.At(1, 2), rotation.At(1, 1))
		z = 0
	}
	y := math.Atan2(-rotation.At(2, 0), cosY)

	// Of the two answers, take that with less turning, so that 120 degrees about y reads as just that.
	wrapped := func(angle float64) float64 { return math.Remainder(angle, 2*math.Pi) }
	angles := vec{x, y, z}
	other := vec{wrapped(x + math.Pi), wrapped(math.Pi - y), wrapped(z + math.Pi)}
	if other.Len() < angles.Len() {
		return other
	}
	return angles
}

// Matrix puts together again a pose that came from PoseOf.
func (p Pose) Matrix() mgl64.Mat4 {
	aboutX := Rotation(p.Rotation[0], vec{1, 0, 0})
	aboutY := Rotation(p.Rotation[1], vec{0, 1, 0})
	aboutZ := Rotation(p.Rotation[2], vec{0, 0, 1})
	m := aboutZ.Mul3(aboutY).Mul3(aboutX).Mul3(p.shear).Mul3(mgl64.Diag3(p.Scale)).Mat4()
	m.SetCol(3, p.Position.Vec4(1))
	return m
}
