package geom

import "math"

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
