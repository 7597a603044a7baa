package sketching

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/curve"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/sketch"
)

// shape is one that is drawn by clicks.
type shape struct {
	name, icon, key string
	clicks          []string // what each gives
	stages          []stage  // for each click after the first
	// build adds it, or as much as there are clicks for.
	build     func(*builder)
	chains    bool // the next starts at its end
	isEndless bool // it takes any number of clicks
}

// stage is how one click is placed.
type stage struct {
	sizes []string
	place func(e *editor, before []spot, p spot) (at sketch.Point, sizes [2]float64)
}

var alongLine = stage{[]string{"Length", "Angle"}, placeAlongLine}

var shapes = []shape{
	{
		name: "line", icon: "minus", key: "l", clicks: []string{"its start", "its end"},
		stages: []stage{alongLine}, build: buildLine, chains: true,
	},
	{
		name: "rectangle", icon: "rectangle-horizontal", key: "r", clicks: []string{"a corner", "the opposite one"},
		stages: []stage{{[]string{"Width", "Height"}, placeCorner}}, build: buildRectangle,
	},
	{
		name: "circle", icon: "circle", key: "c", clicks: []string{"its centre", "a point of it"},
		stages: []stage{{[]string{"Diameter"}, placeOnCircle}}, build: buildCircle,
	},
	{
		name: "arc", icon: "rotate-ccw", key: "a", clicks: []string{"its start", "its end", "a point between"},
		stages: []stage{{[]string{"Chord"}, placeAlongLine}, {[]string{"Radius"}, placeOnArc}}, build: buildArc,
	},
	{
		name: "slot", icon: "link", key: "s", clicks: []string{"one centre", "the other", "its side"},
		stages: []stage{alongLine, {[]string{"Width"}, placeBeside}}, build: buildSlot,
	},
	{
		name: "polygon", icon: "hexagon", key: "g", clicks: []string{"its centre", "a corner"},
		stages: []stage{{[]string{"Across flats", "Sides"}, placePolygon}}, build: buildPolygon,
	},
	{
		name: "spline", icon: "spline", key: "n", clicks: []string{"its start", "its points, and the last twice"},
		stages: []stage{{nil, placeFreely}}, build: buildSpline, isEndless: true,
	},
	{
		name: "point", icon: "circle-dot", key: "p", clicks: []string{"where it goes"},
		build: func(b *builder) { b.point(0) },
	},
}

func placeFreely(_ *editor, _ []spot, p spot) (sketch.Point, [2]float64) { return p.at, [2]float64{} }

// placeAlongLine keeps to the axes, to the way of another line or square to it, to a tangent, and to another's length.
func placeAlongLine(e *editor, before []spot, p spot) (sketch.Point, [2]float64) {
	from := before[len(before)-1].at
	span := p.at.Sub(from)
	ways := []sketch.Point{{1, 0}}
	var lengths []float64
	for _, each := range e.s.Entities {
		s := e.s.Segment(each)
		switch {
		case each.Kind == sketch.Line:
			ways = append(ways, s.Heading(0))
			lengths = append(lengths, s.Length())
		case each.Kind == sketch.Arc && (s.From == from || s.To == from):
			ways = append(ways, curve.Unit(from.Sub(s.Centre)))
		}
	}
	if p.isLoose() || p.sizes[0].IsGiven {
		span = alongNearest(span, ways, e.reach*0.7)
		for _, length := range lengths {
			if math.Abs(span.Len()-length) < e.reach/3 && span.Len() > 0 {
				span = curve.Unit(span).Mul(length)
			}
		}
	}
	if span.Len() == 0 && p.sizes[0].IsGiven {
		span = sketch.Point{1, 0}
	}
	if angle := p.sizes[1]; angle.IsGiven {
		span = curve.Turned(sketch.Point{span.Len(), 0}, mgl64.DegToRad(angle.Value))
	}
	if length := p.sizes[0]; length.IsGiven {
		span = curve.Unit(span).Mul(length.Value)
	}
	return from.Add(span), [2]float64{span.Len(), mgl64.RadToDeg(math.Atan2(span[1], span[0]))}
}

