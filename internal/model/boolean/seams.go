package boolean

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// seams is the contacts as edges between vertices of a draft, with the points that are near each other made one.
type seams struct {
	e            *edit.Editor
	weldDistance float64
	welder       *edit.Welder
	verts        []mesh.Vert           // every vertex on a seam, sorted
	tree         *boxtree.Tree         // its items are indices into verts
	cuts         map[*facet][]halfEdge // the seams on each facet, from their lower vertex
}

// newSeams adds the vertices that the contacts need to e. Seams can cross only if they are all on one surface.
func newSeams(e *edit.Editor, contacts []contact, margin float64, oneSurface bool) *seams {
	s := &seams{
		e:            e,
		weldDistance: 2 * margin,
		welder:       edit.NewWelder(2 * margin),
		cuts:         map[*facet][]halfEdge{},
	}
	s.addExistingVerts(contacts) // first, so that a vertex never moves to a point that was worked out
	cutFacets := s.addCuts(contacts)
	if oneSurface {
		for _, f := range cutFacets {
			s.addCrossings(f)
		}
	}

	s.verts = sorted.Set(s.verts)
	boxes := make([]mesh.Box, len(s.verts))
	for i, v := range s.verts {
		boxes[i] = boxOf(e.Position(v))
	}
	s.tree = boxtree.New(boxes)
	return s
}

func (s *seams) addExistingVerts(contacts []contact) {
	var verts []mesh.Vert
	for _, c := range contacts {
		verts = append(verts, c.ends[0].vert, c.ends[1].vert)
	}
	for _, v := range sorted.Set(verts) {
		if v != noVert {
			s.vertFor(endpoint{at: s.e.Position(v), vert: v}, mesh.NoFace)
		}
	}
}

// addCuts returns the facets that have any, in a fixed order.
func (s *seams) addCuts(contacts []contact) (cutFacets []*facet) {
	for _, c := range contacts {
		face := min(c.facets[0].face, c.facets[1].face)
		a := s.vertFor(c.ends[0], face)
		b := s.vertFor(c.ends[1], face)
		for _, f := range c.facets {
			if s.cuts[f] == nil {
				cutFacets = append(cutFacets, f)
			}
			s.cuts[f] = append(s.cuts[f], halfEdge{min(a, b), max(a, b)})
		}
	}
	return cutFacets
}

// vertFor returns the seam vertex at p, which it adds if need be. A new point takes its bone weights from a face.
func (s *seams) vertFor(p endpoint, face mesh.Face) mesh.Vert {
	if v, ok := s.welder.Find(p.at); ok {
		return v
	}
	v := p.vert
	if v == noVert {
		v = s.e.InterpolateWeights(face, s.e.AddVert(p.at))
	}
	s.welder.Add(p.at, v)
	s.verts = append(s.verts, v)
	return v
}

// addCrossings adds a vertex where two seams on f cross, which is where three faces meet.
func (s *seams) addCrossings(f *facet) {
	cuts := s.cuts[f]
	boxes := make([]mesh.Box, len(cuts))
	for i, cut := range cuts {
		boxes[i] = boxtree.Grown(boxOf(s.ends(cut)), s.weldDistance)
	}
	tree := boxtree.New(boxes)
	flatten := f.plane.Flatten
	for i, cut := range cuts {
		a, b := s.ends(cut)
		tree.Near(boxes[i], func(j int32) {
			if int(j) <= i {
				return
			}
			c, d := s.ends(cuts[j])
			t, _, cross := planar.Crossing(flatten(a), flatten(b), flatten(c), flatten(d))
			if cross && !s.touchAtAnEnd(a, b, c, d) {
				s.vertFor(endpoint{at: lerp(a, b, t), vert: noVert}, f.face)
			}
		})
	}
}

func (s *seams) ends(h halfEdge) (from, to vec) { return s.e.Position(h[0]), s.e.Position(h[1]) }

// touchAtAnEnd reports whether an end of either of the segments ab and cd lies on the other.
func (s *seams) touchAtAnEnd(a, b, c, d vec) bool {
	return s.onSegment(a, c, d) || s.onSegment(b, c, d) || s.onSegment(c, a, b) || s.onSegment(d, a, b)
}

func (s *seams) onSegment(p, a, b vec) bool {
	return geom.ClosestOnSegment(p, a, b).Sub(p).Len() <= s.weldDistance
}

// welded is the seam vertex at v, or else v.
func (s *seams) welded(v mesh.Vert) mesh.Vert {
	if onSeam, ok := s.welder.Find(s.e.Position(v)); ok {
		return onSeam
	}
	return v
}

// appendPath adds the half-edges from a to b by way of every seam vertex between them. It depends on nothing else, so
// all the facets along a line split it alike.
func (s *seams) appendPath(path []halfEdge, a, b mesh.Vert) []halfEdge {
	if a == b {
		return path
	}
	from, to := s.ends(halfEdge{min(a, b), max(a, b)})
	var between []mesh.Vert
	s.tree.Along(from, to, s.weldDistance, func(i int32) {
		if v := s.verts[i]; v != a && v != b && s.onSegment(s.e.Position(v), from, to) {
			between = append(between, v)
		}
	})
	along := func(v mesh.Vert) float64 { return s.e.Position(v).Sub(from).Dot(to.Sub(from)) }
	slices.SortFunc(between, func(u, v mesh.Vert) int {
		return cmp.Or(cmp.Compare(along(u), along(v)), cmp.Compare(u, v))
	})
	if a > b {
		slices.Reverse(between)
	}
	last := a
	for _, v := range between {
		path = append(path, halfEdge{last, v})
		last = v
	}
	return append(path, halfEdge{last, b})
}
