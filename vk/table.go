package vk

import "slices"

// table is a hash table, with linear probing, that is cheap to empty and fill again.
type table struct{ cells []cell }

type cell struct {
	key   uint64 // plus one
	value uint32
}

func (t *table) reset(keys int) {
	size := 64
	for size < keys*3/2 {
		size *= 2
	}
	t.cells = slices.Grow(t.cells[:0], size)[:size]
	clear(t.cells)
}

// at returns the value under key, which starts as zero.
func (t *table) at(key uint64) *uint32 {
	const goldenRatio = 0x9e3779b97f4a7c15 // of 2⁶⁴, which spreads neighbouring keys
	for i := key * goldenRatio >> 32; ; i++ {
		if c := &t.cells[i&uint64(len(t.cells)-1)]; c.key == 0 || c.key == key+1 {
			c.key = key + 1
			return &c.value
		}
	}
}