// alongNearest projects a span on the first of some ways, or the square of one, that it is near.
func alongNearest(span sketch.Point, ways []sketch.Point, within float64) sketch.Point {
	for _, way := range ways {
		if math.Abs(span.Dot(way)) < math.Abs(planar.Cross(span, way)) {
			way = curve.Left(way)
		}
		if math.Abs(planar.Cross(span, way)) < within {
			return way.Mul(span.Dot(way))
		}
	}
	return span
}

func buildLine(b *builder) {
	line := b.s.AddCurve(sketch.Line, b.point(0), b.point(1))
	b.size(1, 0, sketch.Length, line)
	if angle := b.clicks[1].sizes[1]; math.Mod(angle.Value, 90) != 0 || angle.Formula != "" {
		b.size(1, 1, sketch.Angle, line)
	}
	b.infer(line)
}

// placeCorner keeps a side to the length of another line.
func placeCorner(e *editor, before []spot, p spot) (at sketch.Point, sizes [2]float64) {
	span := p.at.Sub(before[0].at)
	for k := range span {
		sizes[k] = math.Abs(span[k])
		for _, each := range e.s.Entities {
			length := e.s.Segment(each).Length()
			if each.Kind == sketch.Line && p.isLoose() && math.Abs(length-sizes[k]) < e.reach/3 {
				sizes[k] = length
			}
		}
		sizes[k] = p.sizes[k].Or(sizes[k])
		at[k] = before[0].at[k] + math.Copysign(sizes[k], span[k]*sizes[k])
	}
	return at, sizes
}

func buildRectangle(b *builder) {
	if span := b.clicks[1].at.Sub(b.clicks[0].at); span[0] == 0 || span[1] == 0 {
		b.err = errors.New("a rectangle needs a width and a height")
		return
	}
	sides := b.s.AddRectangle(b.point(0), b.point(1))
	b.size(1, 0, sketch.Length, sides[0])
	b.size(1, 1, sketch.Length, sides[1])
	for _, side := range sides[:2] {
		b.inferOneOf([]*sketch.Relation{sketch.Equal}, side)
	}
}

// placeOnCircle keeps to the size of another, and to touching a line.
func placeOnCircle(e *editor, before []spot, p spot) (sketch.Point, [2]float64) {
	centre := before[0].at
	radius := p.at.Sub(centre).Len()
	if !p.point.exists() {
		radius = e.round(2*e.pointer.Sub(centre).Len()) / 2
		for _, each := range e.s.Entities {
			s := e.s.Segment(each)
			_, likely := s.Nearest(centre)
			if each.IsRound() {
				likely = s.Radius()
			}
			if each.Kind != sketch.Dot && math.Abs(likely-e.pointer.Sub(centre).Len()) < e.reach/2 {
				radius = likely
			}
		}
	}
	radius = p.sizes[0].Or(2*radius) / 2
	return centre.Add(wayFrom(centre, p.at).Mul(radius)), [2]float64{2 * radius}
}

func wayFrom(from, to sketch.Point) sketch.Point {
	if from == to {
		return sketch.Point{1, 0}
	}
	return curve.Unit(to.Sub(from))
}

func buildCircle(b *builder) {
	circle := b.s.AddCircle(b.point(0), b.clicks[1].at.Sub(b.clicks[0].at).Len())
	b.size(1, 0, sketch.Diameter, circle)
	if through := b.clicks[1].point; through.exists() {
		b.s.Infer(sketch.Coincident, b.in(b.s, through), circle)
	}
	b.infer(circle)
}

