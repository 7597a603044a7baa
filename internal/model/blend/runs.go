package blend

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/mesh"
)

// The sides of an edge, as seen from outside the solid.
const (
	left = iota
	right
)

// link is one edge of a run.
type link struct {
	from, to mesh.Vert
	sides    [2]*surface
	sign     float64 // 1 if it is convex, and -1 if it is concave
}

func (l link) reversed() link {
	return link{from: l.to, to: l.from, sides: [2]*surface{l.sides[right], l.sides[left]}, sign: l.sign}
}

// run is edges that follow each other smoothly, all convex or all concave.
type run struct {
	links  []link
	closed bool
}

func (r *run) edges() (edges []mesh.Edge) {
	for _, l := range r.links {
		edges = append(edges, mesh.EdgeOf(l.from, l.to))
	}
	return edges
}

func (p *Part) runsOf(links []link) (runs []*run) {
	leaving := map[mesh.Vert][]link{}
	for _, l := range links {
		leaving[l.from] = append(leaving[l.from], l)
		leaving[l.to] = append(leaving[l.to], l.reversed())
	}
	taken := map[mesh.Edge]bool{}
	follow := func(l link) (ahead []link, closed bool) {
		for {
			next, goesOn := p.successor(l, leaving[l.to])
			if !goesOn || taken[mesh.EdgeOf(next.from, next.to)] {
				return ahead, goesOn
			}
			taken[mesh.EdgeOf(next.from, next.to)] = true
			ahead = append(ahead, next)
			l = next
		}
	}
	for _, l := range links {
		if taken[mesh.EdgeOf(l.from, l.to)] {
			continue
		}
		taken[mesh.EdgeOf(l.from, l.to)] = true
		ahead, closed := follow(l)
		behind, _ := follow(l.reversed())
		r := &run{closed: closed}
		for _, back := range slices.Backward(behind) {
			r.links = append(r.links, back.reversed())
		}
		r.links = slices.Concat(r.links, []link{l}, ahead)
		if closed {
			r.links = p.fromACorner(r.links)
		}
		runs = append(runs, r)
	}
	return runs
}

// fromACorner starts a loop where it turns, since a vertex in the middle of a facet is not on the true shape.
func (p *Part) fromACorner(loop []link) []link {
	for i, l := range loop {
		before := loop[(i+len(loop)-1)%len(loop)]
		at := p.At(l.from)
		if distance(geom.ClosestOnSegment(at, p.At(before.from), p.At(l.to)), at) > p.Slack {
			return slices.Concat(loop[i:], loop[:i])
		}
	}
	return loop
}

// linksAlong gives those of some edges, and reports false if one lies within a free surface.
func (p *Part) linksAlong(edges []mesh.Edge) (links []link, areOnShapes bool) {
	wanted := map[mesh.Edge]bool{}
	for _, e := range edges {
		wanted[e] = true
	}
	for _, l := range p.linksThrough(edges) {
		if e := mesh.EdgeOf(l.from, l.to); wanted[e] {
			links = append(links, l)
			delete(wanted, e)
		}
	}
	for e := range wanted {
		for c := range p.Mesh.CornersAlong(e) {
			if on := p.Of(p.Mesh.FaceOf(c)); on.Kind == analytic.Free && p.Across(c) == on {
				return nil, false
			}
		}
	}
	return links, true
}

// linksThrough gives those of the sharp chains that have some edges.
func (p *Part) linksThrough(edges []mesh.Edge) (links []link) {
	seen := map[mesh.Edge]bool{}
	for _, e := range edges {
		for c := range p.Mesh.CornersAlong(e) {
			if seen[e] || !p.IsOnBorder(c) {
				continue
			}
			for _, b := range p.ChainAt(c) {
				if seen[mesh.EdgeOf(b.Verts[0], b.Verts[1])] {
					continue
				}
				for _, along := range b.Edges() {
					seen[along] = true
				}
				if p.IsSharp(b) {
					links = append(links, p.linksOf(b)...)
				}
			}
		}
	}
	return links
}

// linksOf leaves out the edges of a border along which its surfaces are tangent.
func (p *Part) linksOf(b surfaces.Border) (links []link) {
	for i := 1; i < len(b.Verts); i++ {
		l := link{from: b.Verts[i-1], to: b.Verts[i], sides: [2]*surface{b.Left, b.Right}}
		if p.fades(l, l.from) && p.fades(l, l.to) {
			continue
		}
		l.sign = math.Copysign(1, p.fold(l, l.from).Add(p.fold(l, l.to)).Dot(p.chord(l)))
		links = append(links, l)
	}
	return links
}

// fold is the cross product of the normals at one end of a link. It runs along a convex one.
func (p *Part) fold(l link, v mesh.Vert) vec {
	return p.NormalAt(l.sides[left], v).Cross(p.NormalAt(l.sides[right], v))
}

// fadeAngle is the angle between two surfaces under which there is nothing to blend.
const fadeAngle = 1.5 * degree

func (p *Part) fades(l link, v mesh.Vert) bool {
	return dome.Angle(p.NormalAt(l.sides[left], v), p.NormalAt(l.sides[right], v)) < fadeAngle
}

func (p *Part) chord(l link) vec { return geom.Unit(p.At(l.to).Sub(p.At(l.from))) }

// tangent is the way that a link runs at one of its ends. It is sure if the shapes give it, and not just the chord.
func (p *Part) tangent(l link, v mesh.Vert) (direction vec, sure bool) {
	const leastSine = 0.05
	fold := p.fold(l, v).Mul(l.sign)
	isFree := l.sides[left].Kind == analytic.Free || l.sides[right].Kind == analytic.Free
	if isFree || fold.Len() < leastSine || geom.Unit(fold).Dot(p.chord(l)) < 0.5 {
		return p.chord(l), false
	}
	return geom.Unit(fold), true
}

// successor finds the link that carries on from one, among those that leave its end.
func (p *Part) successor(l link, leaving []link) (next link, found bool) {
	const widestTurn = 32 * degree // a corner of a ring of twelve
	if len(leaving) != 2 || p.fades(l, l.to) {
		return link{}, false
	}
	next = leaving[0]
	if next.to == l.from {
		next = leaving[1]
	}
	in, _ := p.tangent(l, l.to)
	out, _ := p.tangent(next, l.to)
	if next.sign != l.sign || dome.Angle(in, out) > widestTurn {
		return link{}, false
	}
	for side := range l.sides {
		if dome.Angle(p.NormalAt(l.sides[side], l.to), p.NormalAt(next.sides[side], l.to)) > widestTurn {
			return link{}, false
		}
	}
	return next, true
}
