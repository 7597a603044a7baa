package blend

import (
	"math"
	"slices"
	"sort"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/mesh"
)

// station is a place along a run.
type station struct {
	section
	link  link     // that leaves it, or at the end that arrives
	in    *section // as the link before it has it, if that is between other surfaces
	along float64  // the length of the run up to it
	row   []vec    // its ring
}

// sweep is the blend of a run. A rail is the line that one point of its ring follows.
type sweep struct {
	*run
	ring
	sign     float64
	stations []station // a closed run's last is its first; an open one's go on past its ends, where those curve
	length   float64
	// tips says, at the start and at the finish, where each rail stops.
	tips [2][]tip
	// isJoined says that the start or the finish has another blend against it, and so needs no cap.
	isJoined [2]bool
	mitredTo [2]*end
	isBall   [2]bool   // it is joined to a ball corner
	spilled  []float64 // places at which a contact would do harm
	// round is, for a bend, the shape of the blend that it goes round.
	round analytic.Shape
}

type tip struct {
	along float64
	at    vec
}

// roll finds the sections of a run.
func (j *job) roll(r *run) *sweep {
	w := &sweep{run: r, sign: r.links[0].sign}
	last := r.links[len(r.links)-1]
	for i, l := range r.links {
		before := r.links[(i+len(r.links)-1)%len(r.links)]
		if i == 0 && !r.closed {
			w.add(j.stationAt(l, l, l.from))
		} else if i == 0 || !j.isIdle(w.stations[len(w.stations)-1].edge, before, l) {
			w.add(j.stationAt(before, l, l.from))
		}
	}
	if r.closed {
		w.add(w.stations[0])
	} else {
		w.add(j.stationAt(last, last, last.to))
	}
	w.length = w.stations[len(w.stations)-1].along
	if !r.closed {
		ahead := j.marchOn(w.stations[len(w.stations)-1], 1)
		behind := j.marchOn(w.stations[0], -1)
		slices.Reverse(behind)
		w.stations = slices.Concat(behind, w.stations, ahead)
	}
	return w
}

func (w *sweep) add(s station) {
	if len(w.stations) > 0 {
		before := w.stations[len(w.stations)-1]
		s.along = before.along + distance(before.edge, s.edge)
	}
	w.stations = append(w.stations, s)
}

// isIdle reports a vertex between two links that needs no station after the one at some point.
func (j *job) isIdle(previous vec, in, out link) bool {
	const closest = 0.02 // of the size
	at, next := j.At(out.from), j.At(out.to)
	if in.sides != out.sides {
		return false
	}
	if distance(at, previous) < min(closest*j.size, distance(at, next)/4) {
		return true
	}
	for _, on := range out.sides {
		if on.Kind == analytic.Free {
			return false
		}
	}
	return distance(geom.ClosestOnSegment(at, previous, next), at) < j.Slack
}

func (j *job) stationAt(in, out link, v mesh.Vert) station {
	startOf := func(l link) section {
		tangent, _ := j.tangent(l, v)
		normals := [2]vec{j.NormalAt(l.sides[left], v), j.NormalAt(l.sides[right], v)}
		return section{edge: j.At(v), tangent: tangent, normals: normals}
	}
	arriving, leaving := startOf(in), startOf(out)
	if in.sides == out.sides {
		leaving.tangent = geom.Unit(arriving.tangent.Add(leaving.tangent))
		return station{section: j.sectionAt(out, leaving), link: out}
	}
	arriving = j.sectionAt(in, arriving)
	return station{section: j.sectionAt(out, leaving), link: out, in: &arriving}
}

// marchOn gives the stations beyond an end, forward or backward, where its two shapes go on meeting in a curve.
func (j *job) marchOn(from station, way float64) (beyond []station) {
	const steps, reach = 8, 2.0 // in setbacks
	shapes := []analytic.Shape{from.link.sides[left].Shape, from.link.sides[right].Shape}
	isStraight := shapes[left].RunsAlong(from.tangent) && shapes[right].RunsAlong(from.tangent)
	if isStraight || shapes[left].Kind == analytic.Free || shapes[right].Kind == analytic.Free {
		return nil
	}
	stride := reach * max(from.setback(left), from.setback(right)) / steps
	for range steps {
		at, miss := analytic.Meet(from.edge.Add(from.tangent.Mul(way*stride)), j.Slack, shapes...)
		start := section{edge: at, normals: [2]vec{shapes[left].Normal(at), shapes[right].Normal(at)}}
		start.tangent = geom.Unit(start.normals[left].Cross(start.normals[right])).Mul(from.link.sign)
		isLost := miss > j.Slack || stride < j.Slack || start.angle() < 4*fadeAngle
		if isLost || dome.Angle(start.tangent, from.tangent) > 30*degree || start.tangent == (vec{}) {
			break
		}
		from = station{section: j.sectionAt(from.link, start), link: from.link, along: from.along + way*stride}
		beyond = append(beyond, from)
	}
	return beyond
}

