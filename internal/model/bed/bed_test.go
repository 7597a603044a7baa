package bed

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scorp/scorp/internal/geom/curve"
)

func turnedRectangle(width, depth, radians float64) Footprint {
	var points []point
	for _, p := range []point{{0, 0}, {width, 0}, {width, depth}, {0, depth}, {width / 2, depth / 2}} {
		points = append(points, curve.Turned(p, radians).Add(point{500, 7}))
	}
	return FootprintOf(points)
}

// onBed checks the gaps and the bed's edge, and counts the parts that are on it.
func onBed(t *testing.T, parts []Footprint, taken []Rectangle, bed point, gap float64) (count int) {
	t.Helper()
	whole := Rectangle{bed.Mul(-0.5 - 1e-9), bed.Mul(0.5 + 1e-9)}
	places, _ := Arrange(parts, taken, bed, gap, func(float64) error { return nil })
	for i, place := range places {
		r := parts[i].Bounds(place.Turn)
		r = Rectangle{r.Min.Add(place.Move), r.Max.Add(place.Move)}
		if place.IsOnBed != (whole.join(r) == whole) {
			t.Errorf("part %d is at %v, and %+v", i, r, place)
		}
		for _, o := range taken {
			apart := max(r.Min[0]-o.Max[0], o.Min[0]-r.Max[0], r.Min[1]-o.Max[1], o.Min[1]-r.Max[1])
			if apart < gap-1e-9 {
				t.Errorf("%v is %g from %v", r, apart, o)
			}
		}
		taken = append(taken, r)
		if place.IsOnBed {
			count++
		}
	}
	return count
}

func TestPartsKeepTheirGap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for try := range 40 {
		var parts []Footprint
		for range 1 + try {
			parts = append(parts, turnedRectangle(5+60*random.Float64(), 5+30*random.Float64(), random.Float64()))
		}
		var taken []Rectangle
		if try%2 == 1 {
			taken = []Rectangle{{point{-20, -10}, point{30, 10}}}
		}
		if got := onBed(t, parts, taken, point{250, 210}, 4); try < 20 && got != len(parts) {
			t.Errorf("%d of %d are on the bed", got, len(parts))
		}
	}
}

func TestABedIsFilledToItsEdge(t *testing.T) {
	tiles := slices.Repeat([]Footprint{turnedRectangle(30, 30, 0.4)}, 10)
	if got := onBed(t, tiles, nil, point{100, 100}, 5); got != 9 {
		t.Errorf("%d tiles are on it, want three rows of three", got)
	}
	if onBed(t, []Footprint{turnedRectangle(125, 10, 0)}, nil, point{100, 100}, 5) != 1 {
		t.Error("a long bar is not laid from corner to corner")
	}
}

func TestAPyramidStandsOnItsBase(t *testing.T) {
	a := vec{0, -5, -5}
	b := vec{0, 5, -5}
	c := vec{0, 5, 5}
	d := vec{0, -5, 5}
	tip := vec{6, 0, 0}
	pyramid := []Triangle{{a, c, b}, {a, d, c}, {a, b, tip}, {b, c, tip}, {c, d, tip}, {d, a, tip}}
	stances, _ := Stances(pyramid, func(float64) error { return nil })
	best := stances[0]
	if best.Down[0] != -1 || best.Overhang != 0 || math.Abs(best.Contact-100) > 1e-9 || best.Height != 6 {
		t.Errorf("the best is %+v", best)
	}
}
