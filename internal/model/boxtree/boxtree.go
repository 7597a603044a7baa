// Package boxtree is a bounding volume hierarchy that is quick to build, for algorithms that use it once.
package boxtree

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/mesh"
)

const leafSize = 8

// Tree never changes, so any goroutine may search it.
type Tree struct {
	nodes []node
	items []int32    // in the order of the leaves
	boxes []mesh.Box // likewise
}

// node covers items[lo:hi]. Its first child follows it in nodes, and the other is at second, which is zero in a leaf.
type node struct {
	box            mesh.Box
	lo, hi, second int32
}

func (n *node) leaf() bool { return n.second == 0 }

func (n *node) size() int32 { return n.hi - n.lo }

// Touch reports whether two boxes share a point.
func Touch(a, b *mesh.Box) bool {
	return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0] &&
		a.Min[1] <= b.Max[1] && b.Min[1] <= a.Max[1] &&
		a.Min[2] <= b.Max[2] && b.Min[2] <= a.Max[2]
}

// Grown is a box with a margin all round.
func Grown(b mesh.Box, margin float64) mesh.Box {
	for k := range 3 {
		b.Min[k] -= margin
		b.Max[k] += margin
	}
	return b
}

// widen is Box.Join without its copying, or its care for NaN.
func widen(b *mesh.Box, low, high *mgl64.Vec3) {
	for k := range 3 {
		if low[k] < b.Min[k] {
			b.Min[k] = low[k]
		}
		if high[k] > b.Max[k] {
			b.Max[k] = high[k]
		}
	}
}

// Search visits the index of each box that wanted accepts. It must accept any box that holds such a one.
func (t *Tree) Search(wanted func(*mesh.Box) bool, visit func(int32)) { t.search(0, wanted, visit) }

func (t *Tree) search(at int32, wanted func(*mesh.Box) bool, visit func(int32)) {
	n := &t.nodes[at]
	if n.size() == 0 || !wanted(&n.box) {
		return
	}
	if !n.leaf() {
		t.search(at+1, wanted, visit)
		t.search(n.second, wanted, visit)
		return
	}
	for i := n.lo; i < n.hi; i++ {
		if wanted(&t.boxes[i]) {
			visit(t.items[i])
		}
	}
}

// Items lists the indices of the boxes, for reading only, with those that are near each other mostly together.
func (t *Tree) Items() []int32 { return t.items }

// Box is that round all the boxes.
func (t *Tree) Box() mesh.Box { return t.nodes[0].box }

// Near visits the boxes that touch one.
func (t *Tree) Near(box mesh.Box, visit func(int32)) {
	if Touch(&t.nodes[0].box, &box) {
		t.near(0, &box, visit)
	}
}

// near takes a node that touches the box.
func (t *Tree) near(at int32, box *mesh.Box, visit func(int32)) {
	n := &t.nodes[at]
	if n.leaf() {
		for i := n.lo; i < n.hi; i++ {
			if Touch(&t.boxes[i], box) {
				visit(t.items[i])
			}
		}
		return
	}
	if Touch(&t.nodes[at+1].box, box) {
		t.near(at+1, box, visit)
	}
	if Touch(&t.nodes[n.second].box, box) {
		t.near(n.second, box, visit)
	}
}

// Touches reports whether any of the boxes touches one.
func (t *Tree) Touches(box mesh.Box) (found bool) {
	t.Search(func(b *mesh.Box) bool { return !found && Touch(b, &box) }, func(int32) { found = true })
	return found
}

// Along visits the boxes that come within about a margin of the segment ab.
func (t *Tree) Along(a, b mgl64.Vec3, margin float64, visit func(int32)) {
	direction := b.Sub(a)
	reach := mesh.Box{Min: a, Max: a}
	widen(&reach, &b, &b)
	reach = Grown(reach, margin)
	// The segment is clipped to the slab between the box's two sides on each axis.
	t.Search(func(box *mesh.Box) bool {
		if touching(box, &reach) == 0 { // which turns most boxes away from a short segment, at less cost
			return false
		}
		enter, leave := 0.0, 1.0
		for k, step := range direction {
			low := box.Min[k] - margin - a[k]
			high := box.Max[k] + margin - a[k]
			if step < 0 {
				low, high = -high, -low
				step = -step
			}
			if low > leave*step || high < enter*step {
				return false
			}
			if low > enter*step {
				enter = low / step
			}
			if high < leave*step {
				leave = high / step
			}
		}
		return true
	}, visit)
}

