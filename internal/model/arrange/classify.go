package arrange

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// action is what becomes of a piece.
type action int8

const (
	drop action = iota
	keep
	keepForAll // keep, in the place of all the pieces that lie on each other
	flip       // keep, facing the other way
)

// classify decides for each piece, with one ray for each patch of pieces that no seam parts.
func (a *arrangement) classify(rule Rule) ([]action, error) {
	patches := geom.NewSets(len(a.pieces.Triangles))
	for e, corners := range a.pieces.AroundEdges {
		if a.pieces.AreTwins(corners) && !a.seamEdge[e] {
			patches.Join(corners[0]/3, corners[1]/3)
		}
	}
	var firsts []int32
	for i := range int32(len(patches)) {
		if patches.Find(i) == i {
			firsts = append(firsts, i)
		}
	}

	actions := make([]action, len(patches))
	box := a.mesh.Box()
	err := a.each(len(firsts), func(k int) { actions[firsts[k]] = a.actionOf(firsts[k], rule, box) })
	for i := range actions {
		actions[i] = actions[patches.Find(int32(i))]
	}
	return actions, err
}

// actionOf casts a ray from the middle of a piece, along the axis of its triangle, by the shorter way out of a box.
func (a *arrangement) actionOf(piece int32, rule Rule, box mesh.Box) action {
	parent := a.parents[piece]
	placed := a.mesh.Place(parent)
	r := ray{from: a.centroid(a.cornersOf(a.pieces.Triangles[piece])), axis: int(placed.Axis), way: 1}
	if r.from.near[r.axis] < box.Centre()[r.axis] {
		r.way = -1
	}
	ahead, through := a.cast(r)
	behind := ahead
	for _, h := range through {
		behind += h.facing
	}
	if rule(ahead) == rule(behind) {
		return drop
	}

	// Of the triangles that lie on each other here, the first that faces out stays, or else the first is turned.
	outward := 1
	if rule(ahead) {
		outward = -1
	}
	facesIn := func(h hit) int { return (1 - h.facing*outward) / 2 }
	chosen := slices.MinFunc(through, func(g, h hit) int {
		return cmp.Or(facesIn(g)-facesIn(h), int(g.triangle-h.triangle))
	})
	switch {
	case chosen.triangle != parent:
		return drop
	case chosen.facing != outward:
		return flip
	case len(through) > 1:
		return keepForAll
	}
	return keep
}

type ray struct {
	from *point
	axis int
	way  int // 1 or -1
}

// hit is a triangle in the line of a ray.
type hit struct {
	triangle int32
	facing   int // 1 if it faces the way of the ray, and -1 if against it
}

// cast gives the winding number just ahead of the ray's start, and the triangles that pass through that start.
func (a *arrangement) cast(r ray) (winding int, through []hit) {
	path := mesh.Box{Min: r.from.near, Max: r.from.near}
	if r.way > 0 {
		path.Max[r.axis] = math.Inf(1)
	} else {
		path.Min[r.axis] = math.Inf(-1)
	}
	a.tree.Near(path, func(i int32) {
		corners := a.cornersOf(a.mesh.Triangles[i])
		turn := a.turnRound(r.axis, corners, r.from)
		if turn == 0 {
			return
		}
		facing := turn * r.way
		switch a.side(corners, r.from) {
		case 0:
			through = append(through, hit{i, facing})
		case -facing:
			winding += facing
		}
	})
	return winding, through
}

// turnRound is the way that a triangle goes round a point, seen along an axis, or 0 if the point is outside it. A point
// in line with an edge counts as moved off it, by a little along the next axis and by far less along the last.
func (a *arrangement) turnRound(axis int, corners [3]*point, p *point) int {
	x, y := (axis+1)%3, (axis+2)%3
	var sides [3]int
	for k, from := range corners {
		to := corners[(k+1)%3]
		sides[k] = a.turn(axis, from, to, p)
		if sides[k] == 0 {
			sides[k] = cmp.Or(cmp.Compare(from.near[y], to.near[y]), cmp.Compare(to.near[x], from.near[x]))
		}
		if sides[k] != sides[0] {
			return 0
		}
	}
	return sides[0]
}
