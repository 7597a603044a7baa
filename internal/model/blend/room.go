package blend

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// band is the part of a surface that a blend takes between two stations.
type band struct {
	sweep    *sweep
	from, to *station
	side     int
}

func (b band) width() float64 { return min(b.from.setback(b.side), b.to.setback(b.side)) }

func (b band) surface() *surface { return b.from.link.sides[b.side] }

// survey tries the contacts of all the blends against the surfaces and each other.
type survey struct {
	*job
	bands []band
	tree  *boxtree.Tree
}

// findObstacle returns nil if there is room. Blends may use a face up, and may overlap where it tapers or has a hole.
// But some of each face's contacts must be on it and clear of other blends, unless they overflow onto the next. A cut
// may not meet added material.
func (j *job) findObstacle() (*NoRoom, error) {
	s := j.newSurvey()
	hasRoom := map[*surface]bool{}
	var crowded []band
	for _, w := range j.sweeps {
		if j.isOverrun(w) {
			return w.noRoom(w.length / 2), nil
		}
	}
	for _, b := range s.bands {
		if err := j.Progress(0.2); err != nil {
			return nil, err
		}
		for _, place := range b.samples(j.size) {
			isClear, collides := s.try(b, place)
			if collides {
				return b.sweep.noRoom(place), nil
			}
			if !isClear && j.spills(b.sweep, b.side, place) {
				b.sweep.spilled = append(b.sweep.spilled, place)
			}
			if isClear || hasRoom[b.surface()] || s.overflows(b, place) {
				hasRoom[b.surface()] = true
			} else {
				crowded = append(crowded, b)
			}
		}
	}
	for _, w := range j.sweeps {
		if !j.partSpilledEnds(w) {
			return w.noRoom(w.spilled[0]), nil
		}
	}
	for _, b := range crowded {
		if !hasRoom[b.surface()] {
			return b.sweep.noRoom((b.from.along + b.to.along) / 2), nil
		}
	}
	return nil, nil
}

func (w *sweep) noRoom(along float64) *NoRoom {
	from, to, share := w.span(along)
	return &NoRoom{Edges: w.edges(), At: geom.Lerp(from.edge, to.edge, max(0, min(1, share)))}
}

func (j *job) newSurvey() *survey {
	s := &survey{job: j}
	var boxes []mesh.Box
	for _, w := range j.sweeps {
		for i := 1; i < len(w.stations); i++ {
			from, to := &w.stations[i-1], &w.stations[i]
			if from.along < 0 || to.along > w.length {
				continue
			}
			for side := range 2 {
				b := band{sweep: w, from: from, to: to, side: side}
				box := mesh.Box{Min: from.edge, Max: from.edge}
				box.Add(to.edge)
				s.bands = append(s.bands, b)
				boxes = append(boxes, boxtree.Grown(box, b.width()))
			}
		}
	}
	s.tree = boxtree.New(boxes)
	return s
}

// isOverrun reports a sweep that is too short for the corners at its ends.
func (j *job) isOverrun(w *sweep) bool {
	if w.isBall == [2]bool{} || w.isJoined != [2]bool{true, true} {
		return false
	}
	for side := range 2 {
		if w.tips[0][w.contact(side)].along > w.tips[1][w.contact(side)].along+j.Slack {
			return true
		}
	}
	return false
}

// samples gives places along what is left of the band's contact rail, at about some spacing.
func (b band) samples(spacing float64) (places []float64) {
	const most = 500
	low, high := b.sweep.extent(b.side)
	low = max(low, b.from.along)
	high = min(high, b.to.along)
	if low > high {
		return nil
	}
	count := min(most, math.Ceil((high-low)/spacing))
	for i := range max(1, int(count)) {
		places = append(places, low+(high-low)*(float64(i)+0.5)/max(1, count))
	}
	return places
}

// allowance is how far the facets may put a contact from where the shapes do.
func (s *survey) allowance(b band) float64 {
	sides := b.from.link.sides
	return s.Slack + 2*(sagOf(sides[left], s.size)+sagOf(sides[right], s.size))
}

// isOff reports a contact that is past the outline of its surface. Near a crease in a run, one may be a little above or
// below the surface.
func (s *survey) isOff(b band, contact vec) bool {
	f := s.footingOf(b.from.link.sides, b.side, contact)
	if f.Distance <= s.allowance(b)+s.Slack {
		return false
	}
	return f.Distance > roughness*s.size || !s.isSquareTo(f, contact)
}

// try says of a contact whether it is on its surface and clear of other blends, and whether one of those is of the
// other kind.
func (s *survey) try(b band, place float64) (isClear, collides bool) {
	w := b.sweep
	p := w.at(w.contact(b.side), place)
	allowance := s.allowance(b)
	if s.isOff(b, p) {
		return false, false
	}
	isClear = true
	s.tree.Near(mesh.Box{Min: p, Max: p}, func(i int32) {
		other := s.bands[i]
		if other.surface() != b.surface() || other == b {
			return
		}
		foot := geom.ClosestOnSegment(p, other.from.edge, other.to.edge)
		otherSag := sagOf(other.from.link.sides[1-other.side], s.size)
		if distance(p, foot) >= other.width()-allowance-2*otherSag {
			return
		}
		isClear = false
		collides = collides || other.sweep.sign != w.sign && !w.meets(other.sweep.run)
	})
	return isClear, collides
}

// meets reports whether two runs have an end in common.
func (r *run) meets(other *run) bool {
	endsOf := func(r *run) []mesh.Vert { return []mesh.Vert{r.links[0].from, r.links[len(r.links)-1].to} }
	return slices.ContainsFunc(endsOf(r), func(v mesh.Vert) bool { return slices.Contains(endsOf(other), v) })
}
