package edit

import (
	"math"

	"github.com/scorp/scorp/mesh"
)

// Welder finds the vertex that is within a radius of a point.
type Welder struct {
	radius float64
	cells  map[[3]int64]int32 // the latest entry in each, plus one
	points []welded
}

type welded struct {
	at   vec
	vert mesh.Vert
	next int32
}

// NewWelder takes a radius of more than zero.
func NewWelder(radius float64) *Welder { return &Welder{radius: radius, cells: map[[3]int64]int32{}} }

func (w *Welder) cell(p vec, shift float64) (cell [3]int64) {
	for k := range p {
		cell[k] = int64(math.Floor((p[k]+shift)/(8*w.radius) + 0.37)) // round coordinates then fall inside cells
	}
	return cell
}

// Find returns the nearest vertex in reach.
func (w *Welder) Find(p vec) (v mesh.Vert, ok bool) {
	low := w.cell(p, -w.radius)
	high := w.cell(p, w.radius)
	nearest := w.radius
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				for i := w.cells[[3]int64{x, y, z}]; i > 0; i = w.points[i-1].next {
					if d := w.points[i-1].at.Sub(p).Len(); d <= nearest {
						v, ok, nearest = w.points[i-1].vert, true, d
					}
				}
			}
		}
	}
	return v, ok
}

// Add makes v the vertex at p.
func (w *Welder) Add(p vec, v mesh.Vert) {
	cell := w.cell(p, 0)
	w.points = append(w.points, welded{p, v, w.cells[cell]})
	w.cells[cell] = int32(len(w.points))
}
