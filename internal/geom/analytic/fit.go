package analytic

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
)

// Fit moves a curved shape to where the squared distances of some points from it are least, by the method of Levenberg
// and Marquardt, and gives the greatest of those distances. It gives up early where that will stay far above wanted.
func Fit(s Shape, points []vec, wanted float64) (fitted Shape, worst float64) {
	const (
		mostSteps = 40
		stalled   = 0.7 // the share of the cost that a step leaves, when little is to be gained
		hopeless  = 10
	)
	f := fitting{points: points, centre: geom.Mean(points)}
	for _, p := range points {
		f.size = max(f.size, p.Sub(f.centre).Len())
	}
	concave := s.Concave
	s.Concave = false
	s = f.centred(s)
	cost, worst := f.errors(&s)
	damping := 1e-9
	stalls := 0
	for range mostSteps {
		if worst < 1e-6*wanted {
			break
		}
		equations := f.linearise(&s)
		next := f.stepped(s, equations.Solve(damping))
		nextCost, nextWorst := f.errors(&next)
		if !(nextCost < cost) { // a long step along a curved valley misses its floor, to which a second one returns
			equations = f.linearise(&next)
			next = f.stepped(next, equations.Solve(max(damping, 1e-5)))
			nextCost, nextWorst = f.errors(&next)
		}
		if !(nextCost < stalled*cost) {
			stalls++
		}
		accepted := nextCost < cost
		if accepted {
			s, cost, worst = next, nextCost, nextWorst
			damping /= 10
		} else {
			damping = max(damping*300, 1e-7)
		}
		if stalls >= 3 || stalls > 0 && (worst < wanted || worst > hopeless*wanted && accepted) {
			break
		}
	}
	s.Concave = concave
	if s.Angle < 0 {
		s.Angle = -s.Angle
		s.Axis = s.Axis.Mul(-1)
	}
	if !(s.Radius > 0) || s.Angle >= math.Pi/2 || math.IsNaN(worst) {
		worst = math.Inf(1)
	}
	return s, worst
}

// fitting is the points of a fit. Turns are measured as lengths at their size, so that all unknowns weigh alike.
type fitting struct {
	points []vec
	centre vec
	size   float64
}

// centred slides the point of a cylinder or a cone along the axis to the middle of the points.
func (f *fitting) centred(s Shape) Shape {
	if s.Kind.IsRuled() {
		height, _, _ := s.About(f.centre)
		s.Radius = s.RadiusAt(height)
		s.Point = s.OnAxis(height)
	}
	return s
}

func (f *fitting) errors(s *Shape) (squares, worst float64) {
	for _, p := range f.points {
		distance, _ := s.measureConvex(p)
		squares += distance * distance
		worst = max(worst, math.Abs(distance))
	}
	return squares, worst
}

// The unknowns of a step. A sphere has the first four, with its move along the axis in the place of tiltU.
const (
	growth = iota
	moveU
	moveV
	tiltU
	tiltV
	lift // a torus's move along its axis, or the opening of a cone
	widening
)

var unknowns = [...]int{Sphere: 4, Cylinder: 5, Cone: 6, Torus: 7}

func (f *fitting) linearise(s *Shape) LeastSquares {
	equations := LeastSquares{Unknowns: unknowns[s.Kind]}
	first := geom.Perpendicular(s.Axis)
	axis, u := geom.Of(&s.Axis), geom.Of(&first)
	v := axis.Cross(u)
	sin, cos := math.Sincos(s.Angle)
	for i := range f.points {
		distance, away := s.measureConvex(f.points[i])
		normal := geom.Of(&away)
		offset := geom.Of(&f.points[i]).Sub(geom.Of(&s.Point))
		lever := offset.Cross(normal).Mul(1 / f.size)
		factors := row{
			growth: cos, moveU: normal.Dot(u), moveV: normal.Dot(v), tiltU: lever.Dot(u), tiltV: lever.Dot(v),
		}
		switch s.Kind {
		case Sphere:
			factors[tiltU] = normal.Dot(axis)
		case Cone:
			height, radius, _ := s.About(f.points[i])
			factors[lift] = ((radius-s.Radius)*sin + height*cos) / f.size
		case Torus:
			_, _, radial := s.About(f.points[i])
			factors[lift] = normal.Dot(axis)
			factors[widening] = normal.Dot(geom.Of(&radial))
		}
		equations.Add(distance, factors[:equations.Unknowns]...)
	}
	return equations
}

func (f *fitting) stepped(s Shape, step row) Shape {
	u := geom.Perpendicular(s.Axis)
	v := s.Axis.Cross(u)
	s.Radius += step[growth]
	s.Point = s.Point.Add(u.Mul(step[moveU])).Add(v.Mul(step[moveV]))
	switch s.Kind {
	case Sphere:
		s.Point = s.OnAxis(step[tiltU])
		return s
	case Cone:
		s.Angle += step[lift] / f.size
	case Torus:
		s.Point = s.OnAxis(step[lift])
		s.Ring += step[widening]
	}
	turn := u.Mul(step[tiltU] / f.size).Add(v.Mul(step[tiltV] / f.size))
	s.Axis = geom.Unit(s.Axis.Add(turn.Cross(s.Axis)))
	return f.centred(s)
}
