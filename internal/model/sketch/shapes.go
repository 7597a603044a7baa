package sketch

import (
	"math"

	"github.com/scorp/scorp/internal/geom/curve"
)

// AddRectangle joins two opposite corners, and gives its sides: level and upright by turns.
func (s *Sketch) AddRectangle(corner, opposite string) (sides []string) {
	a, b := s.At(corner), s.At(opposite)
	points := []string{corner, s.AddPoint(Point{b[0], a[1]}), opposite, s.AddPoint(Point{a[0], b[1]})}
	for i, p := range points {
		sides = append(sides, s.AddCurve(Line, p, points[(i+1)%4]))
		s.Hold([]*Relation{Level, Upright}[i%2], sides[i])
	}
	return sides
}

// AddSlot goes round two centres, and gives the guide between them and the arc about the second.
func (s *Sketch) AddSlot(from, to string, width float64) (axis, end string) {
	axis = s.AddGuide(from, to)
	left := curve.Left(curve.Unit(s.along(s.Get(axis)))).Mul(width / 2)
	corners := []string{
		s.AddPoint(s.At(from).Sub(left)), s.AddPoint(s.At(to).Sub(left)),
		s.AddPoint(s.At(to).Add(left)), s.AddPoint(s.At(from).Add(left)),
	}
	arcs := []string{s.AddCurve(Arc, to, corners[1], corners[2]), s.AddCurve(Arc, from, corners[3], corners[0])}
	for _, side := range []string{s.AddCurve(Line, corners[:2]...), s.AddCurve(Line, corners[2:]...)} {
		s.Hold(Tangent, arcs[0], side)
		s.Hold(Tangent, arcs[1], side)
	}
	s.Hold(Equal, arcs...)
	return axis, arcs[0]
}

// AddPolygon has a corner at a point. It gives the guide circle that its sides touch, and the first of those.
func (s *Sketch) AddPolygon(centre, corner string, count int) (inner, side string) {
	spoke := s.At(corner).Sub(s.At(centre))
	step := 2 * math.Pi / float64(count)
	outer := s.AddCircle(centre, spoke.Len())
	inner = s.AddCircle(centre, spoke.Len()*math.Cos(step/2))
	s.Get(outer).IsGuide = true
	s.Get(inner).IsGuide = true
	points := []string{corner}
	for i := 1; i < count; i++ {
		points = append(points, s.AddPoint(s.At(centre).Add(curve.Turned(spoke, step*float64(i)))))
	}
	for i, p := range points {
		line := s.AddCurve(Line, p, points[(i+1)%count])
		s.Hold(Coincident, p, outer)
		s.Hold(Tangent, inner, line)
		if i == 0 {
			side = line
		}
	}
	return inner, side
}
