package geom

import (
	"cmp"
	"math"
	"slices"
)

// Arcs gathers parts of a circle, in radians.
type Arcs [][2]float64

// Add takes the shorter arc between two angles.
func (a *Arcs) Add(from, to float64) {
	turn := math.Remainder(to-from, 2*math.Pi)
	start := math.Remainder(from+min(turn, 0), 2*math.Pi)
	*a = append(*a, [2]float64{start, start + math.Abs(turn)})
}

// WidestGap gives the middle and the width of the widest part of the circle that no arc covers.
func (a Arcs) WidestGap() (middle, width float64) {
	if len(a) == 0 {
		return 0, 2 * math.Pi
	}
	slices.SortFunc(a, func(x, y [2]float64) int { return cmp.Compare(x[0], y[0]) })
	reached := math.Inf(-1)
	for _, arc := range a {
		reached = max(reached, arc[1]-2*math.Pi)
	}
	for _, arc := range a {
		if gap := arc[0] - reached; gap > width {
			middle, width = reached+gap/2, gap
		}
		reached = max(reached, arc[1])
	}
	return middle, width
}
