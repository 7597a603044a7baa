package cdt

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom/exact"
)

// Fill triangulates what lies to the left of some directed edges between points. A point that no edge has is used if it
// is inside. It fails if the edges cross, pass through a point or do not wrap what they bound just once, or if two
// points are in one place.
func Fill(points []mgl64.Vec2, edges [][2]int32) (triangles [][3]int32, ok bool) {
	t, ok := ofPoints(points)
	if !ok {
		return nil, false
	}
	bounds := make(map[edge]bool, len(edges))
	for _, e := range edges {
		next, crossed := t.trace(e[0], e[1])
		if bounds[e] || next != e[1] || slices.ContainsFunc(crossed, func(other edge) bool { return t.fixed[other] }) {
			return nil, false
		}
		bounds[e] = true
		t.Constrain(e[0], e[1])
	}

	reached := map[edge]bool{}
	for stack := slices.Clone(edges); len(stack) > 0; {
		e := edge(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		if reached[e] {
			continue
		}
		corners := [3]int32{e[0], e[1], t.apex[e]}
		for k, a := range corners {
			side := edge{a, corners[(k+1)%3]}
			if int(a) >= len(points) || bounds[side.reversed()] {
				return nil, false
			}
			reached[side] = true
			if !bounds[side] {
				stack = append(stack, side.reversed())
			}
		}
		triangles = append(triangles, corners)
	}
	return triangles, true
}

// ofPoints triangulates some points, and after them three more that lie far round them.
func ofPoints(points []mgl64.Vec2) (*Triangulation, bool) {
	const far = 100
	seen := make(map[mgl64.Vec2]bool, len(points))
	reach := 0.0
	for _, p := range points {
		if seen[p] {
			return nil, false
		}
		seen[p] = true
		reach = max(reach, far*p.Sub(points[0]).Len())
	}
	if !(reach > 0 && reach < 1e100) {
		return nil, false
	}
	n := int32(len(points))
	places := slices.Clone(points)
	for _, corner := range []mgl64.Vec2{{-1, -1}, {1, -1}, {0, 1}} {
		places = append(places, points[0].Add(corner.Mul(reach)))
	}
	orient := func(a, b, c int32) int { return exact.Orient2D(places[a], places[b], places[c]) }
	t := New(places, orient, [][3]int32{{n, n + 1, n + 2}})
	for p := range n {
		t.Insert(p)
	}
	return t, true
}
