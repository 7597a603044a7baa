package surfaces

import "github.com/scorp/scorp/internal/geom/analytic"

// Landmark is a place that people measure from.
type Landmark struct {
	Kind    LandmarkKind
	At, To  vec // an axis runs from the one to the other
	Surface *Surface
}

// LandmarkKind is in the order in which they win over each other.
type LandmarkKind int

const (
	Centre       LandmarkKind = iota // of a sphere, or of a circle at an end of a round surface
	TangentPoint                     // where an edge runs into an arc
	Axis
)

// Landmarks lists those of every curved surface.
func (m *Map) Landmarks() (landmarks []Landmark) {
	for _, s := range m.Surfaces {
		if !s.Kind.IsCurved() {
			continue
		}
		ends := m.Ends(s)
		landmarks = append(landmarks, Landmark{Centre, ends[0], ends[0], s})
		if s.Kind != analytic.Sphere {
			landmarks = append(landmarks, Landmark{Centre, ends[1], ends[1], s}, Landmark{Axis, ends[0], ends[1], s})
		}
		for _, b := range m.Borders(s) {
			if !b.Closed && !m.IsSharp(b) {
				for _, at := range []vec{m.At(b.Verts[0]), m.At(b.Verts[len(b.Verts)-1])} {
					landmarks = append(landmarks, Landmark{TangentPoint, at, at, s})
				}
			}
		}
	}
	return landmarks
}

// Ends gives the points of the axis of a curved surface that are level with its ends. Both are the centre of a sphere.
func (m *Map) Ends(s *Surface) [2]vec {
	if s.Kind == analytic.Sphere {
		return [2]vec{s.Point, s.Point}
	}
	low, high := m.Heights(s, &s.Shape)
	return [2]vec{s.OnAxis(low), s.OnAxis(high)}
}
