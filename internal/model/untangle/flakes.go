package untangle

import (
	"maps"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
)

// shell is the measures of a connected part of a closed mesh.
type shell struct{ volume, area float64 }

// shells gives each point's shell, by the number of its first point, and the measures under those numbers.
func (s *settler) shells() (geom.Sets, map[int32]shell) {
	sets := geom.NewSets(len(s.Points))
	for _, corners := range s.Triangles {
		sets.Join(corners[0], corners[1])
		sets.Join(corners[0], corners[2])
	}
	measures := map[int32]shell{}
	for i := range int32(len(s.Triangles)) {
		first := sets.Find(s.Triangles[i][0])
		corners := s.Corners(i)
		normal := corners[1].Sub(*corners[0]).Cross(corners[2].Sub(*corners[0]))
		sum := measures[first]
		sum.volume += normal.Dot(corners[0].Sub(s.Points[first])) / 6
		sum.area += normal.Len() / 2
		measures[first] = sum
	}
	return sets, measures
}

// isFlake reports a shell that is so thin that moving its points by a few units could turn it inside out.
func (s *settler) isFlake(measures shell) bool {
	return math.Abs(measures.volume) < 2*s.unit*measures.area
}

// hasInvertedFlake reports one that looks inward. Rounding can do that with no crossing to show for it.
func (s *settler) hasInvertedFlake() bool {
	_, measures := s.shells()
	for _, each := range measures {
		if len(measures) > 1 && each.volume < 0 && s.isFlake(each) {
			return true
		}
	}
	return false
}

// dropFlakes leaves them if there is nothing else.
func (s *settler) dropFlakes() {
	sets, measures := s.shells()
	if !slices.ContainsFunc(slices.Collect(maps.Values(measures)), func(each shell) bool { return !s.isFlake(each) }) {
		return
	}
	s.Keep(func(i int32) bool { return !s.isFlake(measures[sets.Find(s.Triangles[i][0])]) })
}
