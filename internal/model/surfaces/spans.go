package surfaces

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// Span is the range of heights that a surface covers along a direction.
type Span struct {
	*Surface
	Low, High float64
}

// SpansAlong gives that of each surface along the axis of a shape.
func (m *Map) SpansAlong(plane *analytic.Shape) []Span {
	spans := make([]Span, len(m.Surfaces))
	for i, s := range m.Surfaces {
		low, high := m.Heights(s, plane)
		spans[i] = Span{s, low, high}
	}
	return spans
}

// StretchPlane finds where along a unit direction a stretch spoils the least: the middle of the widest gap between
// holes and other features, near the upper end of it for a part that is to be shortened.
func (m *Map) StretchPlane(normal vec, distance float64) vec {
	box := m.Mesh.Box().Transformed(m.Linear())
	axis := analytic.Shape{Point: box.Centre(), Axis: normal}
	spans := m.SpansAlong(&axis)
	var heights []float64
	length := 0.0
	for _, s := range spans {
		length = max(length, s.High-s.Low)
		if !s.RunsAlong(normal) {
			heights = append(heights, s.Low, s.High)
		}
	}
	// What runs along most of the part is its body. What is shorter is a feature, such as the side of a slot.
	spans = sorted.Where(spans, func(s Span) bool {
		isBody := s.RunsAlong(normal) && s.High-s.Low > length/2
		return !isBody && s.High > s.Low+m.Slack
	})
	slices.Sort(heights)

	type gap struct{ middle, width, spoilt float64 }
	best := gap{spoilt: math.Inf(1)}
	for i := 1; i < len(heights); i++ {
		g := gap{middle: (heights[i-1] + heights[i]) / 2, width: heights[i] - heights[i-1]}
		if g.width < 10*m.Slack {
			continue
		}
		if g.width < -distance {
			g.spoilt = tooNarrowCost
		}
		for _, s := range spans {
			if s.Low < g.middle && g.middle < s.High {
				g.spoilt += spoilingCost(s, normal)
			}
		}
		if cmp.Or(cmp.Compare(g.spoilt, best.spoilt), cmp.Compare(best.width, g.width+m.Slack)) < 0 {
			best = g
		}
	}
	return axis.OnAxis(best.middle + min(best.width, max(0, -distance))/2)
}

// tooNarrowCost is that of a gap which a shortening would more than close.
const tooNarrowCost = 0.5

// spoilingCost is greatest for what should stay round, and least for what only gets longer.
func spoilingCost(s Span, normal vec) float64 {
	if s.RunsAlong(normal) {
		return 0.001
	}
	if s.Kind.IsCurved() && s.Concave {
		return 100
	}
	if s.Kind.IsCurved() {
		return 10
	}
	return 1
}

// SuitsStretch reports a part that has flat ends along a unit direction, and holes, rounds or inner walls that scaling
// it that way would put out of shape.
func (m *Map) SuitsStretch(direction vec) bool {
	const square = 0.9999 // a cosine
	ends := 0
	hasCurves := false
	for _, s := range m.Surfaces {
		isAlong := math.Abs(s.Axis.Dot(direction)) > square
		if s.Kind == analytic.Plane && isAlong {
			ends++
		}
		hasCurves = hasCurves || s.Kind.IsCurved() && !(s.Kind == analytic.Cylinder && isAlong)
	}
	return ends > 2 || ends == 2 && hasCurves
}
