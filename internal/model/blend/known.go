package blend

import (
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/dome"
)

// shapes gives those of the blends that have a formula, and of the surfaces that they trim.
func (j *job) shapes() (shapes []known.Shape) {
	trimmed := map[*surface]bool{}
	for _, w := range j.sweeps {
		for _, stretch := range w.stretches() {
			shapes = append(shapes, j.shapeOfStretch(w, stretch, stretch[0].link.sides[right].Shape))
			for _, s := range stretch[0].link.sides {
				if s.Kind.IsCurved() && !trimmed[s] {
					trimmed[s] = true
					shapes = append(shapes, known.Near(s.Shape, s.Sag, j.Points(s), 0))
				}
			}
		}
	}
	for _, w := range j.bends {
		shapes = append(shapes, j.shapeOfStretch(w, w.stations, w.round))
	}
	if !j.profile.rolls {
		return shapes
	}
	for _, corner := range j.domes {
		ball := analytic.Shape{Kind: analytic.Sphere, Point: corner.centre, Axis: vec{0, 1, 0}, Radius: j.size}
		shapes = append(shapes, known.Near(ball, dome.Sag(j.size, j.step), []vec{corner.centre}, j.size))
	}
	return shapes
}

// stretches parts the stations where the surfaces beside them change.
func (w *sweep) stretches() (stretches [][]station) {
	start := 0
	for i, s := range w.stations[1:] {
		if s.link.sides != w.stations[start].link.sides || i+2 == len(w.stations) {
			stretches = append(stretches, w.stations[start:i+2])
			start = i + 1
		}
	}
	return stretches
}

// shapeOfStretch is Free if the blend has no formula there.
func (j *job) shapeOfStretch(w *sweep, stretch []station, onRight analytic.Shape) known.Shape {
	first := stretch[0]
	onLeft := &first.link.sides[left].Shape
	var centres, contacts []vec
	sag := 0.0
	for i, s := range stretch {
		contacts = append(contacts, s.contacts[:]...)
		if s.link.sides == first.link.sides {
			centres = append(centres, s.centre)
		}
		if i > 0 {
			sag = max(sag, j.sagBetween(&stretch[i-1], &s))
		}
	}

	var shape analytic.Shape
	if j.profile.rolls {
		shape = analytic.Canal(onLeft, &onRight, centres, first.tangent, j.size, j.Slack)
		sag += known.Sag(j.size, first.angle()/float64(w.segments))
	} else if about, ok := analytic.CommonAxis(onLeft, &onRight, j.Slack); ok && w.segments == 1 {
		isStraight := onLeft.RunsAlong(first.tangent) && onRight.RunsAlong(first.tangent)
		if !isStraight {
			shape = about.Lathed(first.contacts[left], first.contacts[right], j.Slack)
		}
	}
	return known.Near(shape, sag, slices.Concat(contacts, centres), 0)
}

// sagBetween is how far the rails between two stations may be from arcs.
func (j *job) sagBetween(from, to *station) (sag float64) {
	across := func(s *station) vec { return geom.Unit(s.normals[left].Cross(s.normals[right])) }
	turn := dome.Angle(across(from), across(to))
	for side := range from.contacts {
		sag = max(sag, distance(from.contacts[side], to.contacts[side])*turn/7) // the sag is about an eighth
	}
	return sag
}
