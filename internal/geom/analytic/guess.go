package analytic

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Facet is a flat piece of a shape: its middle, and its unit normal out of the solid.
type Facet struct{ Centre, Normal vec }

// Guess gives a first idea, for Fit to improve on, of a curved shape through some points and along some facets.
func Guess(kind Kind, points []vec, facets []Facet) (s Shape, ok bool) {
	s.Kind = kind
	switch kind {
	case Cylinder:
		s.guessCylinder(points, facets)
	case Cone:
		s.guessCone(points, facets)
	case Sphere:
		s.guessSphere(points)
	case Torus:
		s.guessTorus(points, facets)
	}
	if !geom.Finite(s.Point) || !(s.Radius > 0) || math.IsInf(s.Radius, 0) || s.Axis == (vec{}) {
		return s, false
	}
	agreement := 0.0
	for _, f := range facets {
		agreement += s.Normal(f.Centre).Dot(f.Normal)
	}
	s.Concave = agreement < 0
	return s, true
}

func (s *Shape) guessCylinder(points []vec, facets []Facet) {
	var spread mgl64.Mat3
	for _, f := range facets {
		spread = spread.Add(f.Normal.OuterProd3(f.Normal))
	}
	s.Axis = geom.LeastEigenvector(spread)
	if s.Axis == (vec{}) {
		return
	}
	origin := geom.Mean(points)
	u := geom.Perpendicular(s.Axis)
	v := s.Axis.Cross(u)
	x, y, radius := fitCircle(points, func(p vec) (float64, float64) {
		return p.Sub(origin).Dot(u), p.Sub(origin).Dot(v)
	})
	s.Point = origin.Add(u.Mul(x)).Add(v.Mul(y))
	s.Radius = radius
}

// guessCone uses that the normals of a cone lie on a circle about its axis.
func (s *Shape) guessCone(points []vec, facets []Facet) {
	normals := make([]vec, len(facets))
	for i, f := range facets {
		normals[i] = f.Normal
	}
	s.Axis = geom.FitNormal(normals)
	if s.Axis == (vec{}) {
		return
	}
	s.placeAxis(geom.Mean(points), facets)
	line := LeastSquares{Unknowns: 2}
	for _, p := range points {
		height, radius, _ := s.About(p)
		line.Add(radius, 1, height)
	}
	solution := line.Solve(0)
	s.Radius = solution[0]
	s.Angle = math.Atan(solution[1])
}

// placeAxis puts an axis of known direction where the normals cross it, level with a point.
func (s *Shape) placeAxis(level vec, facets []Facet) {
	u := geom.Perpendicular(s.Axis)
	v := s.Axis.Cross(u)
	crossing := LeastSquares{Unknowns: 2}
	for _, f := range facets {
		tangent := s.Axis.Cross(f.Normal)
		crossing.Add(tangent.Dot(f.Centre.Sub(level)), tangent.Dot(u), tangent.Dot(v))
	}
	solution := crossing.Solve(0)
	s.Point = level.Add(u.Mul(solution[0])).Add(v.Mul(solution[1]))
}

func (s *Shape) guessSphere(points []vec) {
	origin := geom.Mean(points)
	equations := LeastSquares{Unknowns: 4}
	for _, p := range points {
		d := p.Sub(origin)
		equations.Add(d.LenSqr(), 2*d[0], 2*d[1], 2*d[2], 1)
	}
	solution := equations.Solve(0)
	centre := vec(solution[:3])
	s.Point = origin.Add(centre)
	s.Radius = math.Sqrt(solution[3] + centre.LenSqr())
	s.Axis = vec{0, 1, 0}
}

// guessTorus takes for the axis the line that all normals cross, after Pottmann and Randrup, "Rotational and helical
// surface approximation for reverse engineering", 1998.
func (s *Shape) guessTorus(points []vec, facets []Facet) {
	origin := geom.Mean(points)
	var normals, mixed, moments mgl64.Mat3
	for _, f := range facets {
		moment := f.Centre.Sub(origin).Cross(f.Normal)
		normals = normals.Add(f.Normal.OuterProd3(f.Normal))
		mixed = mixed.Add(f.Normal.OuterProd3(moment))
		moments = moments.Add(moment.OuterProd3(moment))
	}
	inverse := geom.Inverse(new(normals.Mat4())).Mat3()
	s.Axis = geom.LeastEigenvector(moments.Sub(mixed.Transpose().Mul3(inverse).Mul3(mixed)))
	if s.Axis == (vec{}) {
		return
	}
	s.placeAxis(origin, facets)
	_, reach, _ := s.About(origin)
	x, y, tube := fitCircle(points, func(p vec) (float64, float64) {
		height, radius, _ := s.About(p)
		return radius - reach, height
	})
	s.Point = s.OnAxis(y)
	s.Ring = reach + x
	s.Radius = tube
}

// fitCircle is Kåsa's linear fit. The places should lie round the origin.
func fitCircle(points []vec, place func(vec) (x, y float64)) (x, y, radius float64) {
	equations := LeastSquares{Unknowns: 3}
	for _, p := range points {
		x, y := place(p)
		equations.Add(x*x+y*y, 2*x, 2*y, 1)
	}
	solution := equations.Solve(0)
	x, y = solution[0], solution[1]
	return x, y, math.Sqrt(solution[2] + x*x + y*y)
}