// placeOnArc keeps to the arc that is tangent to a curve at either end.
func placeOnArc(e *editor, before []spot, p spot) (sketch.Point, [2]float64) {
	from, to := before[0].at, before[1].at
	arc := curve.Through(from, e.pointer, to)
	for _, each := range e.s.Entities {
		s := e.s.Segment(each)
		for share, sign := range []float64{-1, 1} {
			heading := s.Heading(float64(share)).Mul(sign)
			turn := curve.Turn(heading, to.Sub(from))
			if s.At(float64(share)) == to {
				turn = -curve.Turn(heading, from.Sub(to))
			} else if s.At(float64(share)) != from {
				continue
			}
			tangent := curve.Bulged(from, to, math.Tan(turn/2))
			if _, off := tangent.Nearest(e.pointer); each.Ends() != nil && off < e.reach {
				arc = tangent
			}
		}
	}
	if radius := p.sizes[0]; radius.IsGiven && radius.Value > 0 {
		half := math.Asin(min(1, to.Sub(from).Len()/2/radius.Value))
		if math.Abs(arc.Sweep) > math.Pi {
			half = math.Pi - half
		}
		arc = curve.Bulged(from, to, math.Copysign(math.Tan(half/2), arc.Sweep))
	}
	return arc.At(0.5), [2]float64{arc.Radius()}
}

func buildArc(b *builder) {
	from, to := b.point(0), b.point(1)
	if len(b.clicks) == 2 {
		b.s.AddGuide(from, to)
		return
	}
	s := curve.Through(b.clicks[0].at, b.clicks[2].at, b.clicks[1].at)
	if !s.IsArc() {
		b.err = errors.New("the three points are in line")
		return
	}
	arc := b.s.AddArc(b.s.AddPoint(s.Centre), from, to, s.Sweep)
	b.size(1, 0, sketch.Distance, from, to)
	b.size(2, 0, sketch.Radius, arc)
	b.infer(arc)
}

func placeBeside(e *editor, before []spot, p spot) (sketch.Point, [2]float64) {
	left := curve.Left(wayFrom(before[0].at, before[1].at))
	width := p.sizes[0].Or(max(e.step(), e.round(2*math.Abs(e.pointer.Sub(before[0].at).Dot(left)))))
	return before[1].at.Add(left.Mul(width / 2)), [2]float64{width}
}

func buildSlot(b *builder) {
	from, to := b.point(0), b.point(1)
	width := b.reach
	if len(b.clicks) > 2 {
		width = 2 * b.clicks[2].at.Sub(b.clicks[1].at).Len()
	}
	axis, end := b.s.AddSlot(from, to, width)
	b.size(1, 0, sketch.Length, axis)
	b.size(2, 0, sketch.Diameter, end)
	b.inferOneOf([]*sketch.Relation{sketch.Level, sketch.Upright}, axis)
}

func sidesOf(p spot) float64 { return mgl64.Clamp(math.Round(p.sizes[1].Or(6)), 3, 64) }

func placePolygon(e *editor, before []spot, p spot) (sketch.Point, [2]float64) {
	span := alongNearest(p.at.Sub(before[0].at), []sketch.Point{{1, 0}}, e.reach)
	flatsPerRadius := 2 * math.Cos(math.Pi/sidesOf(p))
	flats := p.sizes[0].Or(span.Len() * flatsPerRadius)
	return before[0].at.Add(wayFrom(sketch.Point{}, span).Mul(flats / flatsPerRadius)), [2]float64{flats, sidesOf(p)}
}

func buildPolygon(b *builder) {
	centre, corner := b.point(0), b.point(1)
	inner, _ := b.s.AddPolygon(centre, corner, int(sidesOf(b.clicks[1])))
	b.size(1, 0, sketch.Diameter, inner)
	for _, r := range []*sketch.Relation{sketch.Level, sketch.Upright} {
		if b.s.Holds(r, []string{centre, corner}) {
			b.s.Infer(r, centre, corner)
		}
	}
}

func buildSpline(b *builder) {
	points := []string{b.point(0)}
	for i := 1; i < len(b.clicks); i++ {
		if b.clicks[i].at == b.clicks[0].at {
			points = append(points, points[0])
		} else {
			points = append(points, b.point(i))
		}
	}
	b.s.AddCurve(sketch.Spline, points...)
}
