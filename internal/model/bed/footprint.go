package bed

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
)

type point = planar.Point

// Rectangle lies along the axes of the bed.
type Rectangle struct{ Min, Max point }

// Size is its width and depth.
func (r Rectangle) Size() point { return r.Max.Sub(r.Min) }

// Centre is its middle.
func (r Rectangle) Centre() point { return r.Min.Add(r.Max).Mul(0.5) }

func (r Rectangle) join(other Rectangle) Rectangle {
	return Rectangle{
		point{min(r.Min[0], other.Min[0]), min(r.Min[1], other.Min[1])},
		point{max(r.Max[0], other.Max[0]), max(r.Max[1], other.Max[1])},
	}
}

// fitsIn allows for rounding.
func fitsIn(size, room point) bool {
	const slack = 1 + 1e-9
	return size[0] <= room[0]*slack && size[1] <= room[1]*slack
}

// Footprint is the convex outline of a part, seen from above.
type Footprint []point

// FootprintOf wraps some points (Andrew, 1979), and reorders them.
func FootprintOf(points []point) (outline Footprint) {
	slices.SortFunc(points, func(a, b point) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	for range 2 {
		var chain []point
		for _, p := range points {
			for n := len(chain); n > 1 && planar.Cross(chain[n-1].Sub(chain[n-2]), p.Sub(chain[n-2])) <= 0; n-- {
				chain = chain[:n-1]
			}
			chain = append(chain, p)
		}
		outline = append(outline, chain[:max(1, len(chain)-1)]...)
		slices.Reverse(points)
	}
	return outline
}

// Bounds is the rectangle round the outline, once that is turned about the origin.
func (f Footprint) Bounds(radians float64) Rectangle {
	first := curve.Turned(f[0], radians)
	r := Rectangle{first, first}
	for _, p := range f {
		p = curve.Turned(p, radians)
		r = r.join(Rectangle{p, p})
	}
	return r
}

// Squaring is the turn that gives the least rectangle, among those that fit a bed if any do. A gain of under 1% is not
// worth a turn.
func (f Footprint) Squaring(bed point) float64 {
	const mostSides = 360
	turns := []float64{0}
	for i := 0; i < len(f); i += 1 + len(f)/mostSides {
		side := f[(i+1)%len(f)].Sub(f[i])
		turns = append(turns, -math.Remainder(math.Atan2(side[1], side[0]), math.Pi/2))
	}
	sides := len(turns)
	for degrees := range 90 { // a long part may fit only from corner to corner
		turns = append(turns, float64(degrees)*math.Pi/180)
	}
	best := 0.0
	least := math.Inf(1)
	bestFits := false
	for i, turn := range turns {
		size := f.Bounds(turn).Size()
		area := size[0] * size[1]
		fits := fitsIn(size, bed) || fitsIn(point{size[1], size[0]}, bed)
		isSmaller := fits == bestFits && area < 0.99*least && i < sides
		if isSmaller || fits && !bestFits {
			best, least, bestFits = turn, area, fits
		}
	}
	return best
}
