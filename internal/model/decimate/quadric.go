package decimate

import "github.com/go-gl/mathgl/mgl64"

type vec = mgl64.Vec3

// quadric sums the squared distances to some planes: p·Ap + 2b·p + c.
type quadric struct {
	xx, xy, xz, yy, yz, zz float64
	b                      vec
	c                      float64
}

func (q *quadric) addPlane(normal, point vec, weight float64) {
	n := normal.Mul(weight)
	d := -normal.Dot(point)
	q.xx, q.xy, q.xz = q.xx+n[0]*normal[0], q.xy+n[0]*normal[1], q.xz+n[0]*normal[2]
	q.yy, q.yz, q.zz = q.yy+n[1]*normal[1], q.yz+n[1]*normal[2], q.zz+n[2]*normal[2]
	q.b = q.b.Add(n.Mul(d))
	q.c = q.c + weight*d*d
}

func (q *quadric) add(r *quadric) {
	q.xx, q.xy, q.xz, q.yy, q.yz, q.zz = q.xx+r.xx, q.xy+r.xy, q.xz+r.xz, q.yy+r.yy, q.yz+r.yz, q.zz+r.zz
	q.b[0], q.b[1], q.b[2], q.c = q.b[0]+r.b[0], q.b[1]+r.b[1], q.b[2]+r.b[2], q.c+r.c
}

func (q *quadric) at(p *vec) float64 {
	x, y, z := p[0], p[1], p[2]
	return x*(q.xx*x+2*(q.xy*y+q.xz*z+q.b[0])) + y*(q.yy*y+2*(q.yz*z+q.b[1])) + z*(q.zz*z+2*q.b[2]) + q.c
}

// least is where q is lowest. A slight pull toward a point settles the directions that the planes leave free.
func (q *quadric) least(near *vec) vec {
	pull := 1e-7*(q.xx+q.yy+q.zz) + 1e-100
	xx, yy, zz := q.xx+pull, q.yy+pull, q.zz+pull
	x, y, z := near[0], near[1], near[2]
	gx, gy, gz := q.xx*x+q.xy*y+q.xz*z+q.b[0], q.xy*x+q.yy*y+q.yz*z+q.b[1], q.xz*x+q.yz*y+q.zz*z+q.b[2]
	a, b, c := yy*zz-q.yz*q.yz, q.xz*q.yz-q.xy*zz, q.xy*q.yz-q.xz*yy
	d, e, f := xx*zz-q.xz*q.xz, q.xy*q.xz-xx*q.yz, xx*yy-q.xy*q.xy
	scale := 1 / (xx*a + q.xy*b + q.xz*c)
	return vec{x - (a*gx+b*gy+c*gz)*scale, y - (b*gx+d*gy+e*gz)*scale, z - (c*gx+e*gy+f*gz)*scale}
}
