package edit

import (
	"math"

	"github.com/scorp/scorp/mesh"
)

// Welder finds the vertex that is within a radius of a point. It is a spatial hash, with a linked list in each cell.
type Welder struct {
	radius  float64
	heads   map[gridCell]entryLink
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
	return &Welder{radius: radius, heads: map[gridCell]entryLink{}}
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

// Find returns the nearest vertex within the radius.
func (w *Welder) Find(p vec) (v mesh.Vert, ok bool) {
	low := w.cellAt(p, -w.radius)
	high := w.cellAt(p, w.radius)
	nearest := w.radius
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				for link := w.heads[gridCell{x, y, z}]; link != 0; {
					entry := &w.entries[link-1]
					if distance := entry.point.Sub(p).Len(); distance <= nearest {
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
	cell := w.cellAt(p, 0)
	w.entries = append(w.entries, welderEntry{point: p, vert: v, next: w.heads[cell]})
	w.heads[cell] = entryLink(len(w.entries))
}
