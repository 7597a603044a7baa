package decimate

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

type vec = mgl64.Vec3

// quadric sums the squared distances to some planes: p·Ap + 2b·p + c.
type quadric struct {
	xx, xy, xz, yy, yz, zz float64 // A, which is symmetric
	b                      vec
	c                      float64
}

func (q *quadric) addPlane(normal, point geom.XYZ, weight float64) {
	q.addSquare(normal, -normal.Dot(point), weight)
}

// addSquare adds (normal·p + offset)², with a weight.
func (q *quadric) addSquare(normal geom.XYZ, offset, weight float64) {
	weighted := normal.Mul(weight)
	q.xx += weighted.X * normal.X
	q.xy += weighted.X * normal.Y
	q.xz += weighted.X * normal.Z
	q.yy += weighted.Y * normal.Y
	q.yz += weighted.Y * normal.Z
	q.zz += weighted.Z * normal.Z
	q.b[0] += weighted.X * offset
	q.b[1] += weighted.Y * offset
	q.b[2] += weighted.Z * offset
	q.c += weight * offset * offset
}

func (q *quadric) add(r *quadric) {
	q.xx += r.xx
	q.xy += r.xy
	q.xz += r.xz
	q.yy += r.yy
	q.yz += r.yz
	q.zz += r.zz
	q.b[0] += r.b[0]
	q.b[1] += r.b[1]
	q.b[2] += r.b[2]
	q.c += r.c
}

func (q *quadric) at(p *vec) float64 {
	x, y, z := p[0], p[1], p[2]
	return x*(q.xx*x+2*(q.xy*y+q.xz*z+q.b[0])) + y*(q.yy*y+2*(q.yz*z+q.b[1])) + z*(q.zz*z+2*q.b[2]) + q.c
}

// minimum is where q is lowest, by one Newton step from a point. A slight pull toward that point fixes the directions
// that the planes leave free.
func (q *quadric) minimum(near geom.XYZ) geom.XYZ {
	x, y, z := near.X, near.Y, near.Z

	// Half the gradient there.
	gx := q.xx*x + q.xy*y + q.xz*z + q.b[0]
	gy := q.xy*x + q.yy*y + q.yz*z + q.b[1]
	gz := q.xz*x + q.yz*y + q.zz*z + q.b[2]

	// The cofactors of A, with the pull on its diagonal.
	pull := 1e-7*(q.xx+q.yy+q.zz) + 1e-100
	xx := q.xx + pull
	yy := q.yy + pull
	zz := q.zz + pull
	cxx := yy*zz - q.yz*q.yz
	cxy := q.xz*q.yz - q.xy*zz
	cxz := q.xy*q.yz - q.xz*yy
	cyy := xx*zz - q.xz*q.xz
	cyz := q.xy*q.xz - xx*q.yz
	czz := xx*yy - q.xy*q.xy

	overDeterminant := 1 / (xx*cxx + q.xy*cxy + q.xz*cxz)
	return geom.XYZ{
		X: x - (cxx*gx+cxy*gy+cxz*gz)*overDeterminant,
		Y: y - (cxy*gx+cyy*gy+cyz*gz)*overDeterminant,
		Z: z - (cxz*gx+cyz*gy+czz*gz)*overDeterminant,
	}
}
