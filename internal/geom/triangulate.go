package geom

// Triangle holds three indices into a polygon.
type Triangle = [3]int32

// straight is the sine under which a corner counts as lying on a line, so that rounding makes no sliver of it.
const straight = 1e-9

// nearlyStraight is likewise for points that have been through single precision. Such a corner is clipped only when
// there is no better ear.
const nearlyStraight = 1e-4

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

// links are a corner's place in a circular list.
type links struct{ prev, next int32 }

type corner struct {
	point
	links
	clipped bool

	// A corner that is no ear stays so until a neighbour goes. The others are candidates, in a list of their own.
	isCandidate bool
	candidates  links
}

// clipper holds what is left of a polygon, in its own plane, as a circular list.
type clipper struct {
	corners    []corner
	candidates int // how many there are
	blockers   blockerTree
	tests      int // of an ear against a box or a corner, as a measure of the work
}

func newClipper(polygon []vec) *clipper {
	normal := Unit(VectorArea(polygon))
	u := Perpendicular(normal)
	v := normal.Cross(u)
	n := int32(len(polygon))
	c := &clipper{corners: make([]corner, n)}
	for i := range n {
		d := polygon[i].Sub(polygon[0])
		c.corners[i] = corner{point: point{d.Dot(u), d.Dot(v)}, links: links{(i + n - 1) % n, (i + 1) % n}}
	}

	// Only corners that are not convex can lie inside an ear.
	var blockers []blocker
	for i := range n {
		if !c.convex(i, nearlyStraight) {
			blockers = append(blockers, blocker{c.corners[i].point, i})
		}
	}
	c.blockers = newBlockerTree(blockers)
	return c
}

// turn is 1 if p lies left of the line from a to b, -1 if right, and 0 if on it, to within a sine.
func turn(a, b, p point, sine float64) int {
	ux, uy := b.x-a.x, b.y-a.y
	vx, vy := p.x-a.x, p.y-a.y
	cross := float64(ux*vy) - float64(uy*vx) // the conversions forbid a fused multiply-add
	switch {
	case cross*cross <= sine*sine*(ux*ux+uy*uy)*(vx*vx+vy*vy):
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

func (c *clipper) convex(i int32, sine float64) bool {
	prev, at, next := c.around(i)
	return turn(at, next, prev, sine) > 0
}

// folded reports a corner whose removal leaves the outline's area alone: a doubled point or the tip of a spike.
func (c *clipper) folded(i int32) bool {
	prev, at, next := c.around(i)
	dot := (prev.x-at.x)*(next.x-at.x) + (prev.y-at.y)*(next.y-at.y)
	return dot >= 0 && turn(at, next, prev, straight) == 0
}

// ear is the triangle at a corner. Whatever is within a sine of one of its sides counts as on it.
type ear struct {
	tip    int32
	points [3]point
	sine   float64
	box    box
}

// isEar reports a corner that can be clipped without cutting off any other.
func (c *clipper) isEar(i int32, sine float64) bool {
	c.tests++
	if !c.convex(i, sine) {
		return c.folded(i)
	}
	if len(c.blockers.items) == 0 {
		return true
	}
	p, q, r := c.around(i)
	e := ear{tip: i, points: [3]point{p, q, r}, sine: sine, box: box{p, p}.with(q).with(r).grown(sine)}
	return !c.blockedUnder(0, &e)
}

// blocks reports whether the corner j is in the way of an ear.
func (c *clipper) blocks(j int32, e *ear) bool {
	if tip := &c.corners[e.tip]; j == e.tip || j == tip.prev || j == tip.next {
		return false
	}
	prev, at, next := c.around(j)
	for k, p := range e.points {
		if at == p {
			// Where the outline touches itself, only an edge that leads into the ear is in the way.
			enters := func(to point) bool {
				return turn(p, e.points[(k+1)%3], to, straight) > 0 && turn(p, e.points[(k+2)%3], to, straight) < 0
			}
			return enters(prev) || enters(next)
		}
	}
	p, q, r := e.points[0], e.points[1], e.points[2]
	return turn(p, q, at, straight) >= 0 && turn(q, r, at, straight) >= 0 && turn(r, p, at, e.sine) >= 0
}

// standard is what a corner must be in order to be clipped. Each is tried once the one before finds no more.
type standard int

const (
	clearEar standard = iota
	anyEar
	anyConvexCorner // a polygon that crosses itself can run out of ears
	anyCorner
)

func (c *clipper) meets(i int32, s standard) bool {
	switch s {
	case clearEar:
		return c.isEar(i, nearlyStraight)
	case anyEar:
		return c.isEar(i, straight)
	case anyConvexCorner:
		return c.convex(i, straight)
	}
	return true
}

func (c *clipper) clipAll(out []Triangle) []Triangle {
	at := int32(1)
	wanted := clearEar
	left := len(c.corners)
	for left > 3 {
		c.nominateAll(at)
		before := left
		for left > 3 && c.candidates > 0 {
			if !c.meets(at, wanted) {
				at = c.withdraw(at)
				continue
			}
			out = append(out, c.triangleAt(at))
			at = c.clip(at)
			left--
		}
		if left == before {
			wanted++
		}
	}
	return append(out, c.triangleAt(at))
}

func (c *clipper) triangleAt(i int32) Triangle {
	return Triangle{c.corners[i].prev, i, c.corners[i].next}
}

// nominateAll makes a candidate of every corner that is left, of which first is one.
func (c *clipper) nominateAll(first int32) {
	for i := first; !c.corners[i].isCandidate; i = c.corners[i].next {
		k := &c.corners[i]
		k.isCandidate = true
		k.candidates = k.links
		c.candidates++
	}
}

// nominate makes a candidate of i, between two that follow each other, unless it is one.
func (c *clipper) nominate(i int32, between links) {
	if k := &c.corners[i]; !k.isCandidate {
		k.isCandidate = true
		k.candidates = between
		c.corners[between.prev].candidates.next = i
		c.corners[between.next].candidates.prev = i
		c.candidates++
	}
}

// withdraw takes out a candidate, and returns the next.
func (c *clipper) withdraw(i int32) int32 {
	k := &c.corners[i]
	k.isCandidate = false
	c.corners[k.candidates.prev].candidates.next = k.candidates.next
	c.corners[k.candidates.next].candidates.prev = k.candidates.prev
	c.candidates--
	return k.candidates.next
}

// clip takes a corner out of the list, and returns the one to try next.
func (c *clipper) clip(i int32) int32 {
	k := &c.corners[i]
	c.nominate(k.prev, links{k.candidates.prev, i})
	c.nominate(k.next, links{i, k.candidates.next})
	c.withdraw(i)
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
	return c.corners[k.next].candidates.next
}
