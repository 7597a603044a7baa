package offset

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/internal/model/surfaces"
)

// shapes gives those that the surfaces become, and those of the round edges and corners between them.
func (j *job) shapes() (shapes []known.Shape) {
	size := math.Abs(j.distance)
	var rounds []known.Shape
	for _, s := range j.Surfaces {
		if j.open[s] || s.Kind == analytic.Free { // nor have the edges of a free one any formula
			continue
		}
		if moved := s.Offset(j.distance); s.Kind == analytic.Cone || s.Kind.IsCurved() && moved.Radius > j.Slack {
			shapes = append(shapes, known.Near(moved, j.sagOf(s), j.Points(s), size))
		}
		for _, b := range j.Borders(s) {
			isOnShapes := b.Right != nil && b.Right.Kind != analytic.Free
			if j.corners == Round && isOnShapes && s.Index < b.Right.Index && j.IsSharp(b) {
				rounds = append(rounds, j.shapesRound(b)...)
			}
		}
	}
	return append(shapes, rounds...)
}

// sagOf bounds that of a surface once it is moved. A facet spans no more than a side of a ring of twelve.
func (j *job) sagOf(s *surface) float64 {
	size := math.Abs(j.distance)
	switch {
	case !s.Kind.IsCurved():
		return 0
	case s.Kind == analytic.Cone:
		return s.Sag + known.Sag(size, 2*math.Pi/known.FewestSides)
	}
	return s.Sag * (1 + size/s.Radius)
}

// shapesRound gives what a ball sweeps along a border, and at its ends.
func (j *job) shapesRound(b surfaces.Border) []known.Shape {
	size := math.Abs(j.distance)
	sag := dome.Sag(size, j.step)
	ends := []vec{j.At(b.Verts[0]), j.At(b.Verts[len(b.Verts)-1])}
	var points []vec
	for _, v := range b.Verts {
		points = append(points, j.At(v))
	}
	heading := geom.Unit(ends[1].Sub(ends[0]))
	if b.Closed {
		heading = geom.Unit(points[1].Sub(points[0]))
	}
	centre, _ := analytic.Meet(ends[0], j.Slack, b.Left.Shape, b.Right.Shape)
	canal := analytic.Canal(&b.Left.Shape, &b.Right.Shape, []vec{centre}, heading, size, j.Slack)
	shapes := []known.Shape{known.Near(canal, sag+j.sagOf(b.Left)+j.sagOf(b.Right), points, size)}
	if b.Closed {
		return shapes
	}
	for _, end := range ends {
		ball := analytic.Shape{Kind: analytic.Sphere, Point: end, Axis: vec{0, 1, 0}, Radius: size}
		shapes = append(shapes, known.Near(ball, sag, []vec{end}, size))
	}
	return shapes
}
