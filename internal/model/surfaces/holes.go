package surfaces

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/mesh"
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

// AreWholeHoles reports faces that are the walls of holes, which is how a click in object mode chooses one.
func (m *Map) AreWholeHoles(faces []mesh.Face) bool {
	held := m.Holding(faces)
	for _, each := range held {
		if _, isHole := m.HoleOf(each); !isHole || len(each.Faces) > len(faces) {
			return false
		}
	}
	return len(held) > 0
}

// HoleAt gives the hole that a surface is the wall or the countersink of, or nil.
func (m *Map) HoleAt(s *Surface) *Surface {
	choices := []*Surface{s}
	if s.Kind == analytic.Cone && s.Concave {
		choices = m.Neighbours(s)
	}
	var narrowest *Surface
	for _, each := range choices {
		_, isHole := m.HoleOf(each)
		if isHole && m.AreCoaxial(s, each) && (narrowest == nil || each.Radius < narrowest.Radius) {
			narrowest = each
		}
	}
	return narrowest
}

// AreCoaxial reports whether a surface turns about the axis of another. It allows for the facets of both.
func (m *Map) AreCoaxial(s, with *Surface) bool {
	return with.Kind.HasAxis() && s.IsRoundAbout(&with.Shape, 20*m.Slack+min(s.Sag, with.Sag))
}

// GoesRound reports whether a surface with an axis is on every side of it.
func (m *Map) GoesRound(s *Surface) bool { return m.Sweep(s) > 359.5*degree }

// Sweep is the angle that a surface with an axis covers about it, from its one end to its other.
func (m *Map) Sweep(s *Surface) float64 {
	var arcs geom.Arcs
	for _, f := range s.Faces {
		for c := range m.Mesh.Corners(f) {
			arcs.Add(s.Bearing(m.At(m.Mesh.VertOf(c))), s.Bearing(m.At(m.Mesh.VertOf(m.Mesh.Next(c)))))
		}
	}
	_, gap := arcs.WidestGap()
	return 2*math.Pi - gap
}

// hasFloor reports whether, along most of one turn of a hole, its neighbours go on toward the axis.
func (m *Map) hasFloor(s *Surface) bool {
	inward := 0.0
	for _, c := range m.Outline(s) {
		inward += m.InwardTurn(s, c)
	}
	return inward > 1.5*math.Pi
}

// InwardTurn is the angle that the edge of a corner covers about the axis of a surface, if the face across it goes
// on toward that axis, and else zero.
func (m *Map) InwardTurn(s *Surface, c mesh.Corner) float64 {
	const leastSlope = 0.01
	twin, paired := m.Mesh.Twin(c)
	if !paired {
		return 0
	}
	from, to := m.At(m.Mesh.VertOf(c)), m.At(m.Mesh.VertOf(twin))
	_, _, radial := s.About(from.Add(to).Mul(0.5))
	if onward := geom.Unit(to.Sub(from).Cross(m.FaceNormal(m.Mesh.FaceOf(twin)))); onward.Dot(radial) > -leastSlope {
		return 0
	}
	return math.Abs(math.Remainder(s.Bearing(to)-s.Bearing(from), 2*math.Pi))
}
