package extrude

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// widestStep is the most that one facet of a curved surface turns from the next.
const widestStep = 2 * math.Pi / known.FewestSides * 1.001

// course is how a profile moves along some steps of a track.
type course int

const (
	wandering course = iota
	straight
	turning
)

// leg is some steps of a track that share a course.
type leg struct {
	course   course
	from, to int            // stations, of which the profile itself is 0
	about    analytic.Shape // has the axis of a turn
	turn     float64        // in each step
}

// wall is what one side of a profile sweeps.
type wall struct {
	ends  [2]mesh.Vert // in the profile
	rails [2][]mesh.Vert
}

// circle is a known cylinder that some sides of a profile are chords of.
type circle struct {
	known.Shape
	centres []vec // at each station
	wall    wall  // of one of those sides
}

// noteShapes tells the mesh what the walls are on.
func (s *sweep) noteShapes() {
	if s.track.legs == nil {
		return
	}
	circles, others := s.circles()
	isCurved := s.curvedSides()
	var shapes []known.Shape
	for _, l := range s.track.legs {
		if l.course == turning && l.turn > widestStep {
			continue
		}
		for _, c := range circles {
			shapes = append(shapes, s.shapeOfCircle(c, l))
		}
		for _, w := range others {
			if l.course == turning && !isCurved(w) {
				shapes = append(shapes, s.shapeOfSide(w, l))
			}
		}
		if l.course != wandering {
			continue
		}
		for _, w := range s.walls {
			if isCurved(w) {
				shapes = append(shapes, s.facetsOf(w, l)...)
			}
		}
	}
	s.editor.Know(shapes...)
}

func (s *sweep) slack() float64 { return 1000 * s.editor.Tolerance() }

// endsAt gives those of a wall's side at a station.
func (s *sweep) endsAt(w wall, station int) (ends [2]vec) {
	for i, rail := range w.rails {
		ends[i] = s.editor.At(rail[min(station, len(rail)-1)])
	}
	return ends
}

// circles finds those of the profile that stand square to the track, and lists the walls that are on none.
func (s *sweep) circles() (circles []circle, others []wall) {
	shapes := cylindersOf(&s.editor.Space, s.editor.Old)
	seen := map[int]bool{}
	slack := s.slack()
	tree := s.treeOf(shapes)
	for _, w := range s.walls {
		ends := s.editor.Points(w.ends[:])
		heading := geom.Unit(s.track.Heading(geom.Mean(ends)))
		at := -1 // the first shape that it is on
		tree.Near(mesh.Box{Min: ends[0], Max: ends[0]}, func(i int32) {
			c := &shapes[i]
			if (at < 0 || int(i) < at) && analytic.Parallel(c.Axis, heading) && hasChord(c, ends[0], ends[1], slack) {
				at = int(i)
			}
		})
		if at < 0 {
			others = append(others, w)
			continue
		}
		if seen[at] {
			continue
		}
		seen[at] = true
		height, _, _ := shapes[at].About(ends[0])
		centre := shapes[at].OnAxis(height)
		stations, _ := s.track.Stations(centre)
		circles = append(circles, circle{shapes[at], append([]vec{centre}, stations...), w})
	}
	return circles, others
}

// treeOf holds as much of each cylinder as passes by the profile.
func (s *sweep) treeOf(cylinders []known.Shape) *boxtree.Tree {
	profile := mesh.EmptyBox()
	for _, w := range s.walls {
		profile.Add(s.editor.At(w.ends[0]))
	}
	boxes := make([]mesh.Box, len(cylinders))
	for i, c := range cylinders {
		axis := mesh.EmptyBox()
		for corner := range 8 {
			height, _, _ := c.About(profile.Corner(corner))
			axis.Add(c.OnAxis(height))
		}
		boxes[i] = boxtree.Grown(axis, c.Radius+2*s.slack())
	}
	return boxtree.New(boxes)
}

func cylindersOf(space *edit.Space, m *mesh.Mesh) []known.Shape {
	return slices.DeleteFunc(space.ShapesOf(m), func(s known.Shape) bool { return s.Kind != analytic.Cylinder })
}

// hasChord reports two points of a cylinder that are near enough to be the ends of one facet.
func hasChord(c *known.Shape, a, b vec, slack float64) bool {
	isOn := func(p vec) bool { return math.Abs(c.Distance(p)) <= slack }
	return b.Sub(a).Len() <= widestStep*c.Radius && isOn(a) && isOn(b)
}

// curvedSides tells the walls whose sides follow others smoothly at both ends, and so stand for some curve.
func (s *sweep) curvedSides() func(wall) bool {
	headings := map[mesh.Vert][]vec{}
	for _, w := range s.walls {
		a, b := w.ends[0], w.ends[1]
		headings[a] = append(headings[a], s.editor.Vector(a, b))
		headings[b] = append(headings[b], s.editor.Vector(b, a))
	}
	isSmooth := func(v mesh.Vert) bool {
		return len(headings[v]) == 2 && dome.Angle(headings[v][0], headings[v][1].Mul(-1)) <= widestStep
	}
	return func(w wall) bool { return isSmooth(w.ends[0]) && isSmooth(w.ends[1]) }
}

// shapeOfCircle is a cylinder or a cone along a straight leg, and a torus or a sphere round a turn.
func (s *sweep) shapeOfCircle(c circle, l leg) known.Shape {
	centre := c.centres[min(l.from, len(c.centres)-1)]
	switch {
	case l.course == turning:
		shape := l.about.Rolled(centre, c.Radius, s.slack())
		widest := shape.Ring + shape.Radius
		return known.Near(shape, c.Sag+known.Sag(widest, l.turn), []vec{shape.Point}, widest)
	case l.course == straight && l.to < len(c.centres):
		axis := analytic.Shape{Point: centre, Axis: geom.Unit(c.centres[l.to].Sub(centre))}
		shape := axis.Lathed(s.endsAt(c.wall, l.from)[0], s.endsAt(c.wall, l.to)[0], s.slack())
		widest := max(c.Radius, shape.Radius)
		return known.Near(shape, c.Sag*widest/c.Radius, []vec{centre, c.centres[l.to]}, widest)
	}
	return known.Shape{}
}

// shapeOfSide is what a straight side sweeps round a turn, if it is in a plane with the axis.
func (s *sweep) shapeOfSide(w wall, l leg) known.Shape {
	ends := s.endsAt(w, (l.from+l.to)/2)
	height, radius, radial := l.about.About(geom.Mean(ends[:]))
	side := ends[1].Sub(ends[0])
	if math.Abs(side.Dot(l.about.Axis.Cross(radial))) > s.slack() {
		return known.Shape{}
	}
	widest := radius + side.Len()/2
	shape := l.about.Lathed(ends[0], ends[1], s.slack())
	return known.Near(shape, known.Sag(widest, l.turn), []vec{l.about.OnAxis(height)}, widest+side.Len())
}

func (s *sweep) facetsOf(w wall, l leg) (facets []known.Shape) {
	for step := l.from; step < l.to; step++ {
		near, far := s.endsAt(w, step), s.endsAt(w, step+1)
		facets = append(facets, known.Facet(near[0], near[1], far[1], far[0]))
	}
	return facets
}
