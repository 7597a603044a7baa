package boxtree

import (
	"math"
	"math/bits"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// A key has the Morton code of a box's centre above the box's index.
const (
	indexBits = 32
	axisBits  = 10 // of the code, for each axis
	cells     = 1 << axisBits
)

// New sorts boxes along a Morton curve, and splits where the codes first differ (Lauterbach et al., 2009).
func New(boxes []mesh.Box) *Tree {
	keys := sortKeys(mortonKeys(boxes))
	t := &Tree{
		nodes: make([]node, 0, len(boxes)*3/leafSize+1),
		items: make([]int32, len(boxes)),
		boxes: make([]mesh.Box, len(boxes)),
	}
	for i, key := range keys {
		index := int32(key)
		t.items[i] = index
		t.boxes[i] = boxes[index]
	}
	t.build(keys, 0, len(keys))
	return t
}

func mortonKeys(boxes []mesh.Box) []uint64 {
	all := mesh.EmptyBox()
	for i := range boxes {
		widen(&all, &boxes[i].Min, &boxes[i].Max)
	}
	size := all.Size()
	scale := (cells - 1) / max(size[0], size[1], size[2], math.SmallestNonzeroFloat32)
	keys := make([]uint64, len(boxes))
	for i := range boxes {
		centre := geom.Of(&boxes[i].Min).Add(geom.Of(&boxes[i].Max)).Mul(0.5)
		cell := centre.Sub(geom.Of(&all.Min)).Mul(scale)
		code := spreadBits(cell.X)<<2 | spreadBits(cell.Y)<<1 | spreadBits(cell.Z)
		keys[i] = code<<indexBits | uint64(i)
	}
	return keys
}

// spreadBits puts two zeros between each of the ten bits of a cell's number and the next.
func spreadBits(cell float64) uint64 {
	v := uint64(cell) % cells
	v = (v | v<<16) & 0x030000ff
	v = (v | v<<8) & 0x0300f00f
	v = (v | v<<4) & 0x030c30c3
	return (v | v<<2) & 0x09249249
}

// sortKeys is a radix sort on the codes of keys that are in the order of their indices. It may reuse the slice.
func sortKeys(keys []uint64) []uint64 {
	const fewestForRadix = 512
	if len(keys) < fewestForRadix {
		slices.Sort(keys)
		return keys
	}
	spare := make([]uint64, len(keys))
	for pass := range 3 {
		shift := indexBits + pass*axisBits
		var starts [cells + 1]int
		for _, key := range keys {
			digit := (key >> shift) % cells
			starts[digit+1]++
		}
		for digit := range cells {
			starts[digit+1] += starts[digit]
		}
		for _, key := range keys {
			digit := (key >> shift) % cells
			spare[starts[digit]] = key
			starts[digit]++
		}
		keys, spare = spare, keys
	}
	return keys
}

// build adds the nodes over keys[lo:hi], and returns their box.
func (t *Tree) build(keys []uint64, lo, hi int) mesh.Box {
	at := len(t.nodes)
	t.nodes = append(t.nodes, node{lo: int32(lo), hi: int32(hi)})
	box := mesh.EmptyBox()
	if hi-lo <= leafSize {
		for i := lo; i < hi; i++ {
			widen(&box, &t.boxes[i].Min, &t.boxes[i].Max)
		}
	} else {
		middle := lo + splitPoint(keys[lo:hi])
		box = t.build(keys, lo, middle)
		t.nodes[at].second = int32(len(t.nodes))
		second := t.build(keys, middle, hi)
		widen(&box, &second.Min, &second.Max)
	}
	t.nodes[at].box = box
	return box
}

// splitPoint is where the highest bit in which some sorted codes differ turns on, or their middle if they are equal.
func splitPoint(keys []uint64) int {
	first := keys[0]
	last := keys[len(keys)-1]
	bit := bits.Len64(first^last) - 1
	if bit < indexBits {
		return len(keys) / 2
	}
	at, _ := slices.BinarySearch(keys, last>>bit<<bit)
	return at
}
