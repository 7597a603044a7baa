package surfaces

import (
	"math"
	"strconv"
	"strings"

	"github.com/scorp/scorp/internal/geom/analytic"
)

// Describe names a surface as a designer would, with its sizes: "Hole, Ø5.2, through".
func (m *Map) Describe(s *Surface) string {
	return strings.Join(append([]string{m.Noun(s)}, m.sizes(s)...), ", ")
}

// IsFillet reports a cylinder or a torus that rounds a corner.
func (m *Map) IsFillet(s *Surface) bool {
	return s.Kind == analytic.Torus || s.Kind == analytic.Cylinder && m.Sweep(s) < 170*degree
}

// Noun is the first word of Describe.
func (m *Map) Noun(s *Surface) string {
	either := func(concave, convex string) string {
		if s.Concave {
			return concave
		}
		return convex
	}
	switch {
	case s.Kind == analytic.Plane:
		return "Flat face"
	case s.Kind == analytic.Free:
		return "Free-form surface"
	case s.Kind == analytic.Sphere:
		return "Sphere"
	case m.IsFillet(s):
		return either("Fillet", "Round")
	case s.Kind == analytic.Cone && m.GoesRound(s):
		return either("Countersink", "Cone")
	case s.Kind == analytic.Cone:
		return "Cone"
	case m.GoesRound(s):
		return either("Hole", "Boss")
	}
	return "Cylinder"
}

func (m *Map) sizes(s *Surface) []string {
	switch {
	case !s.Kind.IsCurved():
		return []string{"area " + Figure(s.Area)}
	case s.Kind == analytic.Cone:
		_, high := m.Heights(s, &s.Shape)
		opening := strconv.FormatFloat(math.Round(20*s.Angle/degree)/10, 'f', -1, 64)
		return []string{"Ø" + Figure(2*s.RadiusAt(high)), opening + "°"}
	case s.Kind == analytic.Sphere || m.IsFillet(s):
		return []string{"R" + Figure(s.Radius)}
	}
	sizes := []string{"Ø" + Figure(2*s.Radius)}
	low, high := m.Heights(s, &s.Shape)
	hole, isHole := m.HoleOf(s)
	switch {
	case isHole && hole.Through:
		return append(sizes, "through")
	case isHole:
		return append(sizes, Figure(high-low)+" deep")
	}
	return append(sizes, Figure(high-low)+" long")
}

// Figure writes a size to four digits, or to a whole number if it has more.
func Figure(x float64) string {
	const digits = 4
	if math.Abs(x) >= math.Pow10(digits) {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}
