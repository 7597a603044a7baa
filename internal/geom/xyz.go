package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// XYZ is a vector for hot loops. The compiler keeps a struct in registers, and an array such as mgl64.Vec3 in memory.
// The arithmetic rounds just as mgl64's does.
type XYZ struct{ X, Y, Z float64 }

// Of converts a vector.
func Of(v *vec) XYZ { return XYZ{v[0], v[1], v[2]} }

// Vec converts back.
func (a XYZ) Vec() vec { return vec{a.X, a.Y, a.Z} }

func (a XYZ) Add(b XYZ) XYZ     { return XYZ{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a XYZ) Sub(b XYZ) XYZ     { return XYZ{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a XYZ) Mul(k float64) XYZ { return XYZ{a.X * k, a.Y * k, a.Z * k} }
func (a XYZ) Dot(b XYZ) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a XYZ) Len() float64      { return math.Sqrt(a.Dot(a)) }
func (a XYZ) Cross(b XYZ) XYZ   { return XYZ{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X} }

// Unit is zero for a vector of no length.
func (a XYZ) Unit() XYZ {
	if length := a.Len(); length > 0 {
		return XYZ{a.X / length, a.Y / length, a.Z / length}
	}
	return XYZ{}
}

// Turned is Direction.
func (a XYZ) Turned(m *mgl64.Mat4) XYZ {
	return XYZ{m[0]*a.X + m[4]*a.Y + m[8]*a.Z, m[1]*a.X + m[5]*a.Y + m[9]*a.Z, m[2]*a.X + m[6]*a.Y + m[10]*a.Z}
}

// Placed is Point.
func (a XYZ) Placed(m *mgl64.Mat4) XYZ { return a.Turned(m).Add(XYZ{m[12], m[13], m[14]}) }
