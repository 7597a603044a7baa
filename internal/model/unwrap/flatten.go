package unwrap

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
)

// flatten gives the chart UVs at its own area. If they would fold, overlap or stretch too far, it leaves a projection
// onto the first face and reports false. It calls poll now and then, and gives up at an error from it.
func (c *chart) flatten(mostStretch float64, poll func() error) bool {
	const flatness = 100 // in margins
	plane := c.editor.Plane(c.faces[0])
	c.uvs = plane.FlattenAll(c.points)
	tolerance := flatness * c.editor.Tolerance()
	offPlane := func(p mgl64.Vec3) bool { return math.Abs(p.Sub(plane.Origin).Dot(plane.Normal)) > tolerance }
	if c.outline == nil {
		return false
	}
	if !slices.ContainsFunc(c.points, offPlane) {
		return true
	}

	shapes := c.shapes()
	conformal, order, err := c.conformal(shapes, poll)
	if err != nil {
		return false
	}
	const hopeless, exact = 8, 1.0001 // relaxing never takes away all but an eighth of the stretch
	candidates := []mapping{c.judge(conformal, shapes)}
	if first := candidates[0].stretch; first > exact && first < 1+hopeless*(mostStretch-1) {
		candidates = append(candidates, c.relax(conformal, shapes, order, poll)...)
	}
	slices.SortStableFunc(candidates, func(a, b mapping) int { return cmp.Compare(a.stretch, b.stretch) })
	for _, m := range candidates {
		if m.stretch <= mostStretch && !m.folds && !c.overlaps(m.uvs) {
			c.uvs = m.uvs
			c.stretch = m.stretch
			return true
		}
	}
	return false
}

// mapping is some UVs for a chart, at its own area.
type mapping struct {
	uvs     []planar.Point
	stretch float64 // L2, as in Sander, Snyder, Gortler and Hoppe (2001)
	folds   bool
}

// parts splits what a map does to a triangle into a turn with a scaling, and a shear. The sum and the difference of
// their sizes are its singular values.
func (s *triangleShape) parts(t [3]int32, z []complex128) (turn, shear complex128) {
	for k, node := range t {
		turn += cmplx.Conj(s.sides[k]) * z[node]
		shear += s.sides[k] * z[node]
	}
	unit := complex(1/(4*math.Sqrt(s.area)), 0)
	return turn * unit, shear * unit
}

func (s *triangleShape) isDegenerate() bool { return s.sides == [3]complex128{} }

func (c *chart) judge(z []complex128, shapes []triangleShape) (m mapping) {
	var area, mapped, squares float64
	for i, t := range c.triangles {
		s := &shapes[i]
		if s.isDegenerate() {
			continue
		}
		turn, shear := s.parts(t, z)
		most := cmplx.Abs(turn) + cmplx.Abs(shear)
		least := cmplx.Abs(turn) - cmplx.Abs(shear)
		if !(least > 0) {
			m.folds = true
			continue
		}
		area += s.area
		mapped += s.area * most * least
		squares += s.area * (1/(most*most) + 1/(least*least)) / 2
	}
	if !(mapped > 0) {
		return mapping{stretch: math.Inf(1), folds: true}
	}
	m.stretch = math.Sqrt(squares*mapped) / area
	for _, each := range z {
		m.uvs = append(m.uvs, planar.Point{real(each), imag(each)}.Mul(math.Sqrt(area/mapped)))
	}
	return m
}

// relax makes a map as rigid as possible (Liu, Zhang, Xu, Gotsman and Gortler, 2008). A later step may fold where an
// earlier did not, so it returns several.
func (c *chart) relax(z []complex128, shapes []triangleShape, order []int32, poll func() error) (steps []mapping) {
	const stepCount = 8
	rows := make([][]entry, len(c.points))
	for i, t := range c.triangles {
		sides := &shapes[i].sides
		for j, row := range t {
			for k, column := range t {
				rows[row] = addEntry(rows[row], column, complex(2*real(cmplx.Conj(sides[j])*sides[k]), 0))
			}
		}
	}
	rows[0] = addEntry(rows[0], 0, 1) // which pins it at zero
	laplacian, err := factorise(rows, order, poll)
	if err != nil {
		return nil
	}
	for step := 1; step <= stepCount; step++ {
		rightSide := make([]complex128, len(c.points))
		for i, t := range c.triangles {
			s := &shapes[i]
			if turn, _ := s.parts(t, z); !s.isDegenerate() && turn != 0 {
				rigid := turn * complex(4*math.Sqrt(s.area)/cmplx.Abs(turn), 0)
				for k, node := range t {
					rightSide[node] += s.sides[k] * rigid
				}
			}
		}
		z = laplacian.solve(rightSide)
		if step == 1 || step == stepCount {
			steps = append(steps, c.judge(z, shapes))
		}
	}
	return steps
}

// overlaps reports an outline that crosses itself.
func (c *chart) overlaps(uvs []planar.Point) bool {
	const inner = 1e-6 // of a side; the two banks of a slit may touch
	left := func(s side) float64 { return min(uvs[s.from][0], uvs[s.to][0]) }
	sides := slices.SortedFunc(slices.Values(c.outline), func(a, b side) int { return cmp.Compare(left(a), left(b)) })
	isBetween := func(p, q, a, b planar.Point) bool {
		along := q.Sub(p)
		first := planar.Cross(along, a.Sub(p)) / along.LenSqr()
		second := planar.Cross(along, b.Sub(p)) / along.LenSqr()
		return min(first, second) < -inner && max(first, second) > inner
	}
	for i, s := range sides {
		p, q := uvs[s.from], uvs[s.to]
		for _, other := range sides[i+1:] {
			if left(other) > max(p[0], q[0]) {
				break
			}
			if a, b := uvs[other.from], uvs[other.to]; isBetween(p, q, a, b) && isBetween(a, b, p, q) {
				return true
			}
		}
	}
	return false
}
