package unwrap

import (
	"math"
	"math/cmplx"

	"github.com/go-gl/mathgl/mgl64"
)

// conformal is the least-squares conformal map (Lévy, Petitjean, Ray and Maillot, 2002).
func (c *chart) conformal(shapes []triangleShape, poll func() error) (uvs []complex128, order []int32, err error) {
	pinAtZero := c.farthestFrom(c.farthestFrom(0))
	pinAtOne := c.farthestFrom(pinAtZero)
	pinned := map[int32]complex128{pinAtZero: 0}
	pinned[pinAtOne] = 1
	return c.conformalThrough(shapes, pinned, poll)
}

// conformalThrough is that with at least two nodes in given places.
func (c *chart) conformalThrough(
	shapes []triangleShape, pinned map[int32]complex128, poll func() error,
) (uvs []complex128, order []int32, err error) {
	rows, rightSide := c.normalEquations(shapes, pinned)
	order = nestedDissection(rows, c.points)
	uvs, err = solve(rows, rightSide, order, poll)
	return uvs, order, err
}

// triangleShape is a triangle in its own complex plane. A map keeps its angles if the sum of each mapped corner, times
// the side across from it, is zero.
type triangleShape struct {
	area  float64
	sides [3]complex128 // over the root of the area; all zero if the triangle is degenerate
}

func (c *chart) shapes() []triangleShape {
	shapes := make([]triangleShape, len(c.triangles))
	for i, t := range c.triangles {
		shapes[i] = shapeOf(c.points[t[0]], c.points[t[1]], c.points[t[2]])
	}
	return shapes
}

func shapeOf(a, b, c mgl64.Vec3) triangleShape {
	const degenerate = 1e-10 // the area, over the product of two sides
	ab, ac := b.Sub(a), c.Sub(a)
	shape := triangleShape{area: ab.Cross(ac).Len() / 2}
	if shape.area > degenerate*ab.Len()*ac.Len() {
		// a is at zero, and b on the real axis.
		zb := complex(ab.Len(), 0)
		zc := complex(ac.Dot(ab), 2*shape.area) / zb
		weight := complex(1/math.Sqrt(shape.area), 0)
		shape.sides = [3]complex128{(zc - zb) * weight, -zc * weight, zb * weight}
	}
	return shape
}

// farthestFrom counts along edges, since two nodes that are near in space can be on the two sides of a cut.
func (c *chart) farthestFrom(start int32) int32 {
	neighbours := make([][]int32, len(c.points))
	for _, t := range c.triangles {
		for k, node := range t {
			neighbours[node] = append(neighbours[node], t[(k+1)%3], t[(k+2)%3])
		}
	}
	seen := make([]bool, len(c.points))
	seen[start] = true
	queue := []int32{start}
	for i := 0; i < len(queue); i++ {
		for _, node := range neighbours[queue[i]] {
			if !seen[node] {
				seen[node] = true
				queue = append(queue, node)
			}
		}
	}
	return queue[len(queue)-1]
}

// normalEquations returns the system that pins some nodes, and puts the rest where the triangles miss their angles the
// least.
func (c *chart) normalEquations(shapes []triangleShape, pinned map[int32]complex128) ([][]entry, []complex128) {
	rows := make([][]entry, len(c.points))
	rightSide := make([]complex128, len(c.points))
	isPinned := make([]bool, len(c.points))
	for node, place := range pinned {
		isPinned[node] = true
		rows[node] = []entry{{node, 1}}
		rightSide[node] = place
	}
	for i, t := range c.triangles {
		sides := &shapes[i].sides
		for j, row := range t {
			if isPinned[row] {
				continue
			}
			for k, column := range t {
				value := cmplx.Conj(sides[j]) * sides[k]
				if isPinned[column] {
					rightSide[row] -= value * pinned[column]
				} else {
					rows[row] = addEntry(rows[row], column, value)
				}
			}
		}
	}
	return rows, rightSide
}
