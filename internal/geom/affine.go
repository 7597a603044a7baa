package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Point applies an affine transform to a point.
func Point(m *mgl64.Mat4, p vec) vec {
	return vec{
		m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12],
		m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13],
		m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14],
	}
}

// Direction applies an affine transform to a difference of points.
func Direction(m *mgl64.Mat4, d vec) vec {
	return vec{
		m[0]*d[0] + m[4]*d[1] + m[8]*d[2],
		m[1]*d[0] + m[5]*d[1] + m[9]*d[2],
		m[2]*d[0] + m[6]*d[1] + m[10]*d[2],
	}
}

// Det is the factor by which an affine transform scales volume; negative if it mirrors.
func Det(m *mgl64.Mat4) float64 { return m.Mat3().Det() }

// AreaMap takes a vector area through an affine transform, keeping the outside of a mirrored solid outside. It is the
// inverse transpose times |Det|, so it also serves for normals.
func AreaMap(m *mgl64.Mat4) mgl64.Mat3 {
	x, y, z := m.Mat3().Cols()
	return mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(math.Copysign(1, Det(m)))
}

// Inverse inverts an affine transform. Unlike mgl64's Inv it has no threshold, so tiny scales work.
func Inverse(m *mgl64.Mat4) mgl64.Mat4 {
	inverse := AreaMap(m).Transpose().Mul(1 / math.Abs(Det(m))).Mat4()
	inverse.SetCol(3, Direction(&inverse, m.Col(3).Vec3()).Mul(-1).Vec4(1))
	return inverse
}

// UniformScale returns the factor by which m scales every length, if there is one.
func UniformScale(m *mgl64.Mat4) (scale float64, ok bool) {
	x, y, z := m.Mat3().Cols()
	square := x.Dot(x)
	unevenness := max(math.Abs(y.Dot(y)-square), math.Abs(z.Dot(z)-square))
	shear := max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x)))
	return math.Sqrt(square), max(unevenness, shear) <= 1e-12*square
}

// Translation moves by an offset.
func Translation(by vec) mgl64.Mat4 { return mgl64.Translate3D(by[0], by[1], by[2]) }

// Rotation turns counter-clockwise about a unit axis, by Rodrigues' formula.
func Rotation(degrees float64, axis vec) mgl64.Mat3 {
	sin, cos := SinCos(degrees)
	turn := func(v vec) vec {
		along := axis.Mul(axis.Dot(v))
		return along.Add(v.Sub(along).Mul(cos)).Add(axis.Cross(v).Mul(sin))
	}
	return mgl64.Mat3FromCols(turn(vec{1, 0, 0}), turn(vec{0, 1, 0}), turn(vec{0, 0, 1}))
}

// About is the affine transform that applies linear and leaves centre where it is.
func About(centre vec, linear mgl64.Mat3) mgl64.Mat4 {
	m := linear.Mat4()
	m.SetCol(3, centre.Sub(linear.Mul3x1(centre)).Vec4(1))
	return m
}

// Relative is the transform from the space of b to that of a. It loses no digits where both are far from the origin.
func Relative(a, b mgl64.Mat4) mgl64.Mat4 {
	b.SetCol(3, b.Col(3).Sub(a.Col(3)).Vec3().Vec4(1))
	a.SetCol(3, mgl64.Vec4{0, 0, 0, 1})
	return Inverse(&a).Mul4(b)
}

// LongestStretch is at least the most times as long that a transform makes anything.
func LongestStretch(world *mgl64.Mat4) float64 {
	// No eigenvalue of a matrix exceeds the largest sum along a row.
	squared := world.Mat3().Transpose().Mul3(world.Mat3()).Abs()
	largest := 0.0
	for row := range 3 {
		largest = max(largest, squared.Row(row).Dot(mgl64.Vec3{1, 1, 1}))
	}
	return math.Sqrt(largest)
}
