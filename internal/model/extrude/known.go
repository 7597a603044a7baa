package extrude

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// shapesOfRevolution gives those that the sides of a profile sweep about an axis, in steps of some angle. Sides on a
// known circle make a torus or a sphere. Others that follow each other smoothly stand for some curve, and have none.
func shapesOfRevolution(e *edit.Editor, sides [][2]mesh.Vert, about *analytic.Shape, step float64) (all []known.Shape) {
	const widestStep = 2 * math.Pi / known.FewestSides * 1.001
	if step > widestStep {
		return nil
	}
	circles := e.ShapesOf(e.Old)
	headings := map[mesh.Vert][]vec{}
	for _, side := range sides {
		headings[side[0]] = append(headings[side[0]], e.Vector(side[0], side[1]))
		headings[side[1]] = append(headings[side[1]], e.Vector(side[1], side[0]))
	}
	isSmooth := func(v mesh.Vert) bool {
		return len(headings[v]) == 2 && dome.Angle(headings[v][0], headings[v][1].Mul(-1)) <= widestStep
	}
	slack := 1000 * e.Tolerance()
	rolled := map[int]bool{}
	for _, side := range sides {
		ends := e.Points(side[:])
		height, radius, radial := about.About(geom.Mean(ends))
		across := about.Axis.Cross(radial)
		if math.Abs(ends[1].Sub(ends[0]).Dot(across)) > slack {
			continue
		}
		hasSide := func(c known.Shape) bool {
			isOff := func(p vec) bool { return math.Abs(c.Distance(p)) > slack }
			return c.Kind == analytic.Cylinder && analytic.Parallel(c.Axis, across) && !slices.ContainsFunc(ends, isOff)
		}
		length := ends[1].Sub(ends[0]).Len()
		switch at := slices.IndexFunc(circles, hasSide); {
		case at >= 0 && length <= widestStep*circles[at].Radius:
			if !rolled[at] {
				rolled[at] = true
				all = append(all, rolledAbout(about, circles[at], ends[0], step, slack))
			}
		case !isSmooth(side[0]) || !isSmooth(side[1]):
			widest := radius + length/2
			shape := about.Lathed(ends[0], ends[1], slack)
			all = append(all, known.Near(shape, known.Sag(widest, step), []vec{about.OnAxis(height)}, widest+length))
		}
	}
	return all
}

// rolledAbout is the shape that the circle of a cylinder sweeps, which passes a point.
func rolledAbout(about *analytic.Shape, circle known.Shape, through vec, step, slack float64) known.Shape {
	height, _, _ := circle.About(through)
	shape := about.Rolled(circle.OnAxis(height), circle.Radius, slack)
	widest := shape.Ring + shape.Radius
	return known.Near(shape, circle.Sag+known.Sag(widest, step), []vec{shape.Point}, widest)
}
