package arrange

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/exact"
)

type vec = mgl64.Vec3

// homogeneous is x, y and z over a positive w.
type homogeneous [4]big.Int

// point is a vertex of the mesh, or a place where its triangles meet.
type point struct {
	near   vec  // the nearest floats
	vertex bool // near is exact
	exact  atomic.Pointer[homogeneous]
}

// space turns floats into integers, in units of the least bit that any vertex has.
type space struct{ exponent int }

func spaceOf(points []vec) space {
	s := space{}
	for _, p := range points {
		for _, x := range p {
			if x != 0 {
				_, exponent := split(x)
				s.exponent = min(s.exponent, exponent)
			}
		}
	}
	return s
}

// split gives a float that is not zero as an odd integer times a power of two.
func split(x float64) (odd int64, exponent int) {
	fraction, exponent := math.Frexp(x)
	whole := int64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(uint64(whole))
	return whole >> zeros, exponent - 53 + zeros
}

// coordinates works those of a vertex out when they are first needed. Any goroutine may ask.
func (s space) coordinates(p *point) *homogeneous {
	if h := p.exact.Load(); h != nil {
		return h
	}
	h := new(homogeneous)
	for k, x := range p.near {
		if x != 0 {
			odd, exponent := split(x)
			h[k].Lsh(big.NewInt(odd), uint(exponent-s.exponent))
		}
	}
	h[3].SetInt64(1)
	p.exact.Store(h)
	return h
}

// pointAt takes coordinates whose w may be negative.
func (s space) pointAt(h *homogeneous) *point {
	if h[3].Sign() < 0 {
		for k := range h {
			h[k].Neg(&h[k])
		}
	}
	p := new(point)
	p.exact.Store(h)
	var numerator, denominator, quotient big.Float
	denominator.SetInt(&h[3])
	for k := range p.near {
		numerator.SetPrec(0).SetInt(&h[k])
		quotient.SetPrec(53).Quo(&numerator, &denominator)
		x, _ := quotient.SetMantExp(&quotient, s.exponent).Float64()
		p.near[k] = x + 0 // and never -0
	}
	return p
}

// between is the point of the segment ab at which a linear function, which has the given values at a and b, is zero.
func (s space) between(a, b *homogeneous, atA, atB *big.Int) *point {
	h := new(homogeneous)
	for k := range h {
		differenceOfProducts(&h[k], atB, &a[k], atA, &b[k])
	}
	return s.pointAt(h)
}

// differenceOfProducts sets z to a*b - c*d.
func differenceOfProducts(z, a, b, c, d *big.Int) *big.Int {
	var second big.Int
	return z.Sub(z.Mul(a, b), second.Mul(c, d))
}

// plane is a linear function of homogeneous coordinates.
type plane [4]big.Int

func (f *plane) at(p *homogeneous) *big.Int {
	var term big.Int
	sum := new(big.Int)
	for k := range f {
		sum.Add(sum, term.Mul(&f[k], &p[k]))
	}
	return sum
}

// planeThrough takes three vertices, and is positive in front of them.
func (s space) planeThrough(corners [3]*point) *plane {
	a, b, c := s.coordinates(corners[0]), s.coordinates(corners[1]), s.coordinates(corners[2])
	var u, v [3]big.Int
	for k := range 3 {
		u[k].Sub(&b[k], &a[k])
		v[k].Sub(&c[k], &a[k])
	}
	f := new(plane)
	for k := range 3 {
		i, j := (k+1)%3, (k+2)%3
		differenceOfProducts(&f[k], &u[i], &v[j], &u[j], &v[i])
	}
	f[3].Neg(f.at(a))
	return f
}

// planeAlong holds two points and runs along an axis. Seen down that axis, it is positive on their left.
func (s space) planeAlong(axis int, from, to *point) *plane {
	a, b := s.coordinates(from), s.coordinates(to)
	x, y := (axis+1)%3, (axis+2)%3
	f := new(plane)
	differenceOfProducts(&f[x], &a[y], &b[3], &a[3], &b[y])
	differenceOfProducts(&f[y], &a[3], &b[x], &a[x], &b[3])
	differenceOfProducts(&f[3], &a[x], &b[y], &a[y], &b[x])
	return f
}

// cut is where the segment ab passes through a plane.
func (s space) cut(a, b *point, f *plane) *point {
	from, to := s.coordinates(a), s.coordinates(b)
	return s.between(from, to, f.at(from), f.at(to))
}

// centroid is the middle of a triangle.
func (s space) centroid(corners [3]*point) *point {
	sum := new(homogeneous)
	sum[3].SetInt64(1)
	var term big.Int
	for _, p := range corners {
		h := s.coordinates(p)
		for k := range 3 {
			sum[k].Add(sum[k].Mul(&sum[k], &h[3]), term.Mul(&h[k], &sum[3]))
		}
		sum[3].Mul(&sum[3], &h[3])
	}
	sum[3].Mul(&sum[3], big.NewInt(3))
	return s.pointAt(sum)
}

// compare orders two points along an axis.
func (s space) compare(axis int, a, b *point) int {
	// Rounding keeps order, so only a tie needs more.
	if order := cmp.Compare(a.near[axis], b.near[axis]); order != 0 || a == b || a.vertex && b.vertex {
		return order
	}
	p, q := s.coordinates(a), s.coordinates(b)
	return differenceOfProducts(new(big.Int), &p[axis], &q[3], &q[axis], &p[3]).Sign()
}

// order sorts points by x, then y, then z. Along a line, that is their order on it, or its reverse.
func (s space) order(a, b *point) int {
	for axis := range 3 {
		if order := s.compare(axis, a, b); order != 0 {
			return order
		}
	}
	return 0
}

// rounding bounds the relative error of a point's floats, and of a few operations on them.
const rounding = 0x1p-50

// turn is 1 if three points turn counter-clockwise about an axis, -1 if clockwise, and 0 if they are in line.
func (s space) turn(axis int, a, b, c *point) int {
	if a == b || b == c || c == a {
		return 0
	}
	p, q, r := exact.Project(&a.near, axis), exact.Project(&b.near, axis), exact.Project(&c.near, axis)
	if a.vertex && b.vertex && c.vertex {
		return exact.Orient2D(p, q, r)
	}
	u, v := q.Sub(p), r.Sub(p)
	slack := rounding * max(largest(p[:]), largest(q[:]), largest(r[:]))
	bound := 4 * slack * (largest(u[:]) + largest(v[:]) + slack)
	if det := u[0]*v[1] - u[1]*v[0]; math.Abs(det) > bound {
		return cmp.Compare(det, 0)
	}
	return s.planeAlong(axis, a, b).at(s.coordinates(c)).Sign()
}

// side is 1 if p is in front of a triangle of vertices, -1 if it is behind, and 0 if it is in its plane.
func (s space) side(corners [3]*point, p *point) int {
	origin := corners[0].near
	u, v, w := corners[1].near.Sub(origin), corners[2].near.Sub(origin), p.near.Sub(origin)
	bound := 16 * rounding * largest(u[:]) * largest(v[:]) * (largest(w[:]) + largest(p.near[:]))
	if det := u.Cross(v).Dot(w); math.Abs(det) > bound {
		return cmp.Compare(det, 0)
	}
	return s.planeThrough(corners).at(s.coordinates(p)).Sign()
}

func largest(xs []float64) float64 {
	most := 0.0
	for _, x := range xs {
		if size := math.Abs(x); size > most {
			most = size
		}
	}
	return most
}
