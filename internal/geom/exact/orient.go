// Package exact has geometric predicates whose signs are always right. Each tries floating point first, and falls back
// on exact arithmetic only when the result is within its error bound (Shewchuk, "Adaptive Precision Floating-Point
// Arithmetic and Fast Robust Geometric Predicates", 1997). Products must neither overflow nor underflow.
package exact

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	roundoff = 0x1p-53
	// These bound the error of a determinant, as a share of its permanent. A fused multiply-add only makes it less.
	orient2DError = (3 + 16*roundoff) * roundoff
	orient3DError = (7 + 56*roundoff) * roundoff
)

// Orient2D is 1 if a, b and c turn counter-clockwise, -1 if clockwise, and 0 if they are in line.
func Orient2D(a, b, c mgl64.Vec2) int { return orient2D(a[0], a[1], b[0], b[1], c[0], c[1]) }

// OrientAbout is Orient2D of three points as Project gives them.
func OrientAbout(axis int, a, b, c *mgl64.Vec3) int {
	x, y := (axis+1)%3, (axis+2)%3
	return orient2D(a[x], a[y], b[x], b[y], c[x], c[y])
}

// orient2D takes plain numbers, which travel in registers where arrays do not.
func orient2D(ax, ay, bx, by, cx, cy float64) int {
	left := (bx - ax) * (cy - ay)
	right := (by - ay) * (cx - ax)
	bound := orient2DError * (math.Abs(left) + math.Abs(right))
	switch det := left - right; {
	case det > bound:
		return 1
	case det < -bound:
		return -1
	case bound == 0:
		return 0
	}
	return orient2DExact(mgl64.Vec2{ax, ay}, mgl64.Vec2{bx, by}, mgl64.Vec2{cx, cy})
}

func orient2DExact(a, b, c mgl64.Vec2) int {
	var room [16]float64
	sum := expansion(room[:0])
	for _, side := range [3][2]mgl64.Vec2{{a, b}, {b, c}, {c, a}} {
		sum = sum.plusProduct(side[0][0], side[1][1])
		sum = sum.plusProduct(-side[0][1], side[1][0])
	}
	return sum.sign()
}

// Orient3D is 1 if d is in front of the triangle abc, from where that turns counter-clockwise; -1 if it is behind;
// and 0 if the four are in one plane.
func Orient3D(a, b, c, d *mgl64.Vec3) int {
	ux, uy, uz := b[0]-a[0], b[1]-a[1], b[2]-a[2]
	vx, vy, vz := c[0]-a[0], c[1]-a[1], c[2]-a[2]
	wx, wy, wz := d[0]-a[0], d[1]-a[1], d[2]-a[2]
	det := wx*(uy*vz-uz*vy) + wy*(uz*vx-ux*vz) + wz*(ux*vy-uy*vx)
	permanent := math.Abs(wx)*(math.Abs(uy*vz)+math.Abs(uz*vy)) +
		math.Abs(wy)*(math.Abs(uz*vx)+math.Abs(ux*vz)) +
		math.Abs(wz)*(math.Abs(ux*vy)+math.Abs(uy*vx))
	switch bound := orient3DError * permanent; {
	case det > bound:
		return 1
	case det < -bound:
		return -1
	case bound == 0, *d == *b, *d == *c, *b == *c:
		return 0
	}
	return orient3DExact(a, b, c, d)
}

// permutations of three, the even ones first.
var permutations = [6][3]int{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}}

// orient3DExact holds each difference as two floats, the second of which is nearly always zero.
func orient3DExact(a, b, c, d *mgl64.Vec3) int {
	var rows [3][3][2]float64
	for i, p := range [3]*mgl64.Vec3{b, c, d} {
		for k := range 3 {
			rows[i][k][0], rows[i][k][1] = twoSum(p[k], -a[k])
		}
	}
	var room [64]float64
	sum := expansion(room[:0])
	for i, order := range permutations {
		for _, x := range rows[0][order[0]] {
			if i >= 3 {
				x = -x
			}
			for _, y := range rows[1][order[1]] {
				if x == 0 || y == 0 {
					continue
				}
				high, low := twoProduct(x, y)
				for _, z := range rows[2][order[2]] {
					sum = sum.plusProduct(high, z).plusProduct(low, z)
				}
			}
		}
	}
	return sum.sign()
}

// Project drops an axis. What turns counter-clockwise about that axis still does.
func Project(p *mgl64.Vec3, axis int) mgl64.Vec2 {
	switch axis {
	case 0:
		return mgl64.Vec2{p[1], p[2]}
	case 1:
		return mgl64.Vec2{p[2], p[0]}
	}
	return mgl64.Vec2{p[0], p[1]}
}
