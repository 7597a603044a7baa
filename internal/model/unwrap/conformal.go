package unwrap

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
)

// flatten gives the chart UVs by the least-squares conformal map (Lévy, Petitjean, Ray and Maillot, 2002), at its own
// area. If that folds over, or shrinks some part to a speck, it leaves a projection onto the first face and reports
// false. It calls poll now and then, and stops at an error from it.
func (c *chart) flatten(e *edit.Editor, poll func() error) (ok bool, err error) {
	const flatness = 100 // in margins
	plane := e.Plane(c.faces[0])
	c.uvs = plane.FlattenAll(c.points)
	tolerance := flatness * e.Tolerance()
	offPlane := func(p mgl64.Vec3) bool { return math.Abs(p.Sub(plane.Origin).Dot(plane.Normal)) > tolerance }
	if !slices.ContainsFunc(c.points, offPlane) {
		return true, nil
	}

	shapes := make([]triangleShape, len(c.triangles))
	for i, t := range c.triangles {
		shapes[i] = shapeOf(c.points[t[0]], c.points[t[1]], c.points[t[2]])
	}
	pinAtZero := c.farthestFrom(c.farthestFrom(0))
	pinAtOne := c.farthestFrom(pinAtZero)
	rows, rightSide := c.normalEquations(shapes, pinAtZero, pinAtOne)
	solution, err := solve(rows, rightSide, nestedDissection(rows, c.points), poll)
	if err != nil {
		return false, err
	}
	uvs := make([]planar.Point, len(solution))
	for i, z := range solution {
		uvs[i] = planar.Point{real(z), imag(z)}
	}
	scale, ok := c.scaleToOwnArea(uvs, shapes)
	if !ok {
		return false, nil
	}
	for i, uv := range uvs {
		c.uvs[i] = uv.Mul(scale)
	}
	return true, nil
}

// triangleShape is a triangle in its own complex plane. A map keeps its angles if the sum of each mapped corner, times
// the side across from it, is zero.
type triangleShape struct {
	area  float64
	sides [3]complex128 // over the root of the area; all zero if the triangle is degenerate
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

// scaleToOwnArea returns the factor that gives some UVs the area of the chart. It reports false if they turn a triangle
// over, or shrink one too much beside the rest.
func (c *chart) scaleToOwnArea(uvs []planar.Point, shapes []triangleShape) (scale float64, ok bool) {
	const maxShrinkage = 50 // of area
	mappedArea := func(t [3]int32) float64 { return planar.Area([]planar.Point{uvs[t[0]], uvs[t[1]], uvs[t[2]]}) }
	var total, mappedTotal float64
	for i, t := range c.triangles {
		total += shapes[i].area
		mappedTotal += mappedArea(t)
	}
	for i, t := range c.triangles {
		degenerate := shapes[i].sides == [3]complex128{}
		largeEnough := mappedTotal > 0 && mappedArea(t)*total > shapes[i].area*mappedTotal/maxShrinkage
		if !degenerate && !largeEnough {
			return 0, false
		}
	}
	return math.Sqrt(total / mappedTotal), true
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

// normalEquations returns the system that pins one node at 0 and another at 1, and puts the rest where the triangles
// miss their angles the least.
func (c *chart) normalEquations(shapes []triangleShape, atZero, atOne int32) (rows [][]entry, rightSide []complex128) {
	rows = make([][]entry, len(c.points))
	rightSide = make([]complex128, len(c.points))
	for i, t := range c.triangles {
		sides := &shapes[i].sides
		for j, row := range t {
			if row == atZero || row == atOne {
				continue
			}
			for k, column := range t {
				value := cmplx.Conj(sides[j]) * sides[k]
				switch column {
				case atZero: // adds nothing
				case atOne:
					rightSide[row] -= value
				default:
					rows[row] = addEntry(rows[row], column, value)
				}
			}
		}
	}
	rows[atZero] = []entry{{atZero, 1}}
	rows[atOne] = []entry{{atOne, 1}}
	rightSide[atOne] = 1
	return rows, rightSide
}