// chooseRings gives the same ring to all the sweeps that meet, so that they can be joined point for point.
func (j *job) chooseRings(meetings [][]end) {
	const leastMargin = 0.02 // of the size
	// With n segments a fillet's volume is out by 2/n², however slight its angle.
	leastSegments := min(8, dome.Segments(90*degree, j.step))
	index := map[*sweep]int32{}
	for i, w := range j.sweeps {
		index[w] = int32(i)
	}
	sets := geom.NewSets(len(j.sweeps))
	for _, ends := range meetings {
		for _, e := range ends[1:] {
			sets.Join(index[ends[0].sweep], index[e.sweep])
		}
	}
	rings := make([]ring, len(j.sweeps))
	for i, w := range j.sweeps {
		r := &rings[sets.Find(int32(i))]
		r.segments = max(r.segments, j.profile.segments)
		for _, s := range w.stations {
			if j.profile.segments == 0 && s.along >= 0 && s.along <= w.length {
				r.segments = max(r.segments, leastSegments, dome.Segments(s.angle(), j.step))
			}
			for _, on := range s.link.sides {
				r.margin = max(r.margin, leastMargin*j.size+1.5*sagOf(on, j.size), 16*j.flush)
			}
		}
	}
	for i, w := range j.sweeps {
		w.ring = rings[sets.Find(int32(i))]
	}
}

func (j *job) layRails(w *sweep) {
	for i := range w.stations {
		s := &w.stations[i]
		s.row = w.outline(&s.section, w.sign)
		if s.in != nil {
			s.row = mitred(s.edge, w.outline(s.in, w.sign), s.in.tangent, s.row, s.tangent)
		}
	}
	w.isJoined = [2]bool{w.closed, w.closed}
}

// mitred slides two rings along their tangents into the plane that bisects them at a point, and takes their mean.
func mitred(through vec, in []vec, inward vec, out []vec, outward vec) []vec {
	normal := geom.Unit(inward.Add(outward))
	slide := func(p, way vec) vec { return p.Add(way.Mul(through.Sub(p).Dot(normal) / way.Dot(normal))) }
	row := make([]vec, len(in))
	for i := range row {
		row[i] = geom.Lerp(slide(in[i], inward), slide(out[i], outward), 0.5)
	}
	return row
}

// span gives the two stations that a place is between, or nearest to, and how far it is from the first to the second.
func (w *sweep) span(along float64) (from, to *station, share float64) {
	i := sort.Search(len(w.stations)-2, func(i int) bool { return w.stations[i+1].along > along })
	from, to = &w.stations[i], &w.stations[i+1]
	return from, to, (along - from.along) / (to.along - from.along)
}

// at is a point of a rail, which goes straight on past its last station.
func (w *sweep) at(rail int, along float64) vec {
	from, to, share := w.span(along)
	return geom.Lerp(from.row[rail], to.row[rail], share)
}

// centreAt is that of a fillet's ball.
func (w *sweep) centreAt(along float64) vec {
	from, to, share := w.span(along)
	return geom.Lerp(from.centre, to.centre, share)
}

// extent is where a contact rail starts and stops, the lower first.
func (w *sweep) extent(side int) (low, high float64) {
	if w.closed {
		return math.Inf(-1), math.Inf(1)
	}
	start := w.tips[0][w.contact(side)].along
	finish := w.tips[1][w.contact(side)].along
	return min(start, finish), max(start, finish)
}

// ringAt is that of the finished sweep. Where a rail has stopped, it has its tip.
func (w *sweep) ringAt(along float64) []vec {
	from, to, share := w.span(along)
	row := make([]vec, w.size())
	for rail := range row {
		row[rail] = geom.Lerp(from.row[rail], to.row[rail], share)
		switch start, finish := w.tips[0], w.tips[1]; {
		case start == nil:
		case along >= w.stations[len(w.stations)-1].along:
			row[rail] = finish[rail].at
		case along <= w.stations[0].along || along <= start[rail].along+w.margin/4:
			row[rail] = start[rail].at
		case along >= finish[rail].along-w.margin/4:
			row[rail] = finish[rail].at
		}
	}
	return row
}

// rowsOf gives the rings that a sweep's faces join, and their places.
func (j *job) rowsOf(w *sweep) (rows [][]vec, places []float64) {
	if w.spilled == nil {
		for _, s := range w.stations {
			rows = append(rows, w.ringAt(s.along))
			places = append(places, s.along)
		}
		return rows, places
	}
	for _, n := range j.notchesOf(w) {
		row := w.ringAt(n.along)
		for side, share := range n.shares {
			if share < 1 {
				j.cutShort(w, row, side, n)
			}
		}
		rows = append(rows, row)
		places = append(places, n.along)
	}
	if w.closed {
		rows[len(rows)-1] = rows[0]
	}
	return rows, places
}
