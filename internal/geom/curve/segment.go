// Package curve is lines and arcs in a plane, and the regions that they enclose.
package curve

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/geom/planar"
)

// Point is one of the plane.
type Point = planar.Point

// Segment is a line, or with a sweep an arc.
type Segment struct {
	From, To Point
	Centre   Point   `json:",omitzero"`
	Sweep    float64 `json:",omitzero"` // in radians, counter-clockwise
}

// Line is a straight segment.
func Line(from, to Point) Segment { return Segment{From: from, To: to} }

// Arc turns from a point about a centre.
func Arc(centre, from Point, sweep float64) Segment {
	s := Segment{From: from, To: from, Centre: centre, Sweep: sweep}
	if math.Abs(sweep) < 2*math.Pi {
		s.To = centre.Add(Turned(from.Sub(centre), sweep))
	}
	return s
}

// Circle starts and ends at its right.
func Circle(centre Point, radius float64) Segment {
	return Arc(centre, centre.Add(Point{radius, 0}), 2*math.Pi)
}

// Bulged is the segment between two points for which bulge is the tangent of a quarter of the sweep.
func Bulged(from, to Point, bulge float64) Segment {
	if math.Abs(bulge) < 1e-9 || from == to {
		return Line(from, to)
	}
	centre := Lerp(from, to, 0.5).Add(Left(to.Sub(from)).Mul((1 - bulge*bulge) / (4 * bulge)))
	return Segment{from, to, centre, 4 * math.Atan(bulge)}
}

// Through is the segment that passes three points in order.
func Through(from, via, to Point) Segment {
	return Bulged(from, to, math.Tan(Turn(via.Sub(from), to.Sub(via))/2))
}

// Left is a vector after a quarter turn counter-clockwise.
func Left(v Point) Point { return Point{-v[1], v[0]} }

// Unit is zero for zero.
func Unit(v Point) Point { return v.Mul(1 / max(v.Len(), math.SmallestNonzeroFloat32)) }

// Turned is a vector after some radians counter-clockwise.
func Turned(v Point, angle float64) Point { return mgl64.Rotate2D(angle).Mul2x1(v) }

// Turn is the angle from one vector to another, from -π to π.
func Turn(from, to Point) float64 { return math.Atan2(planar.Cross(from, to), from.Dot(to)) }

// Lerp is some share of the way from a to b.
func Lerp(a, b Point, share float64) Point { return a.Add(b.Sub(a).Mul(share)) }

// IsArc is false for a line.
func (s Segment) IsArc() bool { return s.Sweep != 0 }

// Radius is that of an arc.
func (s Segment) Radius() float64 { return s.From.Sub(s.Centre).Len() }

// Length is measured along it.
func (s Segment) Length() float64 {
	if s.IsArc() {
		return s.Radius() * math.Abs(s.Sweep)
	}
	return s.To.Sub(s.From).Len()
}

// At is the point some share of the way along.
func (s Segment) At(share float64) Point {
	switch {
	case share == 0:
		return s.From
	case share == 1:
		return s.To
	case s.IsArc():
		return s.Centre.Add(Turned(s.From.Sub(s.Centre), share*s.Sweep))
	}
	return Lerp(s.From, s.To, share)
}

// Heading has length one.
func (s Segment) Heading(share float64) Point {
	if s.IsArc() {
		return Unit(Left(s.At(share).Sub(s.Centre)).Mul(s.Sweep))
	}
	return Unit(s.To.Sub(s.From))
}

// Nearest gives the share of the way at which it is nearest to a point, and how near.
func (s Segment) Nearest(p Point) (share, distance float64) {
	if !s.IsArc() {
		return planar.Along(p, s.From, s.To)
	}
	angle := Turn(s.From.Sub(s.Centre), p.Sub(s.Centre)) * math.Copysign(1, s.Sweep)
	share = math.Mod(angle+2*math.Pi, 2*math.Pi) / math.Abs(s.Sweep)
	if share > 1 && p.Sub(s.From).Len() < p.Sub(s.To).Len() {
		share = 0
	}
	share = min(share, 1)
	return share, s.At(share).Sub(p).Len()
}

// Piece is the part between two shares.
func (s Segment) Piece(from, to float64) Segment {
	return Segment{s.At(from), s.At(to), s.Centre, s.Sweep * (to - from)}
}

