package edit

import (
	"math"
	"math/bits"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Welder finds the vertex that is within a radius of a point. It is a spatial hash, with a linked list in each bucket.
type Welder struct {
	radius  float64
	heads   []entryLink // a power of two, and more than there are entries
	entries []welderEntry
}

type gridCell [3]int64

// entryLink is an index into the entries, plus one. Zero ends a list.
type entryLink int32

type welderEntry struct {
	point vec
	vert  mesh.Vert
	next  entryLink
}

// NewWelder takes a radius of more than zero.
func NewWelder(radius float64) *Welder {
	return &Welder{radius: radius, heads: make([]entryLink, 16)}
}

// cellAt returns the cell that holds p, once that is shifted along every axis.
func (w *Welder) cellAt(p vec, shift float64) (cell gridCell) {
	const (
		radiiPerCell = 8
		gridOffset   = 0.37 // so that round coordinates fall inside cells, and a search looks in only one
	)
	for k := range p {
		cell[k] = int64(math.Floor((p[k]+shift)/(radiiPerCell*w.radius) + gridOffset))
	}
	return cell
}

func (w *Welder) bucket(cell gridCell) *entryLink {
	const goldenRatio = 0x9e3779b97f4a7c15 // of 2^64
	var hash uint64
	for _, index := range cell {
		high, low := bits.Mul64(hash^uint64(index), goldenRatio)
		hash = high ^ low
	}
	return &w.heads[hash&uint64(len(w.heads)-1)]
}

// Find returns the nearest vertex within the radius.
func (w *Welder) Find(p vec) (v mesh.Vert, ok bool) {
	low := w.cellAt(p, -w.radius)
	high := w.cellAt(p, w.radius)
	nearest := w.radius
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				for link := *w.bucket(gridCell{x, y, z}); link != 0; {
					entry := &w.entries[link-1]
					if distance := geom.Of(&entry.point).Sub(geom.Of(&p)).Len(); distance <= nearest {
						nearest = distance
						v = entry.vert
						ok = true
					}
					link = entry.next
				}
			}
		}
	}
	return v, ok
}

// Add makes v the vertex at p.
func (w *Welder) Add(p vec, v mesh.Vert) {
	if 2*len(w.entries) >= len(w.heads) {
		w.heads = make([]entryLink, 4*len(w.heads))
		w.entries = slices.Grow(w.entries, len(w.heads)/2-len(w.entries))
		for i := range w.entries {
			w.link(i)
		}
	}
	w.entries = append(w.entries, welderEntry{point: p, vert: v})
	w.link(len(w.entries) - 1)
}

// link puts an entry at the head of its bucket.
func (w *Welder) link(i int) {
	head := w.bucket(w.cellAt(w.entries[i].point, 0))
	w.entries[i].next = *head
	*head = entryLink(i + 1)
}