// Pairs gathers, on all cores and in a fixed order, what each pair of touching boxes gives. A tree paired with itself
// gives each pair once.
func Pairs[T any](a, b *Tree, gather func(found []T, i, j int32) []T) []T {
	const taskSize = 1024 // the most items in each node of a task
	var tasks [][2]int32
	touchingNodes(a, b, 0, 0, taskSize, func(p, q int32) { tasks = append(tasks, [2]int32{p, q}) })

	const grain = 4
	found := make([][]T, len(tasks)/grain+1)
	parallel.Ranges(len(tasks), grain, func(lo, hi int) {
		var part []T
		for _, task := range tasks[lo:hi] {
			touchingNodes(a, b, task[0], task[1], 0, func(p, q int32) { part = gatherLeaves(part, a, b, p, q, gather) })
		}
		found[lo/grain] = part
	})
	if len(found) == 1 {
		return found[0]
	}
	return slices.Concat(found...)
}

// gatherLeaves tries each box in the leaf p of a against each in the leaf q of b.
func gatherLeaves[T any](found []T, a, b *Tree, p, q int32, gather func(found []T, i, j int32) []T) []T {
	sameLeaf := a == b && p == q
	leaf := &b.nodes[q]
	for i := a.nodes[p].lo; i < a.nodes[p].hi; i++ {
		box := &a.boxes[i]
		first := leaf.lo
		if sameLeaf {
			first = i + 1
		} else if touching(box, &leaf.box) == 0 {
			continue
		}
		var hits uint
		for j := range b.boxes[first:leaf.hi] {
			hits |= touching(box, &b.boxes[int(first)+j]) << j
		}
		for ; hits != 0; hits &= hits - 1 {
			found = gather(found, a.items[i], b.items[int(first)+bits.TrailingZeros(hits)])
		}
	}
	return found
}

// touching is Touch as 0 or 1. It has no branches, which between neighbours could not be foreseen.
func touching(a, b *mesh.Box) uint {
	return bit(a.Min[0] <= b.Max[0]) & bit(b.Min[0] <= a.Max[0]) &
		bit(a.Min[1] <= b.Max[1]) & bit(b.Min[1] <= a.Max[1]) &
		bit(a.Min[2] <= b.Max[2]) & bit(b.Min[2] <= a.Max[2])
}

func bit(set bool) uint {
	if set {
		return 1
	}
	return 0
}

// touchingNodes goes down the node p of a and the node q of b, as far as leaves or nodes of at most stopSize items, and
// visits the pairs of those that touch.
func touchingNodes(a, b *Tree, p, q, stopSize int32, visit func(p, q int32)) {
	nodeA, nodeB := &a.nodes[p], &b.nodes[q]
	if touching(&nodeA.box, &nodeB.box) == 0 {
		return
	}
	stopA := nodeA.leaf() || nodeA.size() <= stopSize
	stopB := nodeB.leaf() || nodeB.size() <= stopSize
	switch {
	case stopA && stopB:
		visit(p, q)
	case a == b && p == q: // its two children are paired once, and not both ways
		touchingNodes(a, b, p+1, p+1, stopSize, visit)
		touchingNodes(a, b, p+1, nodeA.second, stopSize, visit)
		touchingNodes(a, b, nodeA.second, nodeA.second, stopSize, visit)
	case stopB || (!stopA && nodeA.size() > nodeB.size()):
		touchingNodes(a, b, p+1, q, stopSize, visit)
		touchingNodes(a, b, nodeA.second, q, stopSize, visit)
	default:
		touchingNodes(a, b, p, q+1, stopSize, visit)
		touchingNodes(a, b, p, nodeB.second, stopSize, visit)
	}
}

// OfFaces holds some faces of a mesh, each with a margin.
func OfFaces(m *mesh.Mesh, faces []mesh.Face, margin float64) *Tree {
	boxes := make([]mesh.Box, len(faces))
	parallel.Ranges(len(faces), 4096, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			boxes[i] = Grown(BoxOf(m, faces[i]), margin)
		}
	})
	return New(boxes)
}

// BoxOf is the box round a face.
func BoxOf(m *mesh.Mesh, f mesh.Face) mesh.Box {
	var buffer [8]mgl64.Vec3
	box := mesh.EmptyBox()
	points := m.AppendPoints(buffer[:0], f)
	for i := range points {
		widen(&box, &points[i], &points[i])
	}
	return box
}

// FacesIn lists, in order, the faces of a mesh that touch a box.
func FacesIn(m *mesh.Mesh, zone mesh.Box) (faces []mesh.Face) {
	// Every face in the zone costs nothing, so the search passes over none of them.
	bound := func(box mesh.Box) float64 {
		if Touch(&box, &zone) {
			return 0
		}
		return math.Inf(1)
	}
	m.Search(bound, func(f mesh.Face) float64 {
		if box := BoxOf(m, f); Touch(&box, &zone) {
			faces = append(faces, f)
		}
		return 0
	})
	return sorted.Set(faces)
}
