package planar

import (
	"cmp"
	"math"
	"slices"
)

// bridgeDirections are aslant, so that a box is bridged at its corners.
var bridgeDirections = [2]Point{{0.8, 0.6}, {-0.8, -0.6}}

// bridgeHoles joins the two far ends of each hole to vertices that are further out still. Every hole then has two
// separate ways to the outline, so no face touches itself.
func (t *Tracer[V]) bridgeHoles(holes [][]node) {
	g := t.gridOver(holes)
	for _, hole := range holes {
		for _, direction := range bridgeDirections {
			from := slices.MaxFunc(hole, func(a, b node) int {
				return cmp.Compare(t.points[a].Dot(direction), t.points[b].Dot(direction))
			})
			to, ok := t.bridgeEnd(g, from, direction)
			if !ok {
				continue
			}
			for _, edge := range [][2]node{{from, to}, {to, from}} {
				g.add(int32(len(t.edges)), t.points[from], t.points[to])
				t.edges = append(t.edges, edge)
			}
		}
	}
}

// gridOver holds every edge, and has its cells where the holes are.
func (t *Tracer[V]) gridOver(holes [][]node) *grid {
	const edgesPerCell = 16
	low := t.points[holes[0][0]]
	high := low
	for _, hole := range holes {
		for _, v := range hole {
			p := t.points[v]
			low = Point{min(low[0], p[0]), min(low[1], p[1])}
			high = Point{max(high[0], p[0]), max(high[1], p[1])}
		}
	}
	g := newGrid(low, high, len(t.edges)/edgesPerCell)
	for i, e := range t.edges {
		g.add(int32(i), t.points[e[0]], t.points[e[1]])
	}
	return g
}

// candidate is the first vertex of an edge, as the end of a bridge.
type candidate struct {
	cost float64
	edge int32
}

func (c candidate) compare(other candidate) int {
	return cmp.Or(cmp.Compare(c.cost, other.cost), cmp.Compare(c.edge, other.edge))
}

// bridgeEnd finds a visible vertex that is near to from, and nearly straight out from it in a direction. Its cost is
// the diameter of the circle through the two that has its centre straight out, so ever wider circles find it.
func (t *Tracer[V]) bridgeEnd(g *grid, from node, direction Point) (node, bool) {
	origin := t.points[from]
	var candidates []candidate
	for tried, limit := 0.0, g.cellSize; tried < math.MaxFloat64; tried, limit = limit, 2*limit {
		centre := origin.Add(direction.Mul(limit / 2))
		if limit > g.span() {
			limit = math.MaxFloat64
			centre = origin
		}
		candidates = candidates[:0]
		for i := range g.around(centre, limit/2) {
			offset := t.points[t.edges[i][0]].Sub(origin)
			ahead := offset.Dot(direction)
			cost := offset.Dot(offset) / ahead
			if cost > tried && cost <= limit && ahead > 1e-9*offset.Len() {
				candidates = append(candidates, candidate{cost: cost, edge: i})
			}
		}
		if to, ok := t.cheapestVisible(g, from, candidates); ok {
			return to, true
		}
	}
	return 0, false
}

// cheapestVisible sorts the candidates only if the cheapest will not do.
func (t *Tracer[V]) cheapestVisible(g *grid, from node, candidates []candidate) (to node, ok bool) {
	if len(candidates) == 0 {
		return 0, false
	}
	cheapest := slices.MinFunc(candidates, candidate.compare)
	to = t.edges[cheapest.edge][0]
	if t.visible(g, from, to) {
		return to, true
	}
	slices.SortFunc(candidates, candidate.compare)
	for _, c := range candidates {
		if next := t.edges[c.edge][0]; next != to {
			to = next
			if t.visible(g, from, to) {
				return to, true
			}
		}
	}
	return 0, false
}

// visible reports whether a new edge can join two vertices, with no edge or vertex in its way.
func (t *Tracer[V]) visible(g *grid, from, to node) bool {
	t.step()
	p, q := t.points[from], t.points[to]
	margin := 1e-9 * q.Sub(p).Len()
	isEnd := func(v node) bool { return v == from || v == to }
	for cell := range g.along(p, q, margin) {
		for _, i := range *cell {
			e := t.edges[i]
			if e == [2]node{from, to} || e == [2]node{to, from} {
				return false
			}
			if isEnd(e[0]) {
				continue
			}
			a, b := t.points[e[0]], t.points[e[1]]
			if Near(a, p, q, margin) {
				return false
			}
			if _, _, cross := Crossing(p, q, a, b); cross && !isEnd(e[1]) {
				return false
			}
		}
	}
	return true
}