// Reversed runs the other way.
func (s Segment) Reversed() Segment { return s.Piece(1, 0) }

// Reverse makes some segments that follow each other run the other way.
func Reverse(run []Segment) {
	slices.Reverse(run)
	for i, s := range run {
		run[i] = s.Reversed()
	}
}

// Steps is how many chords follow some radians of a circle within a tolerance. A whole turn has a multiple of four.
func Steps(radius, sweep, tolerance float64) int {
	const fewest, most = 2 * known.FewestSides, 2048 // in a whole turn
	widest := 2 * math.Acos(max(-1, 1-tolerance/radius))
	whole := mgl64.Clamp(4*math.Ceil(math.Pi/2/widest), fewest, most)
	if math.IsNaN(whole) {
		whole = fewest
	}
	return max(1, int(math.Ceil(whole*math.Abs(sweep)/(2*math.Pi)-1e-6)))
}

// Points follow it within a tolerance, and include both ends.
func (s Segment) Points(tolerance float64) []Point {
	steps := 1
	if s.IsArc() {
		steps = Steps(s.Radius(), s.Sweep, tolerance)
	}
	points := make([]Point, steps+1)
	for i := range points {
		points[i] = s.At(float64(i) / float64(steps))
	}
	return points
}

// Box is a rectangle along the axes.
type Box struct{ Min, Max Point }

// BoxOf holds some segments.
func BoxOf(segments ...Segment) Box {
	b := Box{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}}
	for _, s := range segments {
		b.add(s.From)
		b.add(s.To)
		if !s.IsArc() {
			continue
		}
		for _, way := range []Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			share, _ := s.Nearest(s.Centre.Add(way.Mul(s.Radius())))
			b.add(s.At(share))
		}
	}
	return b
}

func (b *Box) add(p Point) {
	b.Min = Point{min(b.Min[0], p[0]), min(b.Min[1], p[1])}
	b.Max = Point{max(b.Max[0], p[0]), max(b.Max[1], p[1])}
}

// Size is its diagonal, or zero if it holds nothing.
func (b Box) Size() float64 {
	if b.Min[0] > b.Max[0] {
		return 0
	}
	return b.Max.Sub(b.Min).Len()
}

func (b Box) holds(p Point) bool {
	return b.Min[0] <= p[0] && p[0] <= b.Max[0] && b.Min[1] <= p[1] && p[1] <= b.Max[1]
}

// Meet lists where two segments cross or touch, within a margin. Where they overlap, those are the ends.
func Meet(a, b Segment, margin float64) (points []Point) {
	for _, p := range append([]Point{a.From, a.To, b.From, b.To}, MeetExtended(a, b, margin)...) {
		_, toA := a.Nearest(p)
		_, toB := b.Nearest(p)
		if toA <= margin && toB <= margin {
			points = append(points, p)
		}
	}
	return points
}

// MeetExtended is where the whole lines or circles of two segments cross, or touch within a margin.
func MeetExtended(a, b Segment, margin float64) []Point {
	if a.IsArc() && !b.IsArc() {
		a, b = b, a
	}
	from := a.From
	along := a.Heading(0)
	switch {
	case a.IsArc(): // they cross on their radical line
		between := b.Centre.Sub(a.Centre)
		distance := between.Len()
		if distance <= margin {
			return nil
		}
		reach := (distance + (a.Radius()-b.Radius())*(a.Radius()+b.Radius())/distance) / 2
		from = a.Centre.Add(between.Mul(reach / distance))
		along = Unit(Left(between))
	case !b.IsArc():
		sine := planar.Cross(along, b.Heading(0))
		if math.Abs(sine) < 1e-12 {
			return nil
		}
		return []Point{from.Add(along.Mul(planar.Cross(b.From.Sub(from), b.Heading(0)) / sine))}
	}
	foot := from.Add(along.Mul(b.Centre.Sub(from).Dot(along)))
	gap := foot.Sub(b.Centre).Len()
	switch {
	case gap > b.Radius()+margin:
		return nil
	case gap > b.Radius()-margin:
		return []Point{foot}
	}
	half := along.Mul(math.Sqrt((b.Radius() - gap) * (b.Radius() + gap)))
	return []Point{foot.Sub(half), foot.Add(half)}
}
