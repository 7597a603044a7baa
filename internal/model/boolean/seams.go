package boolean

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// seams is the contacts as edges between vertices of a draft, with the points that are near each other made one.
type seams struct {
	watch        *watch
	e            *edit.Editor
	weldDistance float64
	welder       *edit.Welder
	verts        []mesh.Vert        // every vertex on a seam, sorted
	points       []vec              // where each is
	tree         *boxtree.Tree      // its items are indices into verts
	onSeam       paged.Column[bool] // by vertex; it costs only what is touched
}

// newSeams adds the vertices that the contacts need to e, and gives each facet its cuts.
func newSeams(w *watch, e *edit.Editor, contacts []contact, margin float64, mayCross bool) *seams {
	s := &seams{watch: w, e: e, weldDistance: 2 * margin, welder: edit.NewWelder(2 * margin)}
	s.addExistingVerts(contacts) // first, so that a vertex never moves to a point that was worked out
	cutFacets := s.addCuts(contacts)
	if mayCross {
		s.addCrossings(cutFacets)
	}

	s.verts = sorted.Set(s.verts)
	s.points = make([]vec, len(s.verts))
	boxes := make([]mesh.Box, len(s.verts))
	var empty paged.Column[bool]
	for i, v := range s.verts {
		s.points[i] = e.Position(v)
		boxes[i] = boxtree.Grown(boxOf(s.points[i]), 3*s.weldDistance) // as far as welding can bend an edge, and more
		s.onSeam.Set(&empty, int(v), true)
	}
	w.check()
	s.tree = boxtree.New(boxes)
	return s
}

func (s *seams) addExistingVerts(contacts []contact) {
	var verts []mesh.Vert
	for i := range contacts {
		for _, end := range &contacts[i].ends {
			if end.vert != noVert {
				verts = append(verts, end.vert)
			}
		}
	}
	for _, v := range sorted.Set(verts) {
		s.vertFor(endpoint{at: s.e.Position(v), vert: v}, mesh.NoFace)
	}
}

// addCuts returns the facets that have any, in a fixed order.
func (s *seams) addCuts(contacts []contact) (cutFacets []*facet) {
	for _, c := range contacts {
		face := min(c.facets[0].face, c.facets[1].face)
		a := s.vertFor(c.ends[0], face)
		b := s.vertFor(c.ends[1], face)
		for _, f := range c.facets {
			if f.cuts == nil {
				cutFacets = append(cutFacets, f)
				f.cuts = make([]halfEdge, 0, 4)
			}
			f.cuts = append(f.cuts, halfEdge{min(a, b), max(a, b)})
		}
	}
	return cutFacets
}

// vertFor returns the seam vertex at p, which it adds if need be. A new point takes its bone weights from a face.
func (s *seams) vertFor(p endpoint, face mesh.Face) mesh.Vert {
	s.watch.check()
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

// addCrossings adds a vertex where two seams on a facet cross, which is where three faces meet.
func (s *seams) addCrossings(facets []*facet) {
	crossings := make([][]vec, len(facets))
	parallel.Ranges(len(facets), 64, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			crossings[i] = s.crossingsOn(facets[i])
		}
	})
	for i, f := range facets {
		for _, p := range crossings[i] {
			s.vertFor(endpoint{at: p, vert: noVert}, f.face)
		}
	}
}

func (s *seams) crossingsOn(f *facet) (points []vec) {
	const fewCuts = 24
	var buffer [fewCuts][2]planar.Point
	flat := buffer[:0]
	for _, cut := range f.cuts {
		a, b := s.ends(cut)
		flat = append(flat, [2]planar.Point{f.plane.Flatten(a), f.plane.Flatten(b)})
	}
	appendCrossing := func(points []vec, i, j int) []vec {
		s.watch.check()
		t, _, cross := planar.Crossing(flat[i][0], flat[i][1], flat[j][0], flat[j][1])
		if !cross {
			return points
		}
		a, b := s.ends(f.cuts[i])
		c, d := s.ends(f.cuts[j])
		if s.touchAtAnEnd(a, b, c, d) {
			return points
		}
		return append(points, lerp(a, b, t))
	}
	if len(f.cuts) <= fewCuts {
		for i := range f.cuts {
			for j := i + 1; j < len(f.cuts); j++ {
				points = appendCrossing(points, i, j)
			}
		}
		return points
	}
	boxes := make([]mesh.Box, len(f.cuts))
	for i, cut := range f.cuts {
		boxes[i] = boxtree.Grown(boxOf(s.ends(cut)), s.weldDistance)
	}
	tree := boxtree.New(boxes)
	for i, box := range boxes {
		tree.Near(box, func(j int32) {
			if int(j) > i {
				points = appendCrossing(points, i, int(j))
			}
		})
	}
	return points
}

func (s *seams) ends(h halfEdge) (from, to vec) { return s.e.Position(h[0]), s.e.Position(h[1]) }

// touchAtAnEnd reports whether an end of either of the segments ab and cd lies on the other.
func (s *seams) touchAtAnEnd(a, b, c, d vec) bool {
	return s.onSegment(&a, &c, &d) || s.onSegment(&b, &c, &d) || s.onSegment(&c, &a, &b) || s.onSegment(&d, &a, &b)
}

func (s *seams) onSegment(p, a, b *vec) bool {
	ab := geom.Of(b).Sub(geom.Of(a))
	off := geom.Of(p).Sub(geom.Of(a))
	if along, whole := off.Dot(ab), ab.Dot(ab); along >= whole {
		off = off.Sub(ab)
	} else if along > 0 {
		off = off.Sub(ab.Mul(along / whole))
	}
	return off.Dot(off) <= s.weldDistance*s.weldDistance
}

// welded is the seam vertex at v, or else v.
func (s *seams) welded(v mesh.Vert) mesh.Vert {
	if s.onSeam.At(int(v)) {
		return v
	}
	if onSeam, ok := s.welder.Find(s.e.Position(v)); ok {
		return onSeam
	}
	return v
}

// appendPath adds the half-edges from a to b by way of every seam vertex between them. It depends on nothing else, so
// all the facets along a line split it alike. near, unless it is nil, has the indices of all that can be.
func (s *seams) appendPath(path []halfEdge, a, b mesh.Vert, near []int32) []halfEdge {
	const mostWorthScanning = 48
	if a == b {
		return path
	}
	s.watch.check()
	from, to := s.ends(halfEdge{min(a, b), max(a, b)})
	var buffer [8]mesh.Vert
	between := buffer[:0]
	try := func(i int32) {
		if v := s.verts[i]; v != a && v != b && s.onSegment(&s.points[i], &from, &to) {
			between = append(between, v)
		}
	}
	if near == nil || len(near) > mostWorthScanning {
		s.tree.Along(from, to, 0, try)
	} else {
		for _, i := range near {
			try(i)
		}
	}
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
