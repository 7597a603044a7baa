// Package boxtree is a bounding volume hierarchy that is quick to build, for algorithms that use it once.
package boxtree

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

const leafSize = 4

// Tree never changes, so any goroutine may search it.
type Tree struct {
	nodes []node
	items []int32    // in the order of the leaves
	boxes []mesh.Box // likewise
}

// node covers items[lo:hi]. Its first child follows it.
type node struct {
	box            mesh.Box
	lo, hi, second int32
}

func (n *node) leaf() bool { return n.second == 0 }

// Touch reports whether two boxes share a point.
func Touch(a, b *mesh.Box) bool {
	return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0] && a.Min[1] <= b.Max[1] && b.Min[1] <= a.Max[1] && a.Min[2] <= b.Max[2] && b.Min[2] <= a.Max[2]
}

// Grown is a box with a margin all round.
func Grown(b mesh.Box, margin float64) mesh.Box {
	for k := range 3 {
		b.Min[k], b.Max[k] = b.Min[k]-margin, b.Max[k]+margin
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

// New sorts boxes along a Morton curve, and splits where the codes first differ (Lauterbach et al., 2009).
func New(boxes []mesh.Box) *Tree {
	all := mesh.EmptyBox()
	keys := make([]uint64, len(boxes))
	for i := range boxes {
		widen(&all, &boxes[i].Min, &boxes[i].Max)
	}
	size := all.Size()
	scale := 1023 / max(size[0], size[1], size[2], math.SmallestNonzeroFloat32)
	for i := range boxes {
		at := geom.Of(&boxes[i].Min).Add(geom.Of(&boxes[i].Max)).Mul(0.5).Sub(geom.Of(&all.Min)).Mul(scale)
		keys[i] = (spread(at.X)<<2|spread(at.Y)<<1|spread(at.Z))<<32 | uint64(i)
	}
	keys = sortByCode(keys)
	t := &Tree{items: make([]int32, len(boxes)), boxes: make([]mesh.Box, len(boxes)), nodes: make([]node, 0, len(boxes)*3/4+1)}
	for i, key := range keys {
		t.items[i] = int32(key)
		t.boxes[i] = boxes[int32(key)]
	}
	t.build(keys, 0, len(keys))
	return t
}

func spread(x float64) uint64 {
	v := uint64(x) & 1023
	v = (v | v<<16) & 0x030000ff
	v = (v | v<<8) & 0x0300f00f
	v = (v | v<<4) & 0x030c30c3
	return (v | v<<2) & 0x09249249
}

func sortByCode(keys []uint64) []uint64 {
	if len(keys) < 512 {
		slices.Sort(keys)
		return keys
	}
	spare := make([]uint64, len(keys))
	for shift := 32; shift < 62; shift += 10 {
		var starts [1025]int
		for _, key := range keys {
			starts[key>>shift&1023+1]++
		}
		for digit := range 1024 {
			starts[digit+1] += starts[digit]
		}
		for _, key := range keys {
			spare[starts[key>>shift&1023]] = key
			starts[key>>shift&1023]++
		}
		keys, spare = spare, keys
	}
	return keys
}

func (t *Tree) build(keys []uint64, lo, hi int) mesh.Box {
	at := len(t.nodes)
	box := mesh.EmptyBox()
	t.nodes = append(t.nodes, node{lo: int32(lo), hi: int32(hi)})
	if hi-lo <= leafSize {
		for i := lo; i < hi; i++ {
			widen(&box, &t.boxes[i].Min, &t.boxes[i].Max)
		}
	} else {
		middle := (lo + hi) / 2
		if bit := bits.Len64(keys[lo]^keys[hi-1]) - 1; bit >= 32 {
			middle, _ = slices.BinarySearch(keys[lo:hi], keys[hi-1]>>bit<<bit)
			middle += lo
		}
		box = t.build(keys, lo, middle)
		t.nodes[at].second = int32(len(t.nodes))
		box = box.Join(t.build(keys, middle, hi))
	}
	t.nodes[at].box = box
	return box
}

// Search visits the index of each box that wanted accepts. It must accept any box that holds such a one.
func (t *Tree) Search(wanted func(*mesh.Box) bool, visit func(int32)) { t.search(0, wanted, visit) }

func (t *Tree) search(at int32, wanted func(*mesh.Box) bool, visit func(int32)) {
	switch n := &t.nodes[at]; {
	case n.lo == n.hi || !wanted(&n.box):
	case n.leaf():
		for i := n.lo; i < n.hi; i++ {
			if wanted(&t.boxes[i]) {
				visit(t.items[i])
			}
		}
	default:
		t.search(at+1, wanted, visit)
		t.search(n.second, wanted, visit)
	}
}

// Near visits the boxes that touch one.
func (t *Tree) Near(box mesh.Box, visit func(int32)) {
	t.Search(func(b *mesh.Box) bool { return Touch(b, &box) }, visit)
}

// Along visits the boxes that come within about a margin of the segment ab.
func (t *Tree) Along(a, b mgl64.Vec3, margin float64, visit func(int32)) {
	way := b.Sub(a)
	t.Search(func(box *mesh.Box) bool {
		enter, leave := 0.0, 1.0
		for k, step := range way {
			low, high := box.Min[k]-margin-a[k], box.Max[k]+margin-a[k]
			if step != 0 {
				enter, leave = max(enter, min(low/step, high/step)), min(leave, max(low/step, high/step))
			} else if low > 0 || high < 0 {
				return false
			}
		}
		return enter <= leave
	}, visit)
}

// Pairs gathers, on all cores and in a fixed order, what each pair of touching boxes gives. A tree paired with itself
// gives each pair once.
func Pairs[T any](a, b *Tree, gather func(found []T, i, j int32) []T) []T {
	const share = 1024
	var tasks [][2]int32
	meet(a, b, 0, 0, share, func(p, q int32) { tasks = append(tasks, [2]int32{p, q}) })
	found := make([][]T, len(tasks))
	parallel.Ranges(len(tasks), 4, func(lo, hi int) {
		for k := lo; k < hi; k++ {
			meet(a, b, tasks[k][0], tasks[k][1], 0, func(p, q int32) {
				for i := a.nodes[p].lo; i < a.nodes[p].hi; i++ {
					for j := b.nodes[q].lo; j < b.nodes[q].hi; j++ {
						if (a != b || p != q || i < j) && Touch(&a.boxes[i], &b.boxes[j]) {
							found[k] = gather(found[k], a.items[i], b.items[j])
						}
					}
				}
			})
		}
	})
	return slices.Concat(found...)
}

// meet goes down two nodes as far as leaves, or nodes of at most small items.
func meet(a, b *Tree, p, q, small int32, visit func(p, q int32)) {
	m, n := &a.nodes[p], &b.nodes[q]
	endM := m.leaf() || m.hi-m.lo <= small
	endN := n.leaf() || n.hi-n.lo <= small
	switch {
	case !Touch(&m.box, &n.box):
	case endM && endN:
		visit(p, q)
	case a == b && p == q:
		meet(a, b, p+1, p+1, small, visit)
		meet(a, b, p+1, m.second, small, visit)
		meet(a, b, m.second, m.second, small, visit)
	case endN || !endM && m.hi-m.lo > n.hi-n.lo:
		meet(a, b, p+1, q, small, visit)
		meet(a, b, m.second, q, small, visit)
	default:
		meet(a, b, p, q+1, small, visit)
		meet(a, b, p, n.second, small, visit)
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
	var room [8]mgl64.Vec3
	box := mesh.EmptyBox()
	points := m.AppendPoints(room[:0], f)
	for i := range points {
		widen(&box, &points[i], &points[i])
	}
	return box
}

// FacesIn lists, in order, the faces of a mesh that touch a box.
func FacesIn(m *mesh.Mesh, zone mesh.Box) (faces []mesh.Face) {
	m.Search(func(box mesh.Box) float64 {
		if Touch(&box, &zone) {
			return 0
		}
		return math.Inf(1)
	}, func(f mesh.Face) float64 {
		if box := BoxOf(m, f); Touch(&box, &zone) {
			faces = append(faces, f)
		}
		return 0
	})
	return sorted.Set(faces)
}
