package hull

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/exact"
)

// A vertex is flat if it is within half the margin of the hull of its neighbours: it lies in a face, on an edge or at
// another vertex, but for rounding. Every sliver has such a vertex.

// highestValence bounds the holes that are filled in place, since that work grows with the cube of their size.
const highestValence = 24

// star is the triangles round a vertex.
type star struct {
	centre int32
	rim    []halfEdge // the side of each that is opposite the centre, counter-clockwise
	link   []int32    // the tails of those
}

// gather fills a star from a half-edge that leaves its centre.
func (s *surface) gather(around *star, first halfEdge) {
	around.centre = s.tail(first)
	around.rim = around.rim[:0]
	around.link = around.link[:0]
	for h := first; ; {
		around.rim = append(around.rim, h.next())
		around.link = append(around.link, s.head(h))
		h = s.twin(h.prev())
		if h == first {
			return
		}
	}
}

// removeFlatVerts returns nil if it has removed them all. Otherwise it returns the vertices to wrap again.
func (s *surface) removeFlatVerts() (kept []int32) {
	leaving := s.halfEdgesByVert()
	suspects := s.flatVerts(leaving)
	stuck := false
	var around star
	for len(suspects) > 0 {
		// No two neighbours go in one round, so that a gentle curve is thinned evenly and not eaten from one end.
		var neighbours []int32
		waits := map[int32]bool{}
		for _, v := range suspects {
			if waits[v] {
				continue
			}
			s.gather(&around, leaving[v])
			if !s.isFlat(&around) {
				continue
			}
			for _, u := range around.link {
				waits[u] = true
			}
			neighbours = append(neighbours, around.link...)
			if !s.remove(&around, leaving) {
				stuck = true
			}
			leaving[v] = none
		}
		if stuck {
			return vertsOf(leaving)
		}
		suspects = sorted.Set(neighbours)
	}
	return nil
}

// halfEdgesByVert gives each point a half-edge that leaves it, or none.
func (s *surface) halfEdgesByVert() []halfEdge {
	leaving := slices.Repeat([]halfEdge{none}, len(s.points))
	for i := range s.triangles {
		if t := &s.triangles[i]; !t.deleted {
			for corner, v := range t.verts {
				leaving[v] = halfEdgeOf(int32(i), corner)
			}
		}
	}
	return leaving
}

func vertsOf(leaving []halfEdge) (verts []int32) {
	for v, h := range leaving {
		if h != none {
			verts = append(verts, int32(v))
		}
	}
	return verts
}

// flatVerts visits the vertices in the order of the triangles, which is kinder to the cache than their own.
func (s *surface) flatVerts(leaving []halfEdge) []int32 {
	const grain = 1 << 13
	found := make([][]int32, len(s.triangles)/grain+1)
	parallel.Ranges(len(s.triangles), grain, func(lo, hi int) {
		var around star
		for t := lo; t < hi; t++ {
			for corner, v := range s.triangles[t].verts {
				if leaving[v] != halfEdgeOf(int32(t), corner) {
					continue
				}
				s.gather(&around, leaving[v])
				if s.isFlat(&around) {
					found[lo/grain] = append(found[lo/grain], v)
				}
			}
		}
	})
	return sorted.Set(slices.Concat(found...))
}

func (s *surface) isFlat(around *star) bool {
	tolerance := s.margin / 2
	var buffer [16]geom.XYZ
	spokes := buffer[:0]
	centre := s.at(around.centre)
	for _, v := range around.link {
		spokes = append(spokes, s.at(v).Sub(centre))
	}

	// Most vertices stand well clear along their own normal.
	var inward geom.XYZ
	before := spokes[len(spokes)-1]
	for _, spoke := range spokes {
		inward = inward.Add(spoke.Cross(before))
		before = spoke
	}
	if lowestAlong(spokes, inward).Dot(inward) > tolerance*inward.Len() {
		return false
	}

	for _, spoke := range spokes {
		if nearestOnSegment(before, spoke).Len() <= tolerance {
			return true
		}
		before = spoke
	}
	return nearOrigin(spokes, tolerance)
}

// remove fills the place of a star with the hull of its link. If it cannot, it changes nothing and reports false.
func (s *surface) remove(around *star, leaving []halfEdge) bool {
	if len(around.link) > highestValence {
		return false
	}
	ears, ok := s.earsOf(around.link)
	if !ok {
		return false
	}
	link := slices.Clone(around.link)
	beyond := make([]halfEdge, len(link)) // across the side of the hole that leaves each vertex
	for i, h := range around.rim {
		beyond[i] = s.twin(h)
		s.triangles[h.triangle()].deleted = true
	}
	for k, i := range ears {
		before := (i + len(link) - 1) % len(link)
		after := (i + 1) % len(link)
		t := around.rim[k].triangle()
		s.triangles[t] = triangle{verts: [3]int32{link[before], link[i], link[after]}, outside: none}
		for corner, v := range s.triangles[t].verts {
			leaving[v] = halfEdgeOf(t, corner)
		}
		s.join(halfEdgeOf(t, 0), beyond[before])
		s.join(halfEdgeOf(t, 1), beyond[i])
		if len(link) == 3 {
			s.join(halfEdgeOf(t, 2), beyond[after])
		}
		beyond[before] = halfEdgeOf(t, 2)
		beyond = slices.Delete(beyond, i, i+1)
		link = slices.Delete(link, i, i+1)
	}
	return true
}

// earsOf clips a hole down to nothing. It gives each ear as an index into what was left of the hole by then.
func (s *surface) earsOf(link []int32) (ears []int, ok bool) {
	left := slices.Clone(link)
	for i := 0; len(left) >= 3; {
		n := len(left)
		if i == n {
			return nil, false
		}
		if !s.isEar([3]int32{left[(i+n-1)%n], left[i], left[(i+1)%n]}, link) {
			i++
			continue
		}
		ears = append(ears, i)
		left = slices.Delete(left, i, i+1)
		i = 0
	}
	return ears, true
}

// isEar reports whether a triangle looks outward, with no other vertex of a link in front of it or on it.
func (s *surface) isEar(ear [3]int32, link []int32) bool {
	a, b, c := &s.points[ear[0]], &s.points[ear[1]], &s.points[ear[2]]
	if exact.Orient3D(a, b, c, &s.inside) >= 0 {
		return false
	}
	for _, v := range link {
		if slices.Contains(ear[:], v) {
			continue
		}
		p := &s.points[v]
		within := func(from, to *mgl64.Vec3) bool { return exact.Orient3D(&s.inside, from, to, p) >= 0 }
		side := exact.Orient3D(a, b, c, p)
		if side > 0 || side == 0 && within(a, b) && within(b, c) && within(c, a) {
			return false
		}
	}
	return true
}
