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
	turn := Axes(m)
	rest := turn.Transpose().Mul3(m.Mat3())
	p := Pose{Position: m.Col(3).Vec3(), Scale: rest.Diag()}
	p.shear = rest.Mul3(mgl64.Diag3(vec{1 / p.Scale[0], 1 / p.Scale[1], 1 / p.Scale[2]}))
	x := math.Atan2(turn.At(2, 1), turn.At(2, 2))
	z := math.Atan2(turn.At(1, 0), turn.At(0, 0))
	level := math.Hypot(turn.At(0, 0), turn.At(1, 0))
	if level < 1e-9 { // x and z then turn about the same line
		x = math.Atan2(-turn.At(1, 2), turn.At(1, 1))
		z = 0
	}
	y := math.Atan2(-turn.At(2, 0), level)
	// Of the two answers, take that with less turning, so that 120 degrees about y reads as just that.
	other := vec{math.Remainder(x+math.Pi, 2*math.Pi), math.Remainder(math.Pi-y, 2*math.Pi), math.Remainder(z+math.Pi, 2*math.Pi)}
	p.Rotation = (vec{x, y, z})
	if other.Len() < p.Rotation.Len() {
		p.Rotation = other
	}
	p.Rotation = p.Rotation.Mul(180 / math.Pi)
	return p
}

// Matrix puts together again a pose that came from PoseOf.
func (p Pose) Matrix() mgl64.Mat4 {
	turn := Rotation(p.Rotation[2], vec{0, 0, 1}).Mul3(Rotation(p.Rotation[1], vec{0, 1, 0})).Mul3(Rotation(p.Rotation[0], vec{1, 0, 0}))
	m := turn.Mul3(p.shear).Mul3(mgl64.Diag3(p.Scale)).Mat4()
	m.SetCol(3, p.Position.Vec4(1))
	return m
}
