package blend

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
)

// spills reports a contact that is off its surface, where the tool would undercut what stands beside that or overhang
// a drop. A cut does no harm in the open, nor does added material inside the solid.
func (j *job) spills(w *sweep, side int, along float64) bool {
	contact := w.at(w.contact(side), along)
	if j.isOver(w, side, along, contact) {
		return false
	}
	return j.isSolidAt(geom.Lerp(contact, w.at(w.behind(side), along), 0.7)) == (w.sign > 0)
}

// isOver reports a point that is on the faces of one side of a sweep, or straight above or below them.
func (j *job) isOver(w *sweep, side int, along float64, p vec) bool {
	from, _, _ := w.span(along)
	return j.isSquareTo(j.footingOf(from.link.sides, side, p), p)
}

// share is how much of the way from the edge to a contact the tool may go.
func (j *job) share(w *sweep, side int, along float64) float64 {
	if !j.spills(w, side, along) {
		return 1
	}
	from, to, between := w.span(along)
	edge := geom.Lerp(from.edge, to.edge, between)
	contact := w.at(w.contact(side), along)
	low, high := 0.0, 1.0
	for (high-low)*distance(edge, contact) > j.flush/4 {
		if middle := (low + high) / 2; j.isOver(w, side, along, geom.Lerp(edge, contact, middle)) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// within is the nearest place that is a little inside the extent of a contact rail.
func (j *job) within(w *sweep, side int, along float64) float64 {
	low, high := w.extent(side)
	inset := min(2*w.margin, (high-low)/2)
	return max(low+inset, min(high-inset, along))
}

// partSpilledEnds gives caps to the mitred ends that are cut short, and so no longer match. It reports false of an end
// that is cut short in a corner of another kind.
func (j *job) partSpilledEnds(w *sweep) bool {
	if w.closed || w.spilled == nil {
		return true
	}
	for which, along := range []float64{w.stations[0].along, w.stations[len(w.stations)-1].along} {
		spills := j.spills(w, left, j.within(w, left, along)) || j.spills(w, right, j.within(w, right, along))
		if !spills || !w.isJoined[which] {
			continue
		}
		other := w.mitredTo[which]
		if other == nil {
			return false
		}
		w.isJoined[which] = false
		other.isJoined[other.which] = false
	}
	return true
}

// notch is a place at which a ring is cut short.
type notch struct {
	along  float64
	shares [2]float64
}

// notchesOf follows the outline of the surfaces wherever a sweep spills over it. The notches are in order, and include
// the stations among them.
func (j *job) notchesOf(w *sweep) (notches []notch) {
	at := func(along float64) notch {
		n := notch{along: along, shares: [2]float64{1, 1}}
		for side := range n.shares {
			n.shares[side] = j.share(w, side, j.within(w, side, along))
		}
		return n
	}
	var refine func(a, b notch)
	refine = func(a, b notch) {
		middle := at((a.along + b.along) / 2)
		if b.along-a.along > max(64*j.flush, 16*j.Slack) && j.strays(a, middle, b) {
			refine(a, middle)
			notches = append(notches, middle)
			refine(middle, b)
		}
	}

	var places []float64
	for _, along := range w.spilled {
		places = append(places, along-j.size, along, along+j.size)
	}
	for _, s := range w.stations {
		places = append(places, s.along)
	}
	slices.Sort(places)
	for _, along := range slices.Compact(places) {
		if along < w.stations[0].along || along > w.stations[len(w.stations)-1].along {
			continue
		}
		next := at(along)
		if len(notches) > 0 {
			refine(notches[len(notches)-1], next)
		}
		notches = append(notches, next)
	}
	return notches
}

// strays reports a notch that is not in line with two others.
func (j *job) strays(a, middle, b notch) bool {
	for side, share := range middle.shares {
		if math.Abs(share-(a.shares[side]+b.shares[side])/2)*j.size > min(j.Tolerance, 0.01*j.size) {
			return true
		}
	}
	return false
}

// cutShort moves the points of a ring that are past a notch back to a wall that stands square on the surface there.
func (j *job) cutShort(w *sweep, row []vec, side int, n notch) {
	along := j.within(w, side, n.along)
	from, to, between := w.span(along)
	edge := geom.Lerp(from.edge, to.edge, between)
	contact := w.at(w.contact(side), along)
	brink := geom.Lerp(edge, contact, n.shares[side])
	outward := geom.Unit(contact.Sub(edge))
	past := func(p vec) float64 { return p.Sub(brink).Dot(outward) }

	inward := 1 - 2*side
	first := w.contact(side)
	kept := first
	for kept != w.contact(1-side) && past(row[kept]) > 0 {
		kept += inward
	}
	stop := row[kept]
	if kept != first && past(stop) < 0 {
		stop = geom.Lerp(stop, row[kept-inward], past(stop)/(past(stop)-past(row[kept-inward])))
	}
	for rail := first; rail != kept; rail += inward {
		row[rail] = stop
	}
	behind := row[w.behind(side)]
	row[w.behind(side)] = behind.Sub(outward.Mul(max(0, past(behind))))
}
