package geom

import (
	"math"
	"testing"
)

func TestTheWidestGapBetweenArcs(t *testing.T) {
	cases := []struct {
		name          string
		arcs          [][2]float64
		middle, width float64
	}{
		{name: "no arc", width: 2 * math.Pi},
		{name: "one arc", arcs: [][2]float64{{-1, 1}}, middle: math.Pi, width: 2*math.Pi - 2},
		{name: "one across the seam", arcs: [][2]float64{{3, -3}}, width: 6},
		{name: "overlapping", arcs: [][2]float64{{1, 3}, {2.5, -2}, {-1, -2.2}}, width: 2},
	}
	for _, c := range cases {
		var arcs Arcs
		for _, arc := range c.arcs {
			arcs.Add(arc[0], arc[1])
		}
		middle, width := arcs.WidestGap()
		if math.Abs(math.Remainder(middle-c.middle, 2*math.Pi)) > 1e-12 || math.Abs(width-c.width) > 1e-12 {
			t.Errorf("%s: %g wide at %g, want %g at %g", c.name, width, middle, c.width, c.middle)
		}
	}
}
