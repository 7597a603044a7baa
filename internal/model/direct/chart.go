package direct

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/planar"
)

// chart lays a part of a surface out in a plane, one to one.
type chart func(vec) planar.Point

// stroke is an edge in space.
type stroke [2]vec

// chartsOf lists the charts that may hold some strokes on a shape, the likeliest first.
func chartsOf(shape *analytic.Shape, strokes []stroke, loops [][]vec) []chart {
	var charts []chart
	switch shape.Kind {
	case analytic.Plane:
		frame := planar.FrameOf(strokes[0][0], shape.Axis)
		return []chart{frame.Flatten}
	case analytic.Cylinder, analytic.Cone:
		charts = append(charts, downTheAxis(shape, strokes))
	case analytic.Sphere:
		var middle vec
		for _, s := range strokes {
			middle = middle.Add(s[0].Sub(shape.Point))
		}
		poles := []vec{middle.Mul(-1)}
		for _, loop := range loops[:min(len(loops), 3)] {
			poles = append(poles, geom.VectorArea(loop).Mul(-shape.Outward()))
		}
		for _, pole := range poles {
			if pole != (vec{}) {
				charts = append(charts, stereographic(shape, geom.Unit(pole)))
			}
		}
	case analytic.Torus:
		charts = unrolled(shape, strokes)
	}
	for i, c := range charts {
		charts[i] = upright(c, shape, strokes[0][0].Add(strokes[0][1]).Mul(0.5))
	}
	return charts
}

// upright mirrors a chart if it needs that to show the shape from outside the solid.
func upright(c chart, shape *analytic.Shape, near vec) chart {
	at := shape.Closest(near)
	normal := shape.Normal(at)
	u := geom.Perpendicular(normal).Mul(1e-5 * shape.Radius)
	if planar.Cross(c(at.Add(u)).Sub(c(at)), c(at.Add(normal.Cross(u))).Sub(c(at))) > 0 {
		return c
	}
	return func(p vec) planar.Point { return planar.Point{c(p)[1], c(p)[0]} }
}

// downTheAxis looks into a cylinder or a cone in perspective. That needs no seam, and keeps edges straight.
func downTheAxis(shape *analytic.Shape, strokes []stroke) chart {
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range strokes {
		height, _, _ := shape.About(s[0])
		low, high = min(low, height), max(high, height)
	}
	eye := planar.FrameOf(shape.OnAxis(high+max(high-low, shape.RadiusAt(high)/10)), shape.Axis)
	return func(p vec) planar.Point { return eye.Flatten(p).Mul(1 / eye.Origin.Sub(p).Dot(eye.Normal)) }
}

func stereographic(shape *analytic.Shape, pole vec) chart {
	frame := planar.FrameOf(shape.Point, pole)
	return func(p vec) planar.Point {
		direction := geom.Unit(p.Sub(shape.Point))
		return planar.Point{direction.Dot(frame.U), direction.Dot(frame.V)}.Mul(1 / max(1-direction.Dot(pole), 1e-12))
	}
}

// unrolled cuts a torus open where the strokes leave gaps. If they go all round it one way, it makes a ring of that.
func unrolled(shape *analytic.Shape, strokes []stroke) []chart {
	const leastGap = 0.01
	roundTube := func(p vec) float64 {
		height, radius, _ := shape.About(p)
		return math.Atan2(height, radius-shape.Ring)
	}
	// from measures an angle from its gap, or returns nil if there is none.
	from := func(angle func(vec) float64) func(vec) float64 {
		var arcs geom.Arcs
		for _, s := range strokes {
			arcs.Add(angle(s[0]), angle(s[1]))
		}
		cut, gap := arcs.WidestGap()
		if gap < leastGap {
			return nil
		}
		return func(p vec) float64 { return math.Remainder(angle(p)-cut-math.Pi, 2*math.Pi) }
	}
	ring := func(round, across func(vec) float64) []chart {
		return []chart{func(p vec) planar.Point {
			sin, cos := math.Sincos(round(p))
			return planar.Point{cos, sin}.Mul(math.Exp(across(p)))
		}}
	}
	bearing, tube := from(shape.Bearing), from(roundTube)
	switch {
	case bearing != nil && tube != nil:
		return []chart{func(p vec) planar.Point { return planar.Point{bearing(p), tube(p)} }}
	case tube != nil:
		return ring(shape.Bearing, tube)
	case bearing != nil:
		return ring(roundTube, bearing)
	}
	return nil
}
