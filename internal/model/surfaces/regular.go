package surfaces

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// regularise makes nearly parallel axes parallel, and nearly equal radii equal and round, where the vertices stay on
// their shapes. The largest surfaces, which are the surest, lead. patches has the first of each surface.
func regularise(all []*Surface, patches []*patch, p precision) {
	const mostLeaders = 24
	axes := []vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	var radii []float64
	order := sorted.Where(all, func(s *Surface) bool { return s.Kind != analytic.Free })
	slices.SortStableFunc(order, func(a, b *Surface) int { return cmp.Compare(b.Area, a.Area) })
	for _, s := range order {
		samples := patches[s.Index].samples
		holds := func(shape analytic.Shape) bool {
			isOff := func(at vec) bool { return math.Abs(shape.Distance(at)) > p.fit }
			return !s.IsKnown && !slices.ContainsFunc(samples, isOff)
		}
		at := slices.IndexFunc(axes, func(axis vec) bool { return analytic.Parallel(axis, s.Axis) })
		if at < 0 && len(axes) < mostLeaders {
			axes = append(axes, s.Axis)
		}
		if at >= 0 && s.Kind.HasAxis() {
			turned := s.Shape
			turned.Axis = axes[at].Mul(math.Copysign(1, axes[at].Dot(s.Axis)))
			if holds(turned) {
				s.Shape = turned
			}
		}
		if !s.Kind.IsCurved() || s.Kind == analytic.Cone {
			continue
		}

		next, _ := slices.BinarySearch(radii, s.Radius)
		choices := append(roundNumbersNear(s.Radius, p.fit), radii[max(0, next-1):min(len(radii), next+1)]...)
		for _, radius := range choices {
			if resized := resizedAt(s.Shape, radius, samples); holds(resized) {
				s.Shape = resized
				break
			}
		}
		if next, known := slices.BinarySearch(radii, s.Radius); !known {
			radii = slices.Insert(radii, next, s.Radius)
		}
	}
}

// roundNumbersNear gives the radii whose diameters have the fewest digits, and none so long that it must be chance.
func roundNumbersNear(radius, slack float64) (near []float64) {
	for places := -int(math.Log10(2 * radius)); math.Pow10(-places) > 30*slack; places++ {
		scale := math.Pow10(places)
		if rounded := math.Round(2*radius*scale) / scale / 2; math.Abs(rounded-radius) < 10*slack {
			near = append(near, rounded)
		}
	}
	return near
}

// resizedAt changes the radius of a shape and keeps it on some points, which for a short arc moves its centre.
func resizedAt(s analytic.Shape, radius float64, points []vec) analytic.Shape {
	s.Radius = radius
	move := analytic.LeastSquares{Unknowns: 3}
	for _, p := range points {
		distance, normal := s.Measure(p)
		move.Add(distance, normal[:]...)
	}
	solution := move.Solve(1e-3)
	if by := vec(solution[:3]); geom.Finite(by) {
		return s.Moved(by)
	}
	return s
}
