package mesh

import (
	"slices"
	"sync"

	"github.com/scorp/scorp/internal/base/parallel"
)

// vertexCounts tallies vertices, and each edge at its vertex A.
type vertexCounts struct{ verts, edges, boundary, nonManifold, flipped int }

// add adds b if sign is 1, and takes it away if sign is -1.
func (a *vertexCounts) add(b vertexCounts, sign int) {
	a.verts += sign * b.verts
	a.edges += sign * b.edges
	a.boundary += sign * b.boundary
	a.nonManifold += sign * b.nonManifold
	a.flipped += sign * b.flipped
}

// edgeUse is one face's use of an edge, seen from the edge's vertex A. It is B times two, plus one if the face runs
// from B to A, so that sorting brings the uses of an edge together.
type edgeUse uint32

func (u edgeUse) farEnd() Vert { return Vert(u / 2) }

// appendUses adds those of the two edges at a corner that have v as their vertex A.
func appendUses(uses []edgeUse, v, next, prev Vert) []edgeUse {
	if next > v {
		uses = append(uses, edgeUse(next)*2)
	}
	if prev > v {
		uses = append(uses, edgeUse(prev)*2+1)
	}
	return uses
}

// addVertex counts a vertex and the edges that it is A of. It sorts uses.
func (a *vertexCounts) addVertex(uses []edgeUse) {
	a.verts++
	slices.Sort(uses)
	for i := 0; i < len(uses); {
		faces := 1
		for i+faces < len(uses) && uses[i+faces].farEnd() == uses[i].farEnd() {
			faces++
		}
		a.edges++
		switch {
		case faces == 1:
			a.boundary++
		case faces > 2:
			a.nonManifold++
		case uses[i] == uses[i+1]:
			a.flipped++
		}
		i += faces
	}
}

// tally counts n vertices on all cores. usesOf appends the uses at the ith, and reports whether any face has it.
func tally(n int, usesOf func(i int, uses []edgeUse) ([]edgeUse, bool)) (total vertexCounts) {
	var mu sync.Mutex
	parallel.Ranges(n, 8192, func(lo, hi int) {
		var part vertexCounts
		var uses []edgeUse
		for i := lo; i < hi; i++ {
			var used bool
			uses, used = usesOf(i, uses[:0])
			if used {
				part.addVertex(uses)
			}
		}
		mu.Lock()
		defer mu.Unlock()
		total.add(part, 1)
	})
	return total
}

// count tallies some vertices.
func (m *columns) count(verts []Vert) vertexCounts {
	return tally(len(verts), func(i int, uses []edgeUse) ([]edgeUse, bool) {
		head := m.heads.At(int(verts[i]))
		for l := head; l != 0; l = m.nextAtVert.At(int(l.corner())) {
			c := l.corner()
			r := m.runs.At(int(m.FaceOf(c)))
			uses = appendUses(uses, verts[i], m.VertOf(r.next(c)), m.VertOf(r.prev(c)))
		}
		return uses, head != 0
	})
}
