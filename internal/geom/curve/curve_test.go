package curve

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scorp/scorp/internal/geom/planar"
)

func box(x, y, w, h float64) []Segment {
	return Polygon(Point{x, y}, Point{x + w, y}, Point{x + w, y + h}, Point{x, y + h})
}

func areaOf(a *Arrangement, c Cell) (area float64) {
	for _, e := range c.Edges {
		area += planar.Cross(a.Points[e[0]], a.Points[e[1]]) / 2
	}
	return area
}

func TestCellsHaveTheirAreasAndDepths(t *testing.T) {
	lens := 2*math.Pi/3 - math.Sqrt(3)/2
	for name, c := range map[string]struct {
		segments []Segment
		areas    []float64 // negative for a hole
		loose    int
	}{
		"nested": {slices.Concat(box(0, 0, 9, 9), box(1, 1, 5, 5), box(2, 2, 1, 1)), []float64{-24, 1, 56}, 0},
		"a lens": {[]Segment{Circle(Point{}, 1), Circle(Point{1, 0}, 1)},
			[]float64{lens, math.Pi - lens, math.Pi - lens}, 0},
		"a tail":       {append(box(0, 0, 2, 2), Line(Point{1, 1}, Point{5, 1})), []float64{4}, 2},
		"shared sides": {slices.Concat(box(0, 0, 2, 2), box(2, 1, 3, 3), box(0, 0, 2, 2)), []float64{4, 9}, 0},
		"ends on an arc": {[]Segment{Circle(Point{}, 1), Line(Point{0.6, 0.8}, Point{-0.6, -0.8})},
			[]float64{math.Pi / 2, math.Pi / 2}, 0},
	} {
		a, err := Arrange(c.segments, 1e-5, 1e-9)
		var areas []float64
		for _, cell := range a.Cells {
			areas = append(areas, areaOf(a, cell)*float64(1-2*(cell.Depth%2)))
		}
		slices.Sort(areas)
		isNear := func(x, y float64) bool { return math.Abs(x-y) < 1e-4 }
		if err != nil || !slices.EqualFunc(areas, c.areas, isNear) || len(a.Loose) != c.loose {
			t.Errorf("%s: the areas are %v, with %d loose lines (%v)", name, areas, len(a.Loose), err)
		}
	}
}

// The cells of a tangle, each counted as often as it is wound round, add up to its area by the shoelace formula.
func TestTanglesAddUp(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		points := make([]Point, 12)
		for i := range points {
			points[i] = Point{float64(random.IntN(6)), float64(random.IntN(6))} // so that many meet in one place
		}
		lines := Polygon(points...)
		a, _ := Arrange(lines, 1, 1e-9)
		sum := 0.0
		for _, c := range a.Cells {
			for _, line := range lines {
				sum += areaOf(a, c) * float64(crossingsOf(c.Inside, line.From, line.To))
			}
		}
		if math.Abs(sum-planar.Area(points)) > 1e-9 {
			t.Fatalf("%v gives %g, want %g", points, sum, planar.Area(points))
		}
	}
}

func TestASplineRoundACircleKeepsToIt(t *testing.T) {
	for _, line := range Spline(Circle(Point{}, 10).Points(1), 1e-4) {
		if off := math.Abs(line.At(0.5).Len() - 10); off > 1e-3 {
			t.Fatalf("it strays by %g", off)
		}
	}
}

func TestASlotIsFoundAgain(t *testing.T) {
	right := Arc(Point{5, 0}, Point{5, -1}, math.Pi).Points(0.001)
	left := Arc(Point{}, Point{0, 1}, math.Pi).Points(0.001)
	length := 0.0
	found := Simplified(append(right, left...), 1e-6)
	for _, s := range found {
		length += s.Length()
	}
	if len(found) != 4 || math.Abs(length-10-2*math.Pi) > 1e-9 {
		t.Errorf("it is %v", found)
	}
}
