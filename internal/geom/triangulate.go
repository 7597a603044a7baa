package geom

import (
	"math"
	"slices"
)

// Triangle holds three indices into a polygon.
type Triangle = [3]int32

// straight is the sine under which a corner counts as lying on a line, so that rounding makes no sliver of it.
const straight = 1e-9

// Triangulate appends exactly len(polygon)-2 triangles that use every corner and keep the winding. The polygon may be
// concave, have corners on straight edges, and touch itself, as one does that is bridged to a hole. One that crosses
// itself still gets its triangles, but they overlap.
//
// It clips ears (Meisters, "Polygons have ears", 1975).
func Triangulate(out []Triangle, polygon []vec) []Triangle {
	switch len(polygon) {
	case 3:
		return append(out, Triangle{0, 1, 2})
	case 4:
		if SplitsAtZero((*[4]vec)(polygon)) {
			return append(out, Triangle{0, 1, 2}, Triangle{0, 2, 3})
		}
		return append(out, Triangle{0, 1, 3}, Triangle{1, 2, 3})
	}
	return newClipper(polygon).clipAll(out)
}

// SplitsAtZero reports whether Triangulate cuts the quad abcd along ac and not bd.
func SplitsAtZero(quad *[4]vec) bool {
	_, _, atZero := HalvesOf(Of(&quad[0]), Of(&quad[1]), Of(&quad[2]), Of(&quad[3]))
	return atZero
}

// HalvesOf gives twice the vector areas of abc and acd, and SplitsAtZero.
func HalvesOf(a, b, c, d XYZ) (first, second XYZ, atZero bool) {
	diagonal := c.Sub(a)
	first = b.Sub(a).Cross(diagonal)
	second = diagonal.Cross(d.Sub(a))
	whole := first.Add(second)
	least := straight * whole.Dot(whole)
	return first, second, first.Dot(whole) > least && second.Dot(whole) > least
}

type point struct{ x, y float64 }

type corner struct {
	point
	prev, next int32
	clipped    bool
}

// clipper holds what is left of a polygon, in its own plane, as a circular list.
type clipper struct {
	corners []corner
	// Only corners that are not convex can lie inside an ear. They are kept in a grid of side × side cells,
	// which starts at low and has scale cells to a unit.
	blockers   [][]int32
	side       int
	low, scale point
}

func newClipper(polygon []vec) *clipper {
	normal := Unit(VectorArea(polygon))
	u := Perpendicular(normal)
	v := normal.Cross(u)
	n := int32(len(polygon))
	c := &clipper{corners: make([]corner, n)}
	var high point
	for i := range n {
		d := polygon[i].Sub(polygon[0])
		p := point{d.Dot(u), d.Dot(v)}
		c.corners[i] = corner{point: p, prev: (i + n - 1) % n, next: (i + 1) % n}
		c.low = point{min(c.low.x, p.x), min(c.low.y, p.y)}
		high = point{max(high.x, p.x), max(high.y, p.y)}
	}

	const cornersPerCell = 8
	c.side = 1 + int(math.Sqrt(float64(n)/cornersPerCell))
	c.scale = point{float64(c.side) / (high.x - c.low.x), float64(c.side) / (high.y - c.low.y)}
	c.blockers = make([][]int32, c.side*c.side)
	for i := range n {
		if !c.convex(i) {
			x, y := c.cell(c.corners[i].point)
			c.blockers[y*c.side+x] = append(c.blockers[y*c.side+x], i)
		}
	}
	return c
}

func (c *clipper) cell(p point) (x, y int) {
	index := func(f float64) int {
		if !(f > 0) { // also NaN, from a polygon with no extent
			return 0
		}
		return int(min(f, float64(c.side-1)))
	}
	return index((p.x - c.low.x) * c.scale.x), index((p.y - c.low.y) * c.scale.y)
}

