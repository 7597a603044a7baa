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

// wrapping is the convex hull of some points. It has no triangles if they lie in a plane.
type wrapping struct {
	points    []vec
	triangles [][3]int
}

// wrap adds the points one by one, on a grid where the arithmetic is exact. The library that the hull operation uses
// panics on the slivers that cells can be.
func wrap(points []vec) wrapping {
	box := mesh.EmptyBox()
	w := wrapping{points: points}
	for _, p := range points {
		box.Add(p)
	}
	const side = 1 << 16 // so that a determinant fits in 53 bits
	grid := make([]vec, len(points))
	size := box.Size()
	for i, p := range points {
		for k := range p {
			grid[i][k] = math.Round((p[k] - box.Min[k]) / max(size[0], size[1], size[2]) * side)
		}
	}
	if len(points) < 4 || size.Len() == 0 {
		return w
	}
	furthest := func(reach func(vec) float64) (best int) {
		for i, p := range grid {
			if reach(p.Sub(grid[0])) > reach(grid[best].Sub(grid[0])) {
				best = i
			}
		}
		return best
	}
	normalOf := func(t [3]int) vec { return grid[t[1]].Sub(grid[t[0]]).Cross(grid[t[2]].Sub(grid[t[0]])) }
	b := furthest(vec.LenSqr)
	c := furthest(func(p vec) float64 { return p.Cross(grid[b].Sub(grid[0])).LenSqr() })
	base := normalOf([3]int{0, b, c})
	d := furthest(func(p vec) float64 { return math.Abs(p.Dot(base)) })
	if grid[d].Sub(grid[0]).Dot(base) == 0 {
		return w
	}
	type face struct {
		corners [3]int
		normal  vec
		offset  float64
	}
	faceOf := func(t [3]int) face { return face{t, normalOf(t), normalOf(t).Dot(grid[t[0]])} }
	faces := []face{faceOf([3]int{0, b, c}), faceOf([3]int{0, c, b})}
	seen := map[vec]bool{}
	var rim [][2]int
	for _, i := range append([]int{d}, rand.New(rand.NewPCG(1, 1)).Perm(len(grid))...) {
		p := grid[i]
		rim = rim[:0]
		if seen[p] {
			continue
		}
		seen[p] = true
		for n := len(faces) - 1; n >= 0; n-- {
			f := &faces[n]
			if p[0]*f.normal[0]+p[1]*f.normal[1]+p[2]*f.normal[2] <= f.offset {
				continue
			}
			for k, from := range f.corners {
				if at := slices.Index(rim, [2]int{f.corners[(k+1)%3], from}); at >= 0 {
					rim = slices.Delete(rim, at, at+1)
				} else {
					rim = append(rim, [2]int{from, f.corners[(k+1)%3]})
				}
			}
			*f = faces[len(faces)-1]
			faces = faces[:len(faces)-1]
		}
		for _, edge := range rim {
			faces = append(faces, faceOf([3]int{edge[0], edge[1], i}))
		}
	}
	for _, f := range faces {
		w.triangles = append(w.triangles, f.corners)
	}
	return w
}

func (w wrapping) corners() (corners []vec) {
	var used []int
	for _, t := range w.triangles {
		used = append(used, t[:]...)
	}
	for _, i := range sorted.Set(used) {
		corners = append(corners, w.points[i])
	}
	return corners
}

func (w wrapping) area(t [3]int) vec {
	return geom.VectorArea([]vec{w.points[t[0]], w.points[t[1]], w.points[t[2]]})
}

func (w wrapping) volume() (volume float64) {
	for _, t := range w.triangles {
		volume += w.area(t).Dot(w.points[t[0]].Sub(w.points[0])) / 3
	}
	return volume
}

func (w wrapping) solid() *solid {
	d := mesh.Data{Positions: slices.Clone(w.points)}
	for _, t := range w.triangles {
		d.AddFace(mesh.Vert(t[0]), mesh.Vert(t[1]), mesh.Vert(t[2]))
	}
	m, _ := mesh.Build(d) // its points are those of a mesh
	return solidOf(m, mgl64.Ident4())
}

// creases is the ends of the edges at which it bends.
func (w wrapping) creases() (ends []vec) {
	normals := map[[2]int]vec{}
	for _, t := range w.triangles {
		for k, from := range t {
			to := t[(k+1)%3]
			normal := geom.Unit(w.area(t))
			if other, seen := normals[[2]int{to, from}]; seen && other.Dot(normal) < 0.9999 {
				ends = append(ends, w.points[from], w.points[to])
			}
			normals[[2]int{from, to}] = normal
		}
	}
	return ends
}
