package surfaces

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// Hole is a concave cylinder that goes all the way round.
type Hole struct {
	*Surface
	Centre  vec // half-way along it
	Depth   float64
	Through bool // neither end has a floor
}

// Holes lists them in the order of their surfaces.
func (m *Map) Holes() (holes []Hole) {
	for _, s := range m.Surfaces {
		if hole, ok := m.HoleOf(s); ok {
			holes = append(holes, hole)
		}
	}
	return holes
}

// HoleOf reports whether a surface is a hole.
func (m *Map) HoleOf(s *Surface) (Hole, bool) {
	if s.Kind != analytic.Cylinder || !s.Concave || !m.GoesRound(s) {
		return Hole{}, false
	}
	low, high := m.Heights(s, &s.Shape)
	return Hole{Surface: s, Centre: s.OnAxis((low + high) / 2), Depth: high - low, Through: !m.hasFloor(s)}, true
}

// GoesRound reports whether a surface with an axis is on every side of it.
func (m *Map) GoesRound(s *Surface) bool {
	const widestGap = 0.5 * degree
	u := geom.Perpendicular(s.Axis)
	v := s.Axis.Cross(u)
	var arcs [][2]float64
	for _, f := range s.Faces {
		for c := range m.Mesh.Corners(f) {
			_, _, from := s.About(m.At(m.Mesh.VertOf(c)))
			_, _, to := s.About(m.At(m.Mesh.VertOf(m.Mesh.Next(c))))
			start := math.Atan2(from.Dot(v), from.Dot(u))
			if turn := math.Atan2(from.Cross(to).Dot(s.Axis), from.Dot(to)); turn > 0 {
				arcs = append(arcs, [2]float64{start, start + turn}, [2]float64{start - 2*math.Pi, start + turn - 2*math.Pi})
			}
		}
	}
	slices.SortFunc(arcs, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	reached := -math.Pi
	for _, arc := range arcs {
		if arc[0] <= reached+widestGap {
			reached = max(reached, arc[1])
		}
	}
	return reached >= math.Pi-widestGap
}

// hasFloor reports whether, along most of one turn of a hole, its neighbours go on toward the axis.
func (m *Map) hasFloor(s *Surface) bool {
	const leastSlope = 0.01
	inward := 0.0
	for _, c := range m.Outline(s) {
		twin, paired := m.Mesh.Twin(c)
		if !paired {
			continue
		}
		from, to := m.At(m.Mesh.VertOf(c)), m.At(m.Mesh.VertOf(m.Mesh.Next(c)))
		_, _, radial := s.About(from.Add(to).Mul(0.5))
		onward := geom.Unit(to.Sub(from).Cross(m.FaceNormal(m.Mesh.FaceOf(twin))))
		if onward.Dot(radial) < -leastSlope {
			inward += math.Abs(to.Sub(from).Dot(s.Axis.Cross(radial)))
		}
	}
	return inward > 0.75*2*math.Pi*s.Radius
}