// turn is 1 if p lies left of the line from a to b, -1 if right, and 0 if on it.
func turn(a, b, p point) int {
	ux, uy := b.x-a.x, b.y-a.y
	vx, vy := p.x-a.x, p.y-a.y
	cross := float64(ux*vy) - float64(uy*vx) // the conversions forbid a fused multiply-add
	switch {
	case cross*cross <= straight*straight*(ux*ux+uy*uy)*(vx*vx+vy*vy):
		return 0
	case cross > 0:
		return 1
	}
	return -1
}

func (c *clipper) around(i int32) (prev, at, next point) {
	k := &c.corners[i]
	return c.corners[k.prev].point, k.point, c.corners[k.next].point
}

func (c *clipper) convex(i int32) bool {
	prev, at, next := c.around(i)
	return turn(at, next, prev) > 0
}

// folded reports a corner whose removal leaves the outline's area alone: a doubled point or the tip of a spike.
func (c *clipper) folded(i int32) bool {
	prev, at, next := c.around(i)
	dot := (prev.x-at.x)*(next.x-at.x) + (prev.y-at.y)*(next.y-at.y)
	return dot >= 0 && turn(at, next, prev) == 0
}

// ear reports a corner that can be clipped without cutting off any other.
func (c *clipper) ear(i int32) bool {
	if !c.convex(i) {
		return c.folded(i)
	}
	p, q, r := c.around(i)
	x0, y0 := c.cell(point{min(p.x, q.x, r.x), min(p.y, q.y, r.y)})
	x1, y1 := c.cell(point{max(p.x, q.x, r.x), max(p.y, q.y, r.y)})
	tip := &c.corners[i]
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			cell := &c.blockers[y*c.side+x]
			*cell = slices.DeleteFunc(*cell, func(j int32) bool { return c.corners[j].clipped })
			for _, j := range *cell {
				if j != i && j != tip.prev && j != tip.next && c.blocks(j, [3]point{p, q, r}) {
					return false
				}
			}
		}
	}
	return true
}

// blocks reports whether the corner j is in the way of an ear.
func (c *clipper) blocks(j int32, ear [3]point) bool {
	prev, at, next := c.around(j)
	for k, p := range ear {
		if at == p {
			// Where the outline touches itself, only an edge that leads into the ear is in the way.
			enters := func(to point) bool { return turn(p, ear[(k+1)%3], to) > 0 && turn(p, ear[(k+2)%3], to) < 0 }
			return enters(prev) || enters(next)
		}
	}
	return turn(ear[0], ear[1], at) >= 0 && turn(ear[1], ear[2], at) >= 0 && turn(ear[2], ear[0], at) >= 0
}

func (c *clipper) clipAll(out []Triangle) []Triangle {
	// A polygon that crosses itself can run out of ears. Then any convex corner will do, and at last any corner.
	anyCorner := func(int32) bool { return true }
	tests := []func(int32) bool{c.ear, c.convex, anyCorner}
	at := int32(1)
	misses := 0
	for left := len(c.corners); left > 3; {
		if mayClip := tests[0]; mayClip(at) {
			out = append(out, c.triangleAt(at))
			at = c.clip(at)
			misses = 0
			left--
			continue
		}
		at = c.corners[at].next
		misses++
		if misses == left {
			tests = tests[1:]
			misses = 0
		}
	}
	return append(out, c.triangleAt(at))
}

func (c *clipper) triangleAt(i int32) Triangle {
	return Triangle{c.corners[i].prev, i, c.corners[i].next}
}

// clip takes a corner out of the list, and returns the one to try next.
func (c *clipper) clip(i int32) int32 {
	k := &c.corners[i]
	k.clipped = true
	c.corners[k.prev].next = k.next
	c.corners[k.next].prev = k.prev
	// Skipping a corner avoids a fan of slivers, but a fold must go before it can hide an edge.
	switch {
	case c.folded(k.next):
		return k.next
	case c.folded(k.prev):
		return k.prev
	}
	return c.corners[k.next].next
}
