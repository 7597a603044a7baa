package collider

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// convexHull is the convex hull of some points. It has no triangles if they lie in a plane.
type convexHull struct {
	points    []vec
	triangles [][3]int
}

// hullOf adds the points one by one, on a grid where the arithmetic is exact. The library that the hull operation
// uses panics on the slivers that cells can be.
func hullOf(points []vec) convexHull {
	hull := convexHull{points: points}
	box := boxOf(points)
	if len(points) < 4 || box.Size().Len() == 0 {
		return hull
	}
	h := hullBuilder{grid: snapToGrid(points, box)}
	b, c, d, ok := h.firstTetrahedron()
	if !ok {
		return hull
	}

	// Start with both sides of a triangle, and take the rest in a fixed random order.
	h.addFace(0, b, c)
	h.addFace(0, c, b)
	order := append([]int{d}, rand.New(rand.NewPCG(1, 1)).Perm(len(points))...)
	seen := map[vec]bool{}
	for _, i := range order {
		if !seen[h.grid[i]] {
			seen[h.grid[i]] = true
			h.addPoint(i)
		}
	}
	for _, f := range h.faces {
		hull.triangles = append(hull.triangles, f.corners)
	}
	return hull
}

func boxOf(points []vec) mesh.Box {
	box := mesh.EmptyBox()
	for _, p := range points {
		box.Add(p)
	}
	return box
}

// snapToGrid gives whole coordinates to the points in a box.
func snapToGrid(points []vec, box mesh.Box) []vec {
	const side = 1 << 16 // so that a determinant fits in 53 bits
	size := box.Size()
	longest := max(size[0], size[1], size[2])
	grid := make([]vec, len(points))
	for i, p := range points {
		for k := range p {
			grid[i][k] = math.Round((p[k] - box.Min[k]) / longest * side)
		}
	}
	return grid
}

type hullBuilder struct {
	grid    []vec
	faces   []hullFace
	horizon [][2]int // the edges round the faces that the latest point sees
}

type hullFace struct {
	corners [3]int
	normal  vec
	offset  float64
}

// firstTetrahedron finds three points that make a large one with point 0. It reports false if all lie in a plane.
func (h *hullBuilder) firstTetrahedron() (b, c, d int, ok bool) {
	offset := func(i int) vec { return h.grid[i].Sub(h.grid[0]) }
	furthest := func(reach func(vec) float64) (best int) {
		for i := range h.grid {
			if reach(offset(i)) > reach(offset(best)) {
				best = i
			}
		}
		return best
	}
	b = furthest(vec.LenSqr)
	c = furthest(func(p vec) float64 { return p.Cross(offset(b)).LenSqr() })
	normal := offset(b).Cross(offset(c))
	d = furthest(func(p vec) float64 { return math.Abs(p.Dot(normal)) })
	return b, c, d, offset(d).Dot(normal) != 0
}

func (h *hullBuilder) addFace(a, b, c int) {
	normal := h.grid[b].Sub(h.grid[a]).Cross(h.grid[c].Sub(h.grid[a]))
	h.faces = append(h.faces, hullFace{[3]int{a, b, c}, normal, normal.Dot(h.grid[a])})
}

// addPoint removes the faces that a point sees, and joins it to their horizon.
func (h *hullBuilder) addPoint(i int) {
	p := h.grid[i]
	h.horizon = h.horizon[:0]
	for n := len(h.faces) - 1; n >= 0; n-- {
		f := &h.faces[n]
		if p[0]*f.normal[0]+p[1]*f.normal[1]+p[2]*f.normal[2] <= f.offset {
			continue
		}
		for k, from := range f.corners {
			to := f.corners[(k+1)%3]
			if twin := slices.Index(h.horizon, [2]int{to, from}); twin >= 0 {
				h.horizon = slices.Delete(h.horizon, twin, twin+1)
			} else {
				h.horizon = append(h.horizon, [2]int{from, to})
			}
		}
		last := len(h.faces) - 1
		*f = h.faces[last]
		h.faces = h.faces[:last]
	}
	for _, edge := range h.horizon {
		h.addFace(edge[0], edge[1], i)
	}
}

func (hull convexHull) corners() (corners []vec) {
	var used []int
	for _, t := range hull.triangles {
		used = append(used, t[:]...)
	}
	for _, i := range sorted.Set(used) {
		corners = append(corners, hull.points[i])
	}
	return corners
}

func (hull convexHull) area(t [3]int) vec {
	return geom.VectorArea([]vec{hull.points[t[0]], hull.points[t[1]], hull.points[t[2]]})
}

func (hull convexHull) volume() (volume float64) {
	for _, t := range hull.triangles {
		volume += hull.area(t).Dot(hull.points[t[0]].Sub(hull.points[0])) / 3
	}
	return volume
}

func (hull convexHull) solid() *solid {
	d := mesh.Data{Positions: slices.Clone(hull.points)}
	for _, t := range hull.triangles {
		d.AddFace(mesh.Vert(t[0]), mesh.Vert(t[1]), mesh.Vert(t[2]))
	}
	m, _ := mesh.Build(d) // its points are those of a mesh
	return solidOf(m, mgl64.Ident4())
}

// creases is the ends of the edges at which it bends.
func (hull convexHull) creases() (ends []vec) {
	normals := map[[2]int]vec{}
	for _, t := range hull.triangles {
		for k, from := range t {
			to := t[(k+1)%3]
			normal := geom.Unit(hull.area(t))
			if other, seen := normals[[2]int{to, from}]; seen && other.Dot(normal) < 0.9999 {
				ends = append(ends, hull.points[from], hull.points[to])
			}
			normals[[2]int{from, to}] = normal
		}
	}
	return ends
}
