package geom

import (
	"cmp"
	"math"
	"slices"
)

// blocker is a corner that may be in the way of an ear.
type blocker struct {
	point
	corner int32
}

type box struct{ low, high point }

func (b box) with(p point) box {
	return box{point{min(b.low.x, p.x), min(b.low.y, p.y)}, point{max(b.high.x, p.x), max(b.high.y, p.y)}}
}

// grown adds a share of the box's size all round.
func (b box) grown(share float64) box {
	margin := share * (b.high.x - b.low.x + b.high.y - b.low.y)
	return box{point{b.low.x - margin, b.low.y - margin}, point{b.high.x + margin, b.high.y + margin}}
}

// blockerTree is a k-d tree. Unlike a grid, it stays even when the points lie along a curve, as corners do.
type blockerTree struct {
	items []blocker
	nodes []blockerNode
}

// blockerNode holds items[lo:hi]. Its first child follows it, and the other is at second, which is zero in a leaf.
type blockerNode struct {
	box
	lo, hi, second int32
	spent          bool // all its corners have been clipped
}

func newBlockerTree(items []blocker) blockerTree {
	t := blockerTree{items: items}
	if len(items) > 0 {
		t.build(0, int32(len(items)))
	}
	return t
}

func (t *blockerTree) build(lo, hi int32) {
	const leafSize = 12
	items := t.items[lo:hi]
	bounds := box{items[0].point, items[0].point}
	for _, item := range items {
		bounds = bounds.with(item.point)
	}
	at := len(t.nodes)
	t.nodes = append(t.nodes, blockerNode{box: bounds, lo: lo, hi: hi})
	if len(items) <= leafSize {
		return
	}
	if bounds.high.x-bounds.low.x > bounds.high.y-bounds.low.y {
		slices.SortFunc(items, func(a, b blocker) int { return cmp.Compare(a.x, b.x) })
	} else {
		slices.SortFunc(items, func(a, b blocker) int { return cmp.Compare(a.y, b.y) })
	}
	t.build(lo, (lo+hi)/2)
	t.nodes[at].second = int32(len(t.nodes))
	t.build((lo+hi)/2, hi)
}

// blockedUnder reports whether a corner under a node of the tree is in the way of an ear.
func (c *clipper) blockedUnder(at int32, e *ear) bool {
	c.tests++
	nodes := c.blockers.nodes
	n := &nodes[at]
	if n.spent || !e.mayReach(&n.box) {
		return false
	}
	if n.second != 0 {
		blocked := c.blockedUnder(at+1, e) || c.blockedUnder(n.second, e)
		n.spent = nodes[at+1].spent && nodes[n.second].spent
		return blocked
	}
	spent := true
	for _, item := range c.blockers.items[n.lo:n.hi] {
		if c.corners[item.corner].clipped {
			continue
		}
		spent = false
		c.tests++
		if c.blocks(item.corner, e) {
			return true
		}
	}
	n.spent = spent
	return false
}

// mayReach is false if an axis or a side of the ear separates it from a box.
func (e *ear) mayReach(b *box) bool {
	if b.low.x > e.box.high.x || b.high.x < e.box.low.x || b.low.y > e.box.high.y || b.high.y < e.box.low.y {
		return false
	}
	p, q, r := e.points[0], e.points[1], e.points[2]
	return !b.rightOf(p, q, straight) && !b.rightOf(q, r, straight) && !b.rightOf(r, p, e.sine)
}

// rightOf reports whether all of a box is right of the line from p to q, by more than a sine.
func (b *box) rightOf(p, q point, sine float64) bool {
	ux, uy := q.x-p.x, q.y-p.y
	left, right := b.low.x-p.x, b.high.x-p.x
	bottom, top := b.low.y-p.y, b.high.y-p.y
	leftmost := max(ux*bottom, ux*top) - min(uy*left, uy*right)
	reach := max(-left, right) + max(-bottom, top)
	return leftmost < -sine*(math.Abs(ux)+math.Abs(uy))*reach
}
