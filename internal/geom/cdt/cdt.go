// Package cdt makes constrained Delaunay triangulations in the plane, by flipping edges.
//
// Whether a triangle is valid is decided by the caller's exact orientation test, so the points need not be floats.
// Their approximate places decide only which of two valid diagonals is the better.
package cdt

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Orientation is 1 if three points turn counter-clockwise, -1 if clockwise, and 0 if they are in line.
type Orientation func(a, b, c int32) int

// edge runs from its first point to its second, and has its triangle on the left.
type edge [2]int32

func (e edge) reversed() edge { return edge{e[1], e[0]} }

// Triangulation is of points that are numbered from 0.
type Triangulation struct {
	places []mgl64.Vec2
	orient Orientation
	apex   map[edge]int32 // the third corner of each edge's triangle
	out    []int32        // for each point, the far end of some edge that leaves it; -1 until it is inserted
	fixed  map[edge]bool  // both ways round
	latest int32          // where the search for the next point starts
	random rand.PCG
}

// New starts from some triangles, which turn counter-clockwise and do not overlap.
func New(places []mgl64.Vec2, orient Orientation, triangles [][3]int32) *Triangulation {
	t := &Triangulation{
		places: places,
		orient: orient,
		apex:   make(map[edge]int32, 6*len(places)),
		out:    slices.Repeat([]int32{-1}, len(places)),
		fixed:  map[edge]bool{},
		latest: triangles[0][0],
	}
	for _, corners := range triangles {
		t.add(corners[0], corners[1], corners[2])
	}
	return t
}

// Triangles lists them in a fixed order.
func (t *Triangulation) Triangles() [][3]int32 {
	triangles := make([][3]int32, 0, len(t.apex)/3)
	for e, c := range t.apex {
		if e[0] < e[1] && e[0] < c {
			triangles = append(triangles, [3]int32{e[0], e[1], c})
		}
	}
	slices.SortFunc(triangles, func(a, b [3]int32) int { return slices.Compare(a[:], b[:]) })
	return triangles
}

// IsFixed reports whether an edge is a part of a constraint.
func (t *Triangulation) IsFixed(a, b int32) bool { return t.fixed[edge{a, b}] }

func (t *Triangulation) add(a, b, c int32) {
	t.apex[edge{a, b}] = c
	t.apex[edge{b, c}] = a
	t.apex[edge{c, a}] = b
	t.out[a], t.out[b], t.out[c] = b, c, a
}

// quad gives the corners on the left and the right of an edge, if it has a triangle on each side.
func (t *Triangulation) quad(e edge) (left, right int32, ok bool) {
	left, hasLeft := t.apex[e]
	right, hasRight := t.apex[e.reversed()]
	return left, right, hasLeft && hasRight
}

func (t *Triangulation) canFlip(e edge, left, right int32) bool {
	return t.orient(right, e[1], left) > 0 && t.orient(left, e[0], right) > 0
}

func (t *Triangulation) flip(e edge, left, right int32) {
	delete(t.apex, e)
	delete(t.apex, e.reversed())
	t.add(right, e[1], left)
	t.add(left, e[0], right)
}

// Improve flips edges until the triangulation is Delaunay, as far as its constraints and its outline let it be.
func (t *Triangulation) Improve() {
	var edges []edge
	for _, corners := range t.Triangles() {
		for k, a := range corners {
			if b := corners[(k+1)%3]; a < b {
				edges = append(edges, edge{a, b})
			}
		}
	}
	t.legalise(edges)
}

// legalise ends, since each flip certainly lowers the surface that the approximate points make on a paraboloid.
func (t *Triangulation) legalise(stack []edge) {
	for len(stack) > 0 {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		left, right, inner := t.quad(e)
		if !inner || t.fixed[e] || !t.surelyInCircle(e[0], e[1], left, right) || !t.canFlip(e, left, right) {
			continue
		}
		t.flip(e, left, right)
		stack = append(stack, edge{e[0], right}, edge{right, e[1]}, edge{e[1], left}, edge{left, e[0]})
	}
}

// surelyInCircle reports whether d is inside the circle through a, b and c by more than rounding could account for.
func (t *Triangulation) surelyInCircle(a, b, c, d int32) bool {
	const rounding = 1e-14
	corners := [3]mgl64.Vec2{t.places[a].Sub(t.places[d]), t.places[b].Sub(t.places[d]), t.places[c].Sub(t.places[d])}
	var det, permanent float64
	for k, p := range corners {
		q, r := corners[(k+1)%3], corners[(k+2)%3]
		det += p.LenSqr() * (q[0]*r[1] - q[1]*r[0])
		permanent += p.LenSqr() * (math.Abs(q[0]*r[1]) + math.Abs(q[1]*r[0]))
	}
	return det > rounding*permanent
}
