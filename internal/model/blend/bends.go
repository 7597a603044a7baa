package blend

import (
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
)

// rollOver resolves a corner of three edges, of which one is odd: convex where the others are concave, or the other way
// round. The odd one's blend runs to the face that the others share, and theirs bends round it.
func (j *job) rollOver(ends []end) bool {
	odd, shared, found := j.oddOneOut(ends)
	if !found {
		return false
	}
	j.finish(odd)
	bend, ok := j.bendRound(odd, shared)
	if !ok {
		return false
	}

	// The bend goes from the odd one's left to its right, with the shared face on its left.
	var joined [2]*end
	var places [2]float64
	for side, wall := range odd.link().sides {
		at := slices.IndexFunc(ends, func(e end) bool { return e != odd && e.link().sides[1-side] == wall })
		if at < 0 {
			continue
		}
		c, crosses := cross(ends[at], ends[at].contact(1-side), odd, odd.contact(side))
		if !crosses {
			return false
		}
		joined[side] = &ends[at]
		places[side] = c.places[0]
	}
	for side, row := range [][]vec{bend.stations[0].row, bend.stations[len(bend.stations)-1].row} {
		e := joined[side]
		if e == nil {
			continue
		}
		e.stopSquare(places[side])
		for rail := range row {
			if side == left {
				row[rail] = e.tip(rail)
			} else {
				row[rail] = e.tip(e.mirrored(rail))
			}
		}
		isSameTool := e.sign > 0 // concave bends are added after the concave runs
		e.isJoined[e.which] = isSameTool
		bend.isJoined[side] = isSameTool
	}
	j.bends = append(j.bends, bend)
	return true
}

// oddOneOut finds the end whose two surfaces both meet a third in edges of the other kind.
func (j *job) oddOneOut(ends []end) (odd end, shared *surface, found bool) {
	v := ends[0].link().to
	around := j.Around(v)
	if len(around) != 3 {
		return end{}, nil, false
	}
	for _, e := range ends {
		sides := e.link().sides
		third := around[slices.IndexFunc(around, func(s *surface) bool { return !slices.Contains(sides[:], s) })]
		isOdd := true
		for c := range j.Mesh.CornersAt(v) {
			l := link{from: v, to: j.Mesh.VertOf(j.Mesh.Next(c))}
			l.sides = [2]*surface{j.Of(j.Mesh.FaceOf(c)), j.Across(c)}
			if l.sides[left] != l.sides[right] && slices.Contains(l.sides[:], third) {
				isOdd = isOdd && e.sign*j.fold(l, v).Dot(j.chord(l)) < 0
			}
		}
		if isOdd {
			return e, third, true
		}
	}
	return end{}, nil, false
}

// longestBend is how many sizes a bend may reach along the blend that it goes round. Beyond that the two nearly run
// together, and the bend would cut far from its corner.
const longestBend = 4

// bendRound is the blend between a surface and the blend that ends on it. It has a station on each of that one's rails.
func (j *job) bendRound(odd end, shared *surface) (*sweep, bool) {
	floor := j.shapeAt(shared, odd.link().to)
	w := &sweep{run: odd.run, ring: odd.ring, sign: -odd.sign}
	if j.profile.rolls {
		sides := odd.link().sides
		centres := []vec{odd.station().centre}
		w.round = analytic.Canal(&sides[left].Shape, &sides[right].Shape, centres, odd.heading(), j.size, j.Slack)
	}
	for rail := range odd.segments + 1 {
		s, ok := j.sectionOnRail(odd, rail, &floor)
		if !ok || s.setback(right) > longestBend*j.size {
			return nil, false
		}
		wall := odd.link().sides[2*rail/(odd.segments+1)]
		l := link{sides: [2]*surface{shared, wall}, sign: w.sign}
		w.add(station{section: s, link: l, row: w.outline(&s, w.sign)})
	}
	return w, true
}

// sectionOnRail has its right contact on a rail of another blend, and its left on a shape that that blend ends on.
func (j *job) sectionOnRail(odd end, rail int, floor *analytic.Shape) (s section, ok bool) {
	height := func(p vec) float64 { return -odd.sign * floor.Distance(p) } // positive past the floor
	foot, ok := odd.reach(rail, height)
	if !ok {
		return s, false
	}
	s.edge = odd.point(rail, foot)
	if !j.profile.rolls {
		s.normals = [2]vec{floor.Normal(s.edge), geom.Unit(s.edge.Sub(odd.centre(foot))).Mul(odd.sign)}
		s.tangent = geom.Unit(s.normals[left].Cross(s.normals[right])).Mul(-odd.sign)
		s.contacts[left] = floor.Closest(s.edge.Add(inward(left, s.normals[left], s.tangent).Mul(j.size)))
		s.contacts[right] = odd.point(rail, foot-j.size)
		s.centreOnContacts()
		return s, true
	}

	// This ball touches the odd one's, so its centre is as far again from that.
	across := s.edge.Sub(odd.centre(foot))
	place, ok := odd.reach(rail, func(p vec) float64 { return height(p.Add(across)) + j.size })
	if !ok {
		return s, false
	}
	s.contacts[right] = odd.point(rail, place)
	across = geom.Unit(s.contacts[right].Sub(odd.centre(place)))
	s.centre = s.contacts[right].Add(across.Mul(j.size))
	s.contacts[left] = floor.Closest(s.centre)
	s.normals = [2]vec{floor.Normal(s.centre), across.Mul(odd.sign)}
	return s, true
}
