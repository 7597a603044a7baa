// Package contour finds the surface on which a field is zero, by marching tetrahedra on a grid. The surface is closed
// and manifold, and does not cross itself. It is followed from some seeds, so its cost goes with its area.
package contour

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// node is a point of the grid. It also names the cell of which it is the lowest corner.
type node [3]int32

// corner gives one of the eight of a cell. Bit k of i says which end of axis k it is at.
func (n node) corner(i int) node {
	return node{n[0] + int32(i&1), n[1] + int32(i>>1&1), n[2] + int32(i>>2)}
}

// tetrahedra fill a cell, and match those of its neighbours. Each is right-handed.
var tetrahedra = [6][4]int{{0, 1, 3, 7}, {0, 3, 2, 7}, {0, 2, 6, 7}, {0, 6, 4, 7}, {0, 4, 5, 7}, {0, 5, 1, 7}}

// evenOrders are the orders of a tetrahedron's corners that keep it right-handed.
var evenOrders = [12][4]int{
	{0, 1, 2, 3}, {0, 2, 3, 1}, {0, 3, 1, 2}, {1, 0, 3, 2}, {1, 2, 0, 3}, {1, 3, 2, 0},
	{2, 0, 1, 3}, {2, 1, 3, 0}, {2, 3, 0, 1}, {3, 0, 2, 1}, {3, 1, 0, 2}, {3, 2, 1, 0},
}

// Field is what is contoured. Any goroutine may call its functions.
type Field struct {
	Origin  vec // of the grid, below every seed
	Spacing float64
	// Depth is positive in the solid.
	Depth func(vec) float64
	// Locate finds the surface between a solid point and an empty one. It must not give either of those, where
	// triangles would lose their area.
	Locate func(solid, empty Sample) vec
}

// Sample is a point of the grid.
type Sample struct {
	At    vec
	Depth float64
}

// Grid follows the surface of a field.
type Grid struct {
	Field
	values   map[node]float64
	queued   map[node]bool
	queue    []node
	verts    map[[2]node]mesh.Vert
	segments [][2]node // of each vertex: from a solid node to an empty one
	data     mesh.Data
}

// New has no seeds yet.
func New(f Field) *Grid {
	return &Grid{Field: f, values: map[node]float64{}, queued: map[node]bool{}, verts: map[[2]node]mesh.Vert{}}
}

// Seed takes a point that the surface may pass near.
func (g *Grid) Seed(p vec) {
	p = p.Sub(g.Origin).Mul(1 / g.Spacing)
	g.enqueue(node{int32(p[0]), int32(p[1]), int32(p[2])})
}

// Surface returns every part of it that passes through the cell of a seed.
func (g *Grid) Surface(progress func(float64) error) (mesh.Data, error) {
	const batch = 512
	for done := 0; done < len(g.queue); {
		if err := progress(0.5 * float64(done) / float64(len(g.queue))); err != nil {
			return mesh.Data{}, err
		}
		cells := g.queue[done:min(done+batch, len(g.queue))]
		g.sample(cells)
		for _, cell := range cells {
			g.march(cell)
		}
		done += len(cells)
	}

	g.data.Positions = make([]vec, len(g.segments))
	sampleAt := func(n node) Sample { return Sample{At: g.place(n), Depth: g.values[n]} }
	parallel.Ranges(len(g.segments), 256, func(lo, hi int) {
		if progress(0.5+0.5*float64(lo)/float64(len(g.segments))) != nil {
			return
		}
		for v := lo; v < hi; v++ {
			g.data.Positions[v] = g.Locate(sampleAt(g.segments[v][0]), sampleAt(g.segments[v][1]))
		}
	})
	return g.data, progress(1)
}

func (g *Grid) enqueue(cell node) {
	if !g.queued[cell] {
		g.queued[cell] = true
		g.queue = append(g.queue, cell)
	}
}

func (g *Grid) place(n node) vec {
	return g.Origin.Add(vec{float64(n[0]), float64(n[1]), float64(n[2])}.Mul(g.Spacing))
}

// sample finds, on all cores, the values at the corners of some cells.
func (g *Grid) sample(cells []node) {
	var unknown []node
	for _, cell := range cells {
		for i := range 8 {
			if _, known := g.values[cell.corner(i)]; !known {
				g.values[cell.corner(i)] = 0
				unknown = append(unknown, cell.corner(i))
			}
		}
	}
	values := make([]float64, len(unknown))
	parallel.Ranges(len(unknown), 64, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			values[i] = g.Depth(g.place(unknown[i]))
		}
	})
	for i, n := range unknown {
		g.values[n] = values[i]
	}
}

// march adds the triangles of a cell, and queues the neighbours into which the surface goes on.
func (g *Grid) march(cell node) {
	var solid [8]bool
	for i := range solid {
		solid[i] = g.values[cell.corner(i)] > 0
	}
	for _, tetrahedron := range tetrahedra {
		g.cut(cell, tetrahedron, &solid)
	}
	for axis := range 3 {
		var solidCorners [2]int // of the low side and of the high side
		for i := range solid {
			if solid[i] {
				solidCorners[i>>axis&1]++
			}
		}
		for side, count := range solidCorners {
			if count > 0 && count < 4 {
				neighbour := cell
				neighbour[axis] += int32(2*side - 1)
				g.enqueue(neighbour)
			}
		}
	}
}

// cut looks for the order of the corners in which a tetrahedron is one of the three cases.
func (g *Grid) cut(cell node, tetrahedron [4]int, solid *[8]bool) {
	for _, order := range evenOrders {
		var pattern [4]bool
		for k := range order {
			pattern[k] = solid[tetrahedron[order[k]]]
		}
		on := func(from, to int) mesh.Vert {
			return g.vertOn(cell.corner(tetrahedron[order[from]]), cell.corner(tetrahedron[order[to]]))
		}
		switch pattern {
		case [4]bool{true, false, false, false}:
			g.data.AddFace(on(0, 1), on(0, 2), on(0, 3))
		case [4]bool{false, true, true, true}:
			g.data.AddFace(on(1, 0), on(3, 0), on(2, 0))
		case [4]bool{true, true, false, false}:
			g.data.AddFace(on(0, 2), on(0, 3), on(1, 3))
			g.data.AddFace(on(0, 2), on(1, 3), on(1, 2))
		default:
			continue
		}
		return
	}
}

func (g *Grid) vertOn(solid, empty node) mesh.Vert {
	segment := [2]node{solid, empty}
	v, known := g.verts[segment]
	if !known {
		v = mesh.Vert(len(g.segments))
		g.verts[segment] = v
		g.segments = append(g.segments, segment)
	}
	return v
}
