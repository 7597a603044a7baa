package dxf

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/curve"
)

// curves has the entities that are read. Some have their points in a plane of their own.
var curves = map[string]struct {
	segments   func(e *record, tolerance float64) ([]curve.Segment, error)
	inOwnPlane bool
}{
	"LINE": {segments: func(e *record, _ float64) ([]curve.Segment, error) {
		return curve.Polyline(e.point(10), e.point(11)), nil
	}},
	"CIRCLE":     {arc, true},
	"ARC":        {arc, true},
	"LWPOLYLINE": {lightPolyline, true},
	"POLYLINE":   {polyline, true},
	"ELLIPSE":    {segments: ellipse},
	"SPLINE":     {segments: spline},
}

// arcOf is a whole turn where the angles are the same.
func arcOf(centre curve.Point, radius, from, to float64) curve.Segment {
	sweep := math.Mod(math.Mod(to-from, 2*math.Pi)+2*math.Pi, 2*math.Pi)
	if sweep < 1e-9 || sweep > 2*math.Pi-1e-6 {
		sweep = 2 * math.Pi
	}
	return curve.Arc(centre, centre.Add(curve.Turned(curve.Point{radius, 0}, from)), sweep)
}

func arc(e *record, _ float64) ([]curve.Segment, error) {
	if e.number(40) == 0 {
		return nil, nil
	}
	from, to := mgl64.DegToRad(e.number(50)), mgl64.DegToRad(e.number(51))
	return []curve.Segment{arcOf(e.point(10), math.Abs(e.number(40)), from, to)}, nil
}

func ellipse(e *record, tolerance float64) ([]curve.Segment, error) {
	major := e.point(11)
	minor := curve.Left(major).Mul(e.number(40) * math.Copysign(1, e.numberOr(230, 1)))
	place := mgl64.Mat3FromCols(major.Vec3(0), minor.Vec3(0), e.point(10).Vec3(1))
	return arcOf(curve.Point{}, 1, e.number(41), e.number(42)).Under(place, tolerance), nil
}

func bulging(points []curve.Point, bulges []float64, isClosed bool) (segments []curve.Segment) {
	for i, from := range points {
		if to := points[(i+1)%len(points)]; from != to && (isClosed || i+1 < len(points)) {
			segments = append(segments, curve.Bulged(from, to, bulges[i]))
		}
	}
	return segments
}

func lightPolyline(e *record, _ float64) ([]curve.Segment, error) {
	var bulges []float64
	for _, p := range e.pairs {
		if p.code == 10 {
			bulges = append(bulges, 0)
		} else if p.code == 42 && len(bulges) > 0 {
			bulges[len(bulges)-1] = p.number
		}
	}
	return bulging(e.points(10), bulges, e.hasFlag(1)), nil
}

func polyline(e *record, _ float64) ([]curve.Segment, error) {
	const isControlPoint = 16
	var points []curve.Point
	var bulges []float64
	for _, v := range e.vertices {
		if !v.hasFlag(isControlPoint) {
			points = append(points, v.point(10))
			bulges = append(bulges, v.number(42))
		}
	}
	return bulging(points, bulges, e.hasFlag(1)), nil
}

// spline is de Boor's algorithm, span by span.
func spline(e *record, tolerance float64) (segments []curve.Segment, err error) {
	const highestDegree = 11
	controls := e.points(10)
	if fits := e.points(11); controls == nil && fits != nil {
		if e.hasFlag(1) {
			return curve.Spline(append(fits, fits[0]), tolerance), nil
		}
		return curve.OpenSpline(fits, [2]curve.Point{e.point(12), e.point(13)}, tolerance), nil
	}
	knots, weights := e.numbers(40), e.numbers(41)
	degree := len(knots) - len(controls) - 1
	if degree < 1 || degree > highestDegree || len(controls) <= degree || !slices.IsSorted(knots) {
		return nil, errors.New("the knots of a spline do not suit its points")
	}
	weights = append(weights, slices.Repeat([]float64{1}, len(controls))...)
	for span := degree; span < len(controls) && len(segments) <= curve.MostSegments; span++ {
		at := func(share float64) curve.Point {
			t := knots[span] + share*(knots[span+1]-knots[span])
			var d [highestDegree + 1]mgl64.Vec3
			for j := range degree + 1 {
				d[j] = controls[span-degree+j].Vec3(1).Mul(weights[span-degree+j])
			}
			for level := 1; level <= degree; level++ {
				for j := degree; j >= level; j-- {
					low, high := knots[span-degree+j], knots[span+1+j-level]
					d[j] = d[j-1].Add(d[j].Sub(d[j-1]).Mul((t - low) / (high - low)))
				}
			}
			return d[degree].Vec2().Mul(1 / d[degree][2])
		}
		if knots[span] < knots[span+1] {
			segments = append(segments, curve.Follow(at, 1, tolerance)...)
		}
	}
	return segments, nil
}
