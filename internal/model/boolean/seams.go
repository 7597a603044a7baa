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
	e      *edit.Editor
	reach  float64
	welder *edit.Welder
	joints []mesh.Vert // every vertex on a seam, sorted
	tree   *boxtree.Tree
	cuts   map[*facet][]pair
}

func newSeams(e *edit.Editor, found []contact, margin float64, mayCross bool) *seams {
	s := &seams{e: e, reach: 2 * margin, welder: edit.NewWelder(2 * margin), cuts: map[*facet][]pair{}}
	var own []mesh.Vert
	for _, c := range found {
		own = append(own, c.ends[0].vert, c.ends[1].vert)
	}
	for _, v := range sorted.Set(own) { // first, so that a vertex never moves to a point that was worked out
		if v >= 0 {
			s.joint(end{at: e.Position(v), vert: v}, mesh.NoFace)
		}
	}
	var cut []*facet
	for _, c := range found {
		first := min(c.facets[0].face, c.facets[1].face)
		a, b := s.joint(c.ends[0], first), s.joint(c.ends[1], first)
		for _, f := range c.facets {
			if s.cuts[f] == nil {
				cut = append(cut, f)
			}
			s.cuts[f] = append(s.cuts[f], pair{min(a, b), max(a, b)})
		}
	}
	for i := 0; i < len(cut) && mayCross; i++ {
		s.joinCrossings(cut[i])
	}
	s.joints = sorted.Set(s.joints)
	boxes := make([]mesh.Box, len(s.joints))
	for i, v := range s.joints {
		boxes[i] = mesh.Box{Min: e.Position(v), Max: e.Position(v)}
	}
	s.tree = boxtree.New(boxes)
	return s
}

func (s *seams) joint(at end, on mesh.Face) mesh.Vert {
	v, ok := s.welder.Find(at.at)
	if !ok {
		v = at.vert
		if v < 0 {
			v = s.e.Bind(on, s.e.AddVert(at.at))
		}
		s.welder.Add(at.at, v)
		s.joints = append(s.joints, v)
	}
	return v
}

// joinCrossings adds the points at which three faces meet.
func (s *seams) joinCrossings(f *facet) {
	cuts := s.cuts[f]
	boxes := make([]mesh.Box, len(cuts))
	for i, c := range cuts {
		boxes[i] = mesh.EmptyBox()
		boxes[i].Add(s.e.Position(c[0]))
		boxes[i].Add(s.e.Position(c[1]))
		boxes[i] = boxtree.Grown(boxes[i], s.reach)
	}
	tree := boxtree.New(boxes)
	for i, c := range cuts {
		p, q := s.e.Position(c[0]), s.e.Position(c[1])
		tree.Near(boxes[i], func(j int32) {
			u, v := s.e.Position(cuts[j][0]), s.e.Position(cuts[j][1])
			t, _, cross := planar.Crossing(f.plane.Flatten(p), f.plane.Flatten(q), f.plane.Flatten(u), f.plane.Flatten(v))
			if cross && int(j) > i && !s.on(p, u, v) && !s.on(q, u, v) && !s.on(u, p, q) && !s.on(v, p, q) {
				s.joint(end{at: p.Add(q.Sub(p).Mul(t)), vert: -1}, f.face)
			}
		})
	}
}

func (s *seams) on(p, a, b vec) bool { return geom.ClosestOnSegment(p, a, b).Sub(p).Len() <= s.reach }

// standIn is the joint at v, or else v.
func (s *seams) standIn(v mesh.Vert) mesh.Vert {
	if joint, ok := s.welder.Find(s.e.Position(v)); ok {
		return joint
	}
	return v
}

// appendLinks adds the edges from a to b by way of every joint between them. It depends on nothing else, so all the
// facets along a line split it alike.
func (s *seams) appendLinks(links []pair, a, b mesh.Vert) []pair {
	if a == b {
		return links
	}
	from, to := s.e.Position(min(a, b)), s.e.Position(max(a, b))
	var between []mesh.Vert
	s.tree.Along(from, to, s.reach, func(i int32) {
		if v := s.joints[i]; v != a && v != b && s.on(s.e.Position(v), from, to) {
			between = append(between, v)
		}
	})
	slices.SortFunc(between, func(u, v mesh.Vert) int {
		return cmp.Or(cmp.Compare(s.e.Position(u).Sub(from).Dot(to.Sub(from)), s.e.Position(v).Sub(from).Dot(to.Sub(from))), cmp.Compare(u, v))
	})
	if a > b {
		slices.Reverse(between)
	}
	for _, v := range append(between, b) {
		links = append(links, pair{a, v})
		a = v
	}
	return links
}

// piece is a part of a face that no seam crosses.
type piece struct {
	face  mesh.Face
	verts []mesh.Vert
	facet *facet
}

// divide returns the pieces of a face. One that no seam crosses or splits is a single piece, even if it is warped.
func (s *seams) divide(facets []facet) (pieces []piece) {
	whole := true
	outline := s.e.Old.AppendVerts(nil, facets[0].face)
	for i, v := range outline {
		outline[i] = s.standIn(v)
	}
	for i := range facets {
		f := &facets[i]
		parts := s.divideFacet(f)
		whole = whole && len(facets) > 1 && len(parts) == 1 && len(parts[0]) == 3 && !slices.ContainsFunc(s.cuts[f], func(c pair) bool {
			sides := planar.Sides(outline)
			return c[0] != c[1] && !slices.Contains(sides, c) && !slices.Contains(sides, pair{c[1], c[0]})
		})
		for _, verts := range parts {
			pieces = append(pieces, piece{f.face, verts, f})
		}
	}
	if whole {
		return []piece{{facets[0].face, outline, nil}}
	}
	return pieces
}

func (s *seams) divideFacet(f *facet) [][]mesh.Vert {
	var outline, cuts []pair
	for i, v := range f.verts {
		outline = s.appendLinks(outline, s.standIn(v), s.standIn(f.verts[(i+1)%len(f.verts)]))
	}
	for _, c := range s.cuts[f] {
		cuts = s.appendLinks(cuts, c[0], c[1])
	}
	drawn := map[pair]bool{}
	degree := map[mesh.Vert]int{}
	for _, side := range outline {
		drawn[side] = true
	}
	// Where a facet is thinner than the margin, its two sides have become one line.
	outline = slices.DeleteFunc(outline, func(side pair) bool { return drawn[pair{side[1], side[0]}] })
	for _, side := range outline {
		degree[side[0]] += 2
	}
	cuts = slices.DeleteFunc(cuts, func(c pair) bool {
		if drawn[c] || drawn[pair{c[1], c[0]}] {
			return true
		}
		drawn[c] = true
		degree[c[0]]++
		degree[c[1]]++
		return false
	})
	for before := -1; before != len(cuts); { // a cut that leads nowhere is only a touch
		before = len(cuts)
		cuts = slices.DeleteFunc(cuts, func(c pair) bool {
			hangs := degree[c[0]] == 1 || degree[c[1]] == 1
			if hangs {
				degree[c[0]]--
				degree[c[1]]--
			}
			return hangs
		})
	}
	if loops, _ := planar.Chains(outline); len(cuts) == 0 && (len(loops) < 2 || f.thin()) {
		return loops
	}
	for _, c := range cuts {
		outline = append(outline, c, pair{c[1], c[0]})
	}
	return planar.Faces(outline, func(v mesh.Vert) planar.Point { return f.plane.Flatten(s.e.Position(v)) })
}
