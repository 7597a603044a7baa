package boolean

import (
	"slices"
	"sync/atomic"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// Surface is some faces of a mesh, ready to be searched. Points within its margin of each other count as one.
type Surface struct {
	m      *mesh.Mesh
	faces  []mesh.Face
	margin float64
	tree   *boxtree.Tree             // its items are indices into faces
	facets []atomic.Pointer[[]facet] // of each face, made when first needed
}

// SurfaceOf takes faces that are sorted.
func SurfaceOf(m *mesh.Mesh, faces []mesh.Face, margin float64) *Surface {
	return &Surface{
		m:      m,
		faces:  faces,
		margin: margin,
		tree:   boxtree.OfFaces(m, faces, 2*margin),
		facets: make([]atomic.Pointer[[]facet], len(faces)),
	}
}

// setMargin takes one no wider than that which the surface was made with.
func (s *Surface) setMargin(margin float64) {
	if margin != s.margin {
		s.margin = margin
		clear(s.facets)
	}
}

// treeOfSurfaces has indices into surfaces as its items.
func treeOfSurfaces(surfaces []*Surface) *boxtree.Tree {
	boxes := make([]mesh.Box, len(surfaces))
	for i, s := range surfaces {
		if len(s.faces) > 0 {
			boxes[i] = s.tree.Box()
		}
	}
	return boxtree.New(boxes)
}

// acrossSurfaces gathers, on all cores and in a fixed order, what each two surfaces give whose boxes touch.
func acrossSurfaces[T any](surfaces []*Surface, gather func(a, b *Surface) []T) []T {
	tree := treeOfSurfaces(surfaces)
	pairs := boxtree.Pairs(tree, tree, func(pairs [][2]int32, i, j int32) [][2]int32 {
		return append(pairs, [2]int32{min(i, j), max(i, j)})
	})
	slices.SortFunc(pairs, func(p, q [2]int32) int { return slices.Compare(p[:], q[:]) })
	found := make([][]T, len(pairs))
	parallel.Ranges(len(pairs), 1, func(k, _ int) { found[k] = gather(surfaces[pairs[k][0]], surfaces[pairs[k][1]]) })
	return slices.Concat(found...)
}

// facetsOf gives every goroutine the same slice for the ith face, since a facet is known by its address.
func (s *Surface) facetsOf(i int32) []facet {
	if made := s.facets[i].Load(); made != nil {
		return *made
	}
	made := splitIntoFacets(s.m, s.faces[i], s.margin)
	s.facets[i].CompareAndSwap(nil, made)
	return *s.facets[i].Load()
}

// Winding is how many times the surface wraps p, which must be clear of it. The surface must be closed.
func (s *Surface) Winding(p vec) int { return s.windingAlong(p, s.wayOut(p)) }

// Windings is Winding for a few points that are near each other. It looks only at the faces on their way out.
func Windings(m *mesh.Mesh, points []vec) []int {
	zone := mesh.EmptyBox()
	for _, p := range points {
		zone.Add(p)
	}
	windings := make([]int, len(points))
	margin := Margin(m.Box(), m.Box())
	ray := shortestWayOut(zone, m.Box())
	faces := boxtree.FacesIn(m, ray.swept(boxtree.Grown(zone, margin), m.Box()))
	if len(faces) == 0 {
		return windings
	}
	s := SurfaceOf(m, faces, margin)
	for i, p := range points {
		windings[i] = s.windingAlong(p, ray)
	}
	return windings
}

func (s *Surface) wayOut(p vec) way { return shortestWayOut(boxOf(p), s.tree.Box()) }

// windingAlong counts the faces on one way out from p. The surface need hold no others.
func (s *Surface) windingAlong(p vec, ray way) (winding int) {
	s.tree.Near(ray.swept(boxOf(p), s.tree.Box()), func(i int32) {
		facets := s.facetsOf(i)
		for k := range facets {
			winding += facets[k].rayCrossings(p, ray)
		}
	})
	return winding
}

// probe is a point well inside a polygon, and the way that is out there.
type probe struct {
	at, normal vec
	clearance  float64 // about how far it is from the outline; zero if the polygon has no area
}

// ampleClearance is the clearance, in margins, at which a probe is as good as any.
const ampleClearance = 3000

// probeOf puts a probe in the triangle of a polygon that has the largest inscribed circle.
func probeOf(polygon []vec) (best probe) {
	// These barycentric coordinates are off the middle, where a symmetrical model has nothing of its own.
	const alongAB, alongAC = 0.3141, 0.3607
	var buffer [4]geom.Triangle
	for _, t := range geom.Triangulate(buffer[:0], polygon) {
		a := geom.Of(&polygon[t[0]])
		ab := geom.Of(&polygon[t[1]]).Sub(a)
		ac := geom.Of(&polygon[t[2]]).Sub(a)
		perimeter := ab.Len() + ac.Len() + ab.Sub(ac).Len()
		inradius := ab.Cross(ac).Len() / perimeter
		if inradius > best.clearance {
			best = probe{
				at:        a.Add(ab.Mul(alongAB)).Add(ac.Mul(alongAC)).Vec(),
				normal:    geom.Unit(ab.Cross(ac).Vec()),
				clearance: inradius,
			}
		}
	}
	return best
}

// probeByLongestEdge steps in from that edge of a flat polygon by a part of the way to the nearest other. It needs no
// triangles, and is nearly always good enough.
func probeByLongestEdge(polygon []planar.Point) (at planar.Point, clearance float64) {
	const alongEdge, inward = 0.3141, 0.3607
	next := func(i int) planar.Point { return polygon[(i+1)%len(polygon)] }
	longest := 0
	var edge planar.Point
	for i, p := range polygon {
		if side := next(i).Sub(p); side.LenSqr() > edge.LenSqr() {
			longest = i
			edge = side
		}
	}
	foot := polygon[longest].Add(edge.Mul(alongEdge))
	room := alongEdge * edge.Len()
	for i, p := range polygon {
		if i != longest {
			_, distance := planar.Along(foot, p, next(i))
			room = min(room, distance)
		}
	}
	left := planar.Point{-edge[1], edge[0]}.Normalize()
	return foot.Add(left.Mul(inward * room)), inward * room
}

// windingsAt gives the winding numbers just in front of a probe and just behind it.
func (s *Surface) windingsAt(p probe, ray way) (front, back int) {
	step := p.normal.Mul(2 * s.margin)
	return s.windingAlong(p.at.Add(step), ray), s.windingAlong(p.at.Sub(step), ray)
}

// containsSides reports whether the surface wraps the points just in front of a probe and just behind it.
func (s *Surface) containsSides(p probe, ray way) sides {
	front, back := s.windingsAt(p, ray)
	return sides{inFront: front != 0, behind: back != 0}
}

// WindingsBeside is how many times the surface wraps the points just in front of some faces and just behind them. They
// must all have the same answer, as those of a shell that crosses nothing do.
func (s *Surface) WindingsBeside(faces []mesh.Face) (front, back int) {
	p := s.probeAmong(faces)
	return s.windingsAt(p, s.wayOut(p.at))
}

// probeAmong finds a probe that has ample clearance, or else the best that some faces have.
func (s *Surface) probeAmong(faces []mesh.Face) (best probe) {
	for _, f := range faces {
		if best.clearance >= ampleClearance*s.margin {
			break
		}
		if p := probeOf(s.m.AppendPoints(nil, f)); p.clearance > best.clearance {
			best = p
		}
	}
	return best
}
