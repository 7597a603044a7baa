package main

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// point is compared by value, which welds as a slicer does.
type point [3]float32

func (p point) vec() mgl64.Vec3 { return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])} }

// soup is the triangles of a file.
type soup struct {
	triangles [][3]point
	indices   [][3]int32 // nil unless the format says which corners are one vertex
	vertices  int        // that the indices count
	cubicMM   float64    // in one cubic unit of the points
}

func (s soup) volume() (sum float64) {
	for _, t := range s.triangles {
		origin := s.triangles[0][0].vec()
		sum += t[0].vec().Sub(origin).Dot(t[1].vec().Sub(origin).Cross(t[2].vec().Sub(origin)))
	}
	return sum / 6 * s.cubicMM
}

// defects are what keeps a soup from being a manifold.
type defects struct {
	collapsed int // triangles with a repeated corner
	unpaired  int // directed edges that are not used once, and once in reverse
	pinched   int // vertices with more than one fan; counted only if all else is well
}

func (d defects) String() string {
	var found []string
	add := func(count int, what string) {
		if count > 0 {
			found = append(found, fmt.Sprint(count, " ", what))
		}
	}
	add(d.collapsed, "collapsed triangles")
	add(d.unpaired, "unpaired edges")
	add(d.pinched, "pinched vertices")
	return strings.Join(found, ", ")
}

func (s soup) recount() (found defects) {
	type edge struct{ from, to int32 }
	uses := make(map[edge]int, 3*len(s.triangles))
	apex := make(map[edge]int32, 3*len(s.triangles))
	triangles, vertices := s.welded()
	for _, t := range triangles {
		if t[0] == t[1] || t[1] == t[2] || t[2] == t[0] {
			found.collapsed++
			continue
		}
		for i := range t {
			e := edge{t[i], t[(i+1)%3]}
			uses[e]++
			apex[e] = t[(i+2)%3]
		}
	}
	for e, count := range uses {
		if count != 1 || uses[edge{e.to, e.from}] != 1 {
			found.unpaired++
		}
	}
	if found != (defects{}) {
		return found
	}

	// Walk round each fan, and strike out its edges.
	fans := make([]int, vertices)
	for e := range apex {
		if uses[e] == 0 {
			continue
		}
		for ; uses[e] > 0; e.to = apex[e] {
			uses[e] = 0
		}
		fans[e.from]++
		if fans[e.from] == 2 {
			found.pinched++
		}
	}
	return found
}

func (s soup) welded() (triangles [][3]int32, vertices int) {
	if s.indices != nil {
		return s.indices, s.vertices
	}
	numbers := map[point]int32{}
	triangles = make([][3]int32, len(s.triangles))
	for i, t := range s.triangles {
		for k, p := range t {
			number, known := numbers[p]
			if !known {
				number = int32(len(numbers))
				numbers[p] = number
			}
			triangles[i][k] = number
		}
	}
	return triangles, len(numbers)
}
