package sketch

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
)

const plate = `point a 70 1; point b 71 39; point c -2 41
line bottom origin a; line right a b; line top b c; line left c origin
level bottom; level top; upright left; upright right; length bottom {w}; length left 40`

func solved(t testing.TB, text string) *Sketch {
	t.Helper()
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == ';' || r == '\n' })
	s, err := Parse(lines, func(string) (float64, error) { return 80, nil })
	if err == nil {
		err = s.Solve(nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// expect checks the area of the regions that are no holes, and the freedom.
func expect(t *testing.T, s *Sketch, area float64, free int) {
	t.Helper()
	if err := s.Solve(nil); err != nil {
		t.Fatal(err)
	}
	f := s.Figure(1e-5)
	a, _ := curve.Arrange(f.Curves, 1e-5, 1e-7)
	got := 0.0
	for _, c := range a.Cells {
		for _, e := range c.Edges {
			got += planar.Cross(a.Points[e[0]], a.Points[e[1]]) / 2 * float64(1-c.Depth%2)
		}
	}
	if math.Abs(got-area) > 0.01 || f.Free != free {
		t.Errorf("the area is %g, with %d free; want %g and %d\n%s", got, f.Free, area, free, s.Lines())
	}
}

func TestEachRuleHolds(t *testing.T) {
	for rules, want := range map[string]Point{
		"distance p right 12; distance p top 5":                                            {68, 35},
		"midpoint p top":                                                                   {40, 40},
		"across origin p 7; up origin p 9":                                                 {7, 9},
		"line l origin p; angle bottom l 30; coincident p top":                             {40 * math.Sqrt(3), 40},
		"line l origin p; line d a c; square l d; coincident p d":                          {16, 32},
		"line l a p; line d origin b; parallel l d; equal l d":                             {160, 40},
		"circle k p 9; tangent k right; tangent k top; diameter k 20":                      {70, 30},
		"circle k origin 9; circle j p 20; radius k 15; equal k j; tangent k j; level p a": {30, 0},
		"circle k b 9; circle j p 3; concentric k j":                                       {80, 40},
		"line d origin b; symmetric p a d":                                                 {48, 64},
	} {
		start := want.Add(Point{-1.5, 1})
		s := solved(t, fmt.Sprint(plate, "; point p ", start[0], " ", start[1], "; ", rules))
		if _, loose := s.Freedom(); s.At("p").Sub(want).Len() > 1e-8 || loose["p"] {
			t.Errorf("%s gives %v, want %v", rules, s.At("p"), want)
		}
	}
}

func TestAConflictNamesItsRulesAndChangesNothing(t *testing.T) {
	s := solved(t, plate)
	before := s.Lines()
	err := s.Require(Rule{Relation: Length, On: []string{"right"}, Value: 50})
	const want = "these cannot all hold: level bottom; level top; upright right; length left 40; length right 50"
	if fmt.Sprint(err) != want || !slices.Equal(s.Lines(), before) {
		t.Errorf("the error is %v", err)
	}
	if err := s.Require(Rule{Relation: Parallel, On: []string{"top", "bottom"}}); !errors.Is(err, ErrRedundant) {
		t.Errorf("a needless rule gives %v", err)
	}
}

func TestAHoleKeepsItsSideOfAnEdgeThatPassesIt(t *testing.T) {
	s := solved(t, "point a 80 0 pick 1; point b 80 40 pick 2; line e a b guide; point p 68 9; distance p e 12")
	err := s.Solve(map[string]Point{"a": {30, 0}, "b": {30, 40}})
	if err != nil || s.At("p").Sub(Point{18, 9}).Len() > 1e-8 {
		t.Errorf("it is at %v (%v)", s.At("p"), err)
	}
}

func TestDraggingMovesOnlyWhatIsFree(t *testing.T) {
	s := solved(t, strings.TrimSuffix(plate, "; length left 40"))
	s.Drag("b", s.At("b"), Point{200, 60})
	if s.At("b").Sub(Point{80, 60}).Len() > 0.01 {
		t.Errorf("it is at %v", s.At("b"))
	}
	if count, loose := s.Freedom(); count != 1 || !loose["top"] || loose["bottom"] {
		t.Errorf("%d are free: %v", count, loose)
	}
}

func TestShapesAndAlterations(t *testing.T) {
	t.Run("a slot and its offset", func(t *testing.T) {
		s := New()
		_, end := s.AddSlot(Origin, s.AddPoint(Point{20, 0}), 6)
		expect(t, s, 120+9*math.Pi, 3)
		s.Offset(end, -1, "")
		expect(t, s, 40+7*math.Pi, 3)
	})
	t.Run("a hexagon", func(t *testing.T) {
		s := New()
		inner, _ := s.AddPolygon(Origin, s.AddPoint(Point{5, 1}), 6)
		s.Require(Rule{Relation: Diameter, On: []string{inner}, Value: 13})
		expect(t, s, 169*math.Sqrt(3)/2, 1)
	})
	t.Run("round corners keep the sizes", func(t *testing.T) {
		s := solved(t, plate)
		for _, corner := range s.Corners([]string{"bottom", "right", "top"}) {
			arc, _ := s.Round(corner, 5)
			s.Require(Rule{Relation: Radius, On: []string{arc}, Value: 5})
		}
		s.Rules[4].Value = 100
		expect(t, s, 4000-50+12.5*math.Pi, 0)
	})
	t.Run("an offset follows", func(t *testing.T) {
		s := solved(t, plate)
		s.Offset("top", 2, "")
		s.Rules[4].Value = 100
		expect(t, s, 4000-96*36, 0)
	})
	t.Run("a mirror follows", func(t *testing.T) {
		s := solved(t, plate)
		s.Mirror([]string{"bottom", "right", "top"}, "left")
		s.Rules[4].Value = 100
		expect(t, s, 8000, 0)
	})
	t.Run("a notch is trimmed", func(t *testing.T) {
		s := solved(t, plate+"; point p 40 40; circle k p 10; radius k 10; coincident p top; distance p left 40")
		s.Trim("k", Point{40, 50})
		s.Trim("top", Point{42, 40})
		expect(t, s, 3200-50*math.Pi, 0)
	})
}

func TestASplineIsTrimmedAndOffsetWithItsShape(t *testing.T) {
	s := New()
	var points []string
	for _, p := range curve.Arc(Point{}, Point{10, 0}, math.Pi).Points(1) {
		points = append(points, s.AddPoint(p))
	}
	spline := s.AddCurve(Spline, points...)
	s.AddCurve(Line, s.AddPoint(Point{-3, 0}), s.AddPoint(Point{-3, 20}))
	s.Offset(spline, 2, "")
	s.Trim(spline, Point{-9, 4})
	for name, want := range map[string]struct{ radius, end float64 }{"s2": {8, -8}, "s3": {10, -3}} {
		r := s.runOf(s.Get(name))
		strays := func(line curve.Segment) bool { return math.Abs(line.To.Len()-want.radius) > 0.06 }
		if end := r[len(r)-1].To; slices.ContainsFunc(r, strays) || math.Abs(end[0]-want.end) > 0.06 {
			t.Errorf("%s strays, or ends at %v", name, end)
		}
	}
}

func TestAScriptReadsBackAndNamesItsFaults(t *testing.T) {
	lines := solved(t, plate+"; spline s a b c a guide").Lines()
	again := solved(t, strings.Join(lines, ";")).Lines()
	if !slices.Equal(again, lines) || lines[12] != "length bottom {w}" {
		t.Errorf("%q reads as %q", lines, again)
	}
	for line, want := range map[string]string{
		"lne l origin a": `did you mean "line"`,
		"line l origin":  "it lacks a point",
		"point p 1,5 2":  `"1,5" is no number`,
		"level origin":   "level takes a line, or a point and a point",
	} {
		if _, err := Parse([]string{"", line}, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", line, err)
		}
	}
}

// One connected outline of 200 lines and their points, whose first size changes and whose end is dragged.
func BenchmarkTwoHundredEntities(b *testing.B) {
	s := New()
	last := Origin
	for i := range 200 {
		next := s.AddPoint(s.At(last).Add(Point{float64(1 - i%2), float64(i % 2)}))
		line := s.AddCurve(Line, last, next)
		s.Hold([]*Relation{Level, Upright}[i%2], line)
		if i > 0 {
			s.Hold(Equal, line, s.Entities[len(s.Entities)-3].Name)
		}
		last = next
	}
	b.Run("drag", func(b *testing.B) {
		for b.Loop() {
			moved := s.Clone()
			moved.Drag(last, s.At(last), Point{110, 120})
			moved.Freedom()
		}
	})
	b.Run("dimension", func(b *testing.B) {
		for b.Loop() {
			if err := s.Clone().Require(Rule{Relation: Length, On: []string{"l1"}, Value: 3}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
