package paged

import (
	"math"
	"unsafe"
)

const (
	fanBits = 3
	fanOut  = 1 << fanBits
)

// Summary is a value that can stand for several of its kind.
type Summary[S any] interface{ Join(S) S }

// Tree is a persistent array in which every inner node holds the join of its leaves. The total depends on the leaves
// alone and not on the order of edits, so sums never drift.
type Tree[S Summary[S]] struct {
	root   *node[S]
	height int // the root covers fanOut^height leaves
	leaves int
}

type node[S Summary[S]] struct {
	value    S
	children [fanOut]*node[S]
}

// Leaf is a value and its place in a Tree.
type Leaf[S any] struct {
	Index int
	Value S
}

// Len is one more than the highest index written.
func (t Tree[S]) Len() int { return t.leaves }

// Total is the join of all leaves.
func (t Tree[S]) Total() S { return t.root.get() }

func (n *node[S]) get() (value S) {
	if n != nil {
		value = n.value
	}
	return value
}

func (n *node[S]) child(k int) *node[S] {
	if n == nil {
		return nil
	}
	return n.children[k]
}

func childOf(index, height int) int { return index >> (fanBits * (height - 1)) & (fanOut - 1) }

// At returns leaf i, which must be below Len.
func (t Tree[S]) At(i int) S {
	n := t.root
	for h := t.height; h > 0; h-- {
		n = n.child(childOf(i, h))
	}
	return n.get()
}

// With returns a tree with the given leaves, which are in ascending order, replaced or added.
func (t Tree[S]) With(leaves []Leaf[S]) Tree[S] {
	if len(leaves) == 0 {
		return t
	}
	t.leaves = max(t.leaves, leaves[len(leaves)-1].Index+1)
	for t.leaves > 1<<(fanBits*t.height) {
		t = t.taller()
	}
	t.root = t.root.with(t.height, leaves)
	return t
}

func (t Tree[S]) taller() Tree[S] {
	if t.root != nil {
		t.root = &node[S]{value: t.root.value, children: [fanOut]*node[S]{t.root}}
	}
	t.height++
	return t
}

func (n *node[S]) with(height int, leaves []Leaf[S]) *node[S] {
	if height == 0 {
		return &node[S]{value: leaves[0].Value}
	}
	fresh := cloned(n)
	for len(leaves) > 0 {
		k := childOf(leaves[0].Index, height)
		count := 1
		for count < len(leaves) && childOf(leaves[count].Index, height) == k {
			count++
		}
		fresh.children[k] = fresh.children[k].with(height-1, leaves[:count])
		leaves = leaves[count:]
	}
	fresh.value = fresh.children[0].get()
	for _, child := range fresh.children[1:] {
		if child != nil {
			fresh.value = fresh.value.Join(child.value)
		}
	}
	return fresh
}

// Search is branch and bound. bound gives the least cost that a subtree can hold, or +Inf to skip it. visit sees the
// leaves, the most promising first, and returns the cost above which nothing matters any more.
func (t Tree[S]) Search(bound func(*S) float64, visit func(index int, leaf *S) (limit float64)) {
	if t.root != nil && !math.IsInf(bound(&t.root.value), 1) {
		t.root.search(t.height, 0, math.MaxFloat64, bound, visit)
	}
}

// search returns the limit as the leaves under n have lowered it.
func (n *node[S]) search(
	height, index int, limit float64, bound func(*S) float64, visit func(int, *S) float64,
) float64 {
	if height == 0 {
		return min(limit, visit(index, &n.value))
	}
	// Put the children that are within the limit in order of cost, by insertion.
	var costs [fanOut]float64
	var order [fanOut]int
	count := 0
	for k, child := range n.children {
		if child == nil {
			continue
		}
		costs[k] = bound(&child.value)
		if costs[k] <= limit {
			at := count
			for ; at > 0 && costs[order[at-1]] > costs[k]; at-- {
				order[at] = order[at-1]
			}
			order[at] = k
			count++
		}
	}

	for _, k := range order[:count] {
		if costs[k] <= limit {
			limit = n.children[k].search(height-1, index*fanOut+k, limit, bound, visit)
		}
	}
	return limit
}

// Changed calls visit, in order, for each leaf that t and other do not share.
func (t Tree[S]) Changed(other Tree[S], visit func(index int)) {
	t.unshared(other, func(height, index int) {
		if height == 0 {
			visit(index)
		}
	})
}

// BytesOver is the memory that t holds and does not share with base, or a little more.
func (t Tree[S]) BytesOver(base Tree[S]) int {
	nodes := 0
	t.unshared(base, func(int, int) { nodes++ })
	return nodes * int(unsafe.Sizeof(node[S]{}))
}

// unshared visits the nodes, at every height, that t and other do not share.
func (t Tree[S]) unshared(other Tree[S], visit func(height, index int)) {
	for t.height < other.height {
		t = t.taller()
	}
	for other.height < t.height {
		other = other.taller()
	}
	t.root.unshared(other.root, t.height, 0, visit)
}

func (n *node[S]) unshared(other *node[S], height, index int, visit func(height, index int)) {
	if n == other {
		return
	}
	visit(height, index)
	if height > 0 {
		for k := range fanOut {
			n.child(k).unshared(other.child(k), height-1, index*fanOut+k, visit)
		}
	}
}
