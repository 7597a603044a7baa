package section

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/geom/planar"
)

// side is a segment that is not level, from its lower end.
type side struct {
	low, high planar.Point
	winding   int

	// While the inside lies to its right: the side that bounds that, and since what height it has.
	partner *side
	since   float64
}

func (s *side) at(y float64) planar.Point {
	share := (y - s.low[1]) / (s.high[1] - s.low[1])
	return planar.Point{s.low[0] + share*(s.high[0]-s.low[0]), y}
}

// pair ends the trapezoid to the right of s, unless that goes on with the same partner. That may be nil.
func (s *side) pair(partner *side, y float64, triangles []planar.Point) []planar.Point {
	if partner == s.partner {
		return triangles
	}
	if old := s.partner; old != nil {
		triangles = append(triangles, s.at(s.since), old.at(s.since), old.at(y), s.at(s.since), old.at(y), s.at(y))
	}
	s.partner = partner
	s.since = y
	return triangles
}

// fill gives the corners of triangles that cover what some closed outlines wind round. It sweeps upward and joins no
// segments, so the outlines may touch or overlap, as those of a real file do.
func fill(segments []segment) (triangles []planar.Point) {
	var waiting, active []*side
	var heights []float64
	for _, s := range segments {
		heights = append(heights, s.from[1], s.to[1])
		if s.from[1] < s.to[1] {
			waiting = append(waiting, &side{low: s.from, high: s.to, winding: 1})
		} else if s.from[1] > s.to[1] {
			waiting = append(waiting, &side{low: s.to, high: s.from, winding: -1})
		}
	}
	slices.SortFunc(waiting, func(a, b *side) int { return cmp.Compare(a.low[1], b.low[1]) })
	slices.Sort(heights)
	heights = slices.Compact(heights)
	for i, y := range heights {
		active = slices.DeleteFunc(active, func(s *side) bool {
			if s.high[1] <= y {
				triangles = s.pair(nil, y, triangles)
			}
			return s.high[1] <= y
		})
		for len(waiting) > 0 && waiting[0].low[1] == y {
			active = append(active, waiting[0])
			waiting = waiting[1:]
		}
		middle := (y + heights[min(i+1, len(heights)-1)]) / 2
		slices.SortFunc(active, func(a, b *side) int { return cmp.Compare(a.at(middle)[0], b.at(middle)[0]) })
		winding := 0
		for k, s := range active {
			winding += s.winding
			var partner *side
			if winding != 0 && k+1 < len(active) {
				partner = active[k+1]
			}
			triangles = s.pair(partner, y, triangles)
		}
	}
	return triangles
}
