package blend

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/mesh"
)

// end is one end of an open sweep, seen as if the sweep arrived there. Places are lengths beyond its vertex.
type end struct {
	*sweep
	which int // 0 at the start, and 1 at the finish
}

// meetings groups the ends by their vertices.
func (j *job) meetings() (meetings [][]end) {
	index := map[mesh.Vert]int{}
	for _, w := range j.sweeps {
		if w.closed {
			continue
		}
		for which := range 2 {
			e := end{w, which}
			v := e.link().to
			if _, known := index[v]; !known {
				index[v] = len(meetings)
				meetings = append(meetings, nil)
			}
			meetings[index[v]] = append(meetings[index[v]], e)
		}
	}
	return meetings
}

// link is the one that arrives at the vertex.
func (e end) link() link {
	if e.which == 0 {
		return e.links[0].reversed()
	}
	return e.links[len(e.links)-1]
}

func (e end) ownRail(rail int) int {
	if e.which == 0 {
		return e.mirrored(rail)
	}
	return rail
}

func (e end) ownPlace(beyond float64) float64 {
	if e.which == 0 {
		return -beyond
	}
	return e.length + beyond
}

func (e end) point(rail int, beyond float64) vec { return e.at(e.ownRail(rail), e.ownPlace(beyond)) }

func (e end) centre(beyond float64) vec { return e.centreAt(e.ownPlace(beyond)) }

// station is that of the vertex.
func (e end) station() *station {
	from, to, share := e.span(e.ownPlace(0))
	if share > 0.5 {
		return to
	}
	return from
}

func (e end) heading() vec { return e.station().tangent.Mul(float64(2*e.which - 1)) }

// width is about how far the blend reaches from its edge.
func (e end) width() float64 {
	return max(e.station().setback(left), e.station().setback(right), e.margin)
}

// stop ends a rail at a place.
func (e end) stop(rail int, beyond float64) { e.stopAt(rail, beyond, e.point(rail, beyond)) }

// stopAt is stop, with a point that is near the rail's own.
func (e end) stopAt(rail int, beyond float64, at vec) {
	if e.tips[e.which] == nil {
		e.tips[e.which] = make([]tip, e.size())
	}
	e.tips[e.which][e.ownRail(rail)] = tip{along: e.ownPlace(beyond), at: at}
}

func (e end) tip(rail int) vec { return e.tips[e.which][e.ownRail(rail)].at }

// stopSquare ends every rail at one place.
func (e end) stopSquare(beyond float64) {
	for rail := range e.size() {
		e.stop(rail, beyond)
	}
}

// farthest is how many widths from its vertex a rail may be stopped.
const farthest = 12

// reach finds where a rail first passes into the places at which past is positive.
func (e end) reach(rail int, past func(vec) float64) (beyond float64, found bool) {
	const stepsPerWidth, bisections = 4, 44
	isPast := func(place float64) bool { return past(e.point(rail, place)) > 0 }
	startsPast := isPast(0)
	stride := e.width() / stepsPerWidth
	if startsPast {
		stride = -stride
	}
	near, far := 0.0, stride
	for isPast(far) == startsPast {
		if math.Abs(far) > farthest*e.width() {
			return 0, false
		}
		near = far
		far += stride
	}
	for range bisections {
		if middle := (near + far) / 2; isPast(middle) == startsPast {
			near = middle
		} else {
			far = middle
		}
	}
	return near, true
}

// stopWhere ends every rail where reach finds, if it does so for all.
func (e end) stopWhere(past func(vec) float64) bool {
	places := make([]float64, e.size())
	for rail := range places {
		var found bool
		places[rail], found = e.reach(rail, past)
		if !found {
			return false
		}
	}
	for rail, place := range places {
		e.stop(rail, place)
	}
	return true
}

// finish ends a sweep on the other surfaces at its vertex. It stops flush with one that it must not change, as a cut
// must not a wall. It runs on through one beyond which it changes nothing.
func (j *job) finish(e end) {
	const leastCosine = 0.08
	l := e.link()
	others := slices.DeleteFunc(j.Around(l.to), func(s *surface) bool { return slices.Contains(l.sides[:], s) })
	var wall, exit analytic.Shape
	wallCosine, exitCosine := -leastCosine, leastCosine
	for _, s := range others {
		cosine := e.sign * j.NormalAt(s, l.to).Dot(e.heading())
		if cosine < wallCosine {
			wall = j.shapeAt(s, l.to)
			wallCosine = cosine
		}
		if cosine > exitCosine {
			exit = j.shapeAt(s, l.to)
			exitCosine = cosine
		}
	}
	flat := func(s analytic.Shape) analytic.Shape {
		return analytic.Shape{Kind: analytic.Plane, Point: j.At(l.to), Axis: s.Normal(j.At(l.to))}
	}
	stopsOn := func(s analytic.Shape, way, overshoot float64) bool {
		return e.stopWhere(func(p vec) float64 { return way*s.Distance(p) - overshoot })
	}
	switch {
	case j.fades(l, l.to):
	case wall.Kind != analytic.Free:
		if stopsOn(wall, -e.sign, 0) || stopsOn(flat(wall), -e.sign, 0) {
			return
		}
	case exit.Kind != analytic.Free:
		overshoot := e.margin + 2*slices.MaxFunc(others, bySag).Sag
		if stopsOn(exit, e.sign, overshoot) || stopsOn(flat(exit), e.sign, overshoot) {
			return
		}
	}
	e.stopSquare(0)
}

func bySag(a, b *surface) int { return int(math.Copysign(1, a.Sag-b.Sag)) }

// crossing is where the rails of two ends come closest.
type crossing struct {
	places [2]float64
	at     vec
	gap    float64
}

// cross is Newton's method on the two places.
func cross(a end, railA int, b end, railB int) (c crossing, found bool) {
	const mostSteps, leastSine = 16, 0.02
	width := max(a.width(), b.width())
	probe := 1e-3 * width
	for range mostSteps {
		p, q := a.point(railA, c.places[0]), b.point(railB, c.places[1])
		u := p.Sub(a.point(railA, c.places[0]-probe)).Mul(1 / probe)
		v := q.Sub(b.point(railB, c.places[1]-probe)).Mul(1 / probe)
		normal := u.Cross(v)
		if geom.Unit(u).Cross(geom.Unit(v)).Len() < leastSine {
			return c, false
		}
		moveA := q.Sub(p).Cross(v).Dot(normal) / normal.LenSqr()
		moveB := q.Sub(p).Cross(u).Dot(normal) / normal.LenSqr()
		damping := min(1, 2*width/max(math.Abs(moveA), math.Abs(moveB)))
		c.places[0] += damping * moveA
		c.places[1] += damping * moveB
		if max(math.Abs(moveA), math.Abs(moveB)) < 1e-9*width {
			break
		}
	}
	p, q := a.point(railA, c.places[0]), b.point(railB, c.places[1])
	c.at = geom.Lerp(p, q, 0.5)
	c.gap = distance(p, q)
	return c, max(math.Abs(c.places[0]), math.Abs(c.places[1])) <= farthest*width
}
