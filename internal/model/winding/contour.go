package winding

import (
	"math"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/mesh"
)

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

type contour struct {
	field    *Field
	bounds   mesh.Box // beyond which nothing is solid
	origin   vec
	spacing  float64
	solid    map[node]bool
	queued   map[node]bool
	queue    []node
	verts    map[[2]node]mesh.Vert
	segments [][2]node // of each vertex: from a solid node to an empty one
	data     mesh.Data
}

// Contour returns the surface of where the winding number is over a half, by marching tetrahedra on a grid. It is
// closed and manifold, and does not cross itself. It follows the surface from the cells that the triangles are in, so
// its cost goes with the area.
func (f *Field) Contour(spacing float64, progress func(float64) error) (mesh.Data, error) {
	c := contour{
		field: f, bounds: mesh.EmptyBox(), spacing: spacing,
		solid: map[node]bool{}, queued: map[node]bool{}, verts: map[[2]node]mesh.Vert{},
	}
	for _, t := range f.triangles {
		c.bounds = c.bounds.Join(t.Box())
	}
	c.origin = c.bounds.Min.Sub(vec{0.37, 0.41, 0.43}.Mul(spacing)) // off the planes that a design has faces in
	for i, t := range f.triangles {
		if i%1024 == 0 {
			if err := progress(0); err != nil {
				return mesh.Data{}, err
			}
		}
		c.seed(t)
	}
	for i := 0; i < len(c.queue); i++ {
		if i%256 == 0 {
			if err := progress(0.5 * float64(i) / float64(len(c.queue))); err != nil {
				return mesh.Data{}, err
			}
		}
		c.march(c.queue[i])
	}

	c.data.Positions = make([]vec, len(c.segments))
	parallel.Ranges(len(c.segments), 256, func(lo, hi int) {
		if progress(0.5+0.5*float64(lo)/float64(len(c.segments))) != nil {
			return
		}
		for v := lo; v < hi; v++ {
			c.data.Positions[v] = c.bisect(c.segments[v])
		}
	})
	return c.data, progress(1)
}

// seed queues the cells of some points of a triangle, which are no farther apart than a few cells.
func (c *contour) seed(t Triangle) {
	steps := 1 + int(math.Sqrt(t.VectorArea().Len())/c.spacing)
	for i := range steps {
		for j := range steps - i {
			p := t[0].Add(t[1].Sub(t[0]).Mul((float64(i) + 1.0/3) / float64(steps)))
			p = p.Add(t[2].Sub(t[0]).Mul((float64(j) + 1.0/3) / float64(steps)))
			p = p.Sub(c.origin).Mul(1 / c.spacing)
			c.enqueue(node{int32(p[0]), int32(p[1]), int32(p[2])})
		}
	}
}

func (c *contour) enqueue(cell node) {
	if !c.queued[cell] {
		c.queued[cell] = true
		c.queue = append(c.queue, cell)
	}
}

func (c *contour) place(n node) vec {
	return c.origin.Add(vec{float64(n[0]), float64(n[1]), float64(n[2])}.Mul(c.spacing))
}

func (c *contour) isSolidAt(p vec) bool { return c.bounds.Distance(p) == 0 && c.field.At(p) > 0.5 }

func (c *contour) isSolid(n node) bool {
	solid, known := c.solid[n]
	if !known {
		solid = c.isSolidAt(c.place(n))
		c.solid[n] = solid
	}
	return solid
}

// march adds the triangles of a cell, and queues the neighbours into which the surface goes on.
func (c *contour) march(cell node) {
	var solid [8]bool
	for i := range solid {
		solid[i] = c.isSolid(cell.corner(i))
	}
	for _, tetrahedron := range tetrahedra {
		c.cut(cell, tetrahedron, &solid)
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
				c.enqueue(neighbour)
			}
		}
	}
}

// cut looks for the order of the corners in which a tetrahedron is one of the three cases.
func (c *contour) cut(cell node, tetrahedron [4]int, solid *[8]bool) {
	for _, order := range evenOrders {
		var pattern [4]bool
		for k := range order {
			pattern[k] = solid[tetrahedron[order[k]]]
		}
		on := func(from, to int) mesh.Vert {
			return c.vertOn(cell.corner(tetrahedron[order[from]]), cell.corner(tetrahedron[order[to]]))
		}
		switch pattern {
		case [4]bool{true, false, false, false}:
			c.data.AddFace(on(0, 1), on(0, 2), on(0, 3))
		case [4]bool{false, true, true, true}:
			c.data.AddFace(on(1, 0), on(3, 0), on(2, 0))
		case [4]bool{true, true, false, false}:
			c.data.AddFace(on(0, 2), on(0, 3), on(1, 3))
			c.data.AddFace(on(0, 2), on(1, 3), on(1, 2))
		default:
			continue
		}
		return
	}
}

func (c *contour) vertOn(solid, empty node) mesh.Vert {
	segment := [2]node{solid, empty}
	v, known := c.verts[segment]
	if !known {
		v = mesh.Vert(len(c.segments))
		c.verts[segment] = v
		c.segments = append(c.segments, segment)
	}
	return v
}

// bisect finds the surface on a segment; the winding number jumps there, so it cannot be interpolated. The point is
// never at an end, where triangles would lose their area.
func (c *contour) bisect(segment [2]node) vec {
	const halvings = 5
	solid := c.place(segment[0])
	empty := c.place(segment[1])
	for range halvings {
		if middle := solid.Add(empty).Mul(0.5); c.isSolidAt(middle) {
			solid = middle
		} else {
			empty = middle
		}
	}
	return solid.Add(empty).Mul(0.5)
}
