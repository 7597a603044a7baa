package curve

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/planar"
)

// Polyline joins some points.
func Polyline(points ...Point) (lines []Segment) {
	for i := 1; i < len(points); i++ {
		if points[i-1] != points[i] {
			lines = append(lines, Line(points[i-1], points[i]))
		}
	}
	return lines
}

// Polygon joins the last to the first too.
func Polygon(points ...Point) []Segment {
	return Polyline(append(slices.Clip(points), points[:min(1, len(points))]...)...)
}

// Follow gives lines that keep within a tolerance of a function from 0 to 1, which has at most a bend in each piece.
func Follow(at func(float64) Point, pieces int, tolerance float64) []Segment {
	const deepest = 9
	points := []Point{at(0)}
	var divide func(from, to float64, end Point, depth int)
	divide = func(from, to float64, end Point, depth int) {
		strays := func(share float64) bool {
			_, distance := planar.Along(at(from+(to-from)*share), points[len(points)-1], end)
			return distance > 0.95*tolerance
		}
		if depth == deepest || !strays(0.5) && !strays(0.25) && !strays(0.75) {
			points = append(points, end)
			return
		}
		middle := (from + to) / 2
		divide(from, middle, at(middle), depth+1)
		divide(middle, to, end, depth+1)
	}
	for i := range pieces {
		to := float64(i+1) / float64(pieces)
		divide(float64(i)/float64(pieces), to, at(to), 0)
	}
	return Polyline(points...)
}

// Bezier follows the curve of up to four control points.
func Bezier(tolerance float64, controls ...Point) []Segment {
	return Follow(func(t float64) Point {
		var p [4]Point
		copy(p[:], controls)
		for n := len(controls) - 1; n > 0; n-- {
			for i := range n {
				p[i] = p[i].Mul(1 - t).Add(p[i+1].Mul(t))
			}
		}
		return p[0]
	}, 1, tolerance)
}

// Spline follows the natural cubic spline through some points, by chord length. It closes if the last is the first.
func Spline(points []Point, tolerance float64) []Segment {
	return spline(points, len(points) > 0 && points[0] == points[len(points)-1], [2]Point{}, tolerance)
}

// OpenSpline has a corner if it ends where it starts. Each end has a heading, unless that is zero.
func OpenSpline(points []Point, headings [2]Point, tolerance float64) []Segment {
	return spline(points, false, headings, tolerance)
}

func spline(points []Point, isClosed bool, headings [2]Point, tolerance float64) (lines []Segment) {
	points = slices.Compact(slices.Clone(points))
	last := len(points) - 1
	if last < 1 {
		return Polyline(points...)
	}
	chord := func(i int) Point { return points[(i+last)%last+1].Sub(points[(i+last)%last]) }
	slopes := make([]Point, len(points))
	const sweeps = 50 // each at least halves the error
	for range sweeps {
		for i := range points {
			before, after := chord(i-1), chord(i)
			switch {
			case i%last == 0 && headings[i/last] != Point{}:
				slopes[i] = Unit(headings[i/last])
			case i == 0 && !isClosed:
				slopes[i] = Unit(after).Mul(3).Sub(slopes[1]).Mul(0.5)
			case i == last && !isClosed:
				slopes[i] = Unit(before).Mul(3).Sub(slopes[i-1]).Mul(0.5)
			default:
				fromBefore := Unit(before).Mul(3).Sub(slopes[(i+last-1)%last])
				fromAfter := Unit(after).Mul(3).Sub(slopes[i%last+1])
				slopes[i] = Lerp(fromBefore, fromAfter, before.Len()/(before.Len()+after.Len())).Mul(0.5)
			}
		}
	}
	for i := range last {
		third := chord(i).Len() / 3
		leaving := points[i].Add(slopes[i].Mul(third))
		arriving := points[i+1].Sub(slopes[i+1].Mul(third))
		lines = append(lines, Bezier(tolerance, points[i], leaving, arriving, points[i+1])...)
	}
	return lines
}

// Apply takes a point through an affine map.
func Apply(m mgl64.Mat3, p Point) Point { return m.Mul3x1(p.Vec3(1)).Vec2() }

// Under is the segment under an affine map. An arc that becomes an ellipse is followed by lines.
func (s Segment) Under(m mgl64.Mat3, tolerance float64) []Segment {
	x, y := m.Col(0).Vec2(), m.Col(1).Vec2()
	isSimilar := math.Abs(x.Len()-y.Len()) <= 1e-7*x.Len() && math.Abs(x.Dot(y)) <= 1e-7*x.LenSqr()
	if s.IsArc() && !isSimilar {
		return Follow(func(t float64) Point { return Apply(m, s.At(t)) }, int(math.Abs(s.Sweep))+1, tolerance)
	}
	sweep := s.Sweep * math.Copysign(1, planar.Cross(x, y))
	return []Segment{{Apply(m, s.From), Apply(m, s.To), Apply(m, s.Centre), sweep}}
}

// Simplified gives the lines and arcs that a polygon's corners lie on, within a margin.
func Simplified(polygon []Point, margin float64) (segments []Segment) {
	n := len(polygon)
	turnAt := func(p []Point, i int) float64 { return Turn(p[i].Sub(p[(i+n-1)%n]), p[(i+1)%n].Sub(p[i])) }
	start := 0 // the sharpest corner, or of equals the end of the longest side, is no middle of an arc
	rank := func(i int) float64 {
		return math.Floor(math.Abs(turnAt(polygon, i))/(widestStep+0.01)) +
			math.Tanh(polygon[i].Sub(polygon[(i+n-1)%n]).Len()*1e-3)
	}
	for i := range polygon {
		if rank(i) > rank(start) {
			start = i
		}
	}
	points := slices.Concat(polygon[start:], polygon[:start+1])
	for from := 0; from < n; {
		best := Line(points[from], points[from+1])
		end := from + 1
		for to := from + 2; to <= n && to-from <= longestRun; to++ {
			s, fits := fitRun(points[from:to+1], margin)
			if !fits {
				break
			}
			if !s.IsArc() || to-from >= 3 {
				best, end = s, to
			}
		}
		segments = append(segments, best)
		from = end
	}
	return segments
}

// widestStep is the most that a chord of an arc turns.
const widestStep = math.Pi/6 + 1e-3

// longestRun bounds the time of Simplified.
const longestRun = 1024

// fitRun fits a line, or an arc of about half a turn at most whose chords are short and alike.
func fitRun(run []Point, margin float64) (s Segment, fits bool) {
	isOff := func(p Point) bool {
		_, distance := s.Nearest(p)
		return distance > margin
	}
	last := len(run) - 1
	s = Line(run[0], run[last])
	if !slices.ContainsFunc(run, isOff) {
		return s, true
	}
	s = Through(run[0], run[last/2], run[last])
	usual := s.Length() / float64(last)
	for i := range last {
		if chord := run[i+1].Sub(run[i]).Len(); chord > widestStep*s.Radius() || chord > 1.5*usual {
			return s, false
		}
	}
	return s, math.Abs(s.Sweep) < math.Pi+1e-3 && !slices.ContainsFunc(run, isOff)
}
