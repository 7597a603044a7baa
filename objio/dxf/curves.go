package dxf

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/curve"
)

// curves has the entities that are read. Each gives its curves in a plane, which planeOf places.
var curves = map[string]func(e *record, tolerance float64) ([]curve.Segment, error){
	"LINE": func(e *record, _ float64) ([]curve.Segment, error) {
		return curve.Polyline(e.point(10), e.point(11)), nil
	},
	"CIRCLE":     circle,
	"ARC":        circle,
	"LWPOLYLINE": lightPolyline,
	"POLYLINE":   polyline,
	"ELLIPSE": func(e *record, _ float64) ([]curve.Segment, error) {
		return arcOf(curve.Point{}, 1, e.number(41), cmp.Or(e.number(42), 2*math.Pi)), nil
	},
	"SPLINE": spline,
}

func planeOf(e *record) mgl64.Mat4 {
	switch {
	case e.kind == "LINE" || e.kind == "SPLINE" || e.kind == "POLYLINE" && e.hasFlag(8):
		return mgl64.Translate3D(0, 0, e.number(30)) // its height shows only in a tilted block
	case e.kind == "ELLIPSE":
		major := e.vector(11)
		minor := e.normal().Cross(major).Mul(e.number(40))
		return mgl64.Mat4FromCols(major.Vec4(0), minor.Vec4(0), e.normal().Vec4(0), e.vector(10).Vec4(1))
	}
	return ownAxes(e).Mul4(mgl64.Translate3D(0, 0, e.numberOr(38, e.number(30))))
}

// ownAxes is the arbitrary axis algorithm.
func ownAxes(e *record) mgl64.Mat4 {
	normal := e.normal()
	x := mgl64.Vec3{0, 0, 1}.Cross(normal)
	if math.Abs(normal[0]) < 1.0/64 && math.Abs(normal[1]) < 1.0/64 {
		x = mgl64.Vec3{0, 1, 0}.Cross(normal)
	}
	x = geom.Unit(x)
	return mgl64.Mat3FromCols(x, normal.Cross(x), normal).Mat4()
}

// arcOf is nothing where the angles are the same, and a whole turn where they only point the same way.
func arcOf(centre curve.Point, radius, from, to float64) []curve.Segment {
	if radius == 0 || math.Abs(to-from) < 1e-6 {
		return nil
	}
	sweep := math.Mod(math.Mod(to-from, 2*math.Pi)+2*math.Pi, 2*math.Pi)
	if sweep < 1e-6 || sweep > 2*math.Pi-1e-6 {
		sweep = 2 * math.Pi
	}
	return []curve.Segment{curve.Arc(centre, centre.Add(curve.Turned(curve.Point{radius, 0}, from)), sweep)}
}

func circle(e *record, _ float64) ([]curve.Segment, error) {
	from, to := mgl64.DegToRad(e.number(50)), mgl64.DegToRad(e.numberOr(51, 360))
	return arcOf(e.point(10), math.Abs(e.number(40)), from, to), nil
}

// isWide reports a polyline that is drawn as a band.
func isWide(e *record) bool {
	isWidth := func(p pair) bool { return (p.code == 40 || p.code == 41 || p.code == 43) && p.number != 0 }
	isPolyline := e.kind == "LWPOLYLINE" || e.kind == "POLYLINE" || e.kind == "VERTEX"
	return isPolyline && (slices.ContainsFunc(e.pairs, isWidth) || slices.ContainsFunc(e.vertices, isWide))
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
