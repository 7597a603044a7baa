package boolean

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

type (
	vec = mgl64.Vec3
	// halfEdge runs from its first vertex to its second.
	halfEdge = [2]mesh.Vert
)

func reversed(h halfEdge) halfEdge { return halfEdge{h[1], h[0]} }

func midpoint(a, b vec) vec { return geom.Of(&a).Add(geom.Of(&b)).Mul(0.5).Vec() }

func lerp(a, b vec, t float64) vec { return geom.Of(&a).Add(geom.Of(&b).Sub(geom.Of(&a)).Mul(t)).Vec() }

func boxOf(first vec, others ...vec) mesh.Box {
	box := mesh.Box{Min: first, Max: first}
	for _, p := range others {
		box.Add(p)
	}
	return box
}

// facet is a flat face, or one triangle of a warped one. Its ith edge leaves its ith corner.
type facet struct {
	face   mesh.Face
	verts  []mesh.Vert
	points []vec
	plane  planar.Frame   // its normal is zero if the facet is degenerate
	flat   []planar.Point // points, in the plane
	index  *edgeIndex     // nil if it has few corners
	cuts   []halfEdge     // the seams on it, from their lower vertex
}

// edgeIndex keeps the cost of a question about a facet from growing with its corners.
type edgeIndex struct {
	tree  *boxtree.Tree
	edges map[mesh.Edge]bool
	warp  float64 // how far off the plane they reach
}

const mostCornersUnindexed = 48

// smallFace holds a triangle or a quad in one allocation.
type smallFace struct {
	facets []facet
	facet  [1]facet
	verts  [4]mesh.Vert
	points [4]vec
	flat   [4]planar.Point
}

// splitIntoFacets gives a face as one facet if it is flat, and otherwise as its triangles.
func splitIntoFacets(m *mesh.Mesh, face mesh.Face, margin float64) *[]facet {
	room := new(smallFace)
	room.facets = room.facet[:]
	whole := &room.facet[0]
	whole.face = face
	whole.verts = m.AppendVerts(room.verts[:0], face)
	whole.points = m.AppendPoints(room.points[:0], face)
	whole.flat = room.flat[:0]
	whole.findPlane(margin)
	if len(whole.verts) == 3 || (!whole.degenerate() && whole.farthestFrom(whole) <= margin/2) {
		whole.indexEdges()
		return &room.facets
	}
	var polygon mesh.Polygon
	m.Triangulate(face, &polygon)
	facets := make([]facet, len(polygon.Triangles))
	for i, t := range polygon.Triangles {
		facets[i] = facet{
			face:   face,
			verts:  []mesh.Vert{whole.verts[t[0]], whole.verts[t[1]], whole.verts[t[2]]},
			points: []vec{whole.points[t[0]], whole.points[t[1]], whole.points[t[2]]},
		}
		facets[i].findPlane(margin)
	}
	return &facets
}

func (f *facet) findPlane(margin float64) {
	lengthSquared := 0.0
	for i := range f.points {
		offset := geom.Of(&f.points[i]).Sub(geom.Of(&f.points[0]))
		lengthSquared = max(lengthSquared, offset.Dot(offset))
	}
	area := geom.VectorArea(f.points)
	if area.Len() <= margin*math.Sqrt(lengthSquared)/4 {
		return
	}
	f.plane = planar.FrameOf(geom.Mean(f.points), geom.Unit(area))
	f.flat = slices.Grow(f.flat, len(f.points))
	for _, p := range f.points {
		f.flat = append(f.flat, f.plane.Flatten(p))
	}
}

func (f *facet) indexEdges() {
	if len(f.verts) <= mostCornersUnindexed {
		return
	}
	boxes := make([]mesh.Box, len(f.verts))
	edges := make(map[mesh.Edge]bool, len(f.verts))
	for i := range boxes {
		boxes[i] = boxOf(f.points[i], f.points[f.next(i)])
		edges[mesh.EdgeOf(f.verts[i], f.verts[f.next(i)])] = true
	}
	f.index = &edgeIndex{tree: boxtree.New(boxes), edges: edges, warp: f.farthestFrom(f)}
}

// facetPairs yields each facet of one face with each of another.
func facetPairs(a, b []facet) iter.Seq2[*facet, *facet] {
	return func(yield func(f, g *facet) bool) {
		for i := range a {
			for j := range b {
				if !yield(&a[i], &b[j]) {
					return
				}
			}
		}
	}
}

func (f *facet) next(i int) int {
	if i+1 == len(f.verts) {
		return 0
	}
	return i + 1
}

// degenerate reports a facet that is too thin to have a plane.
func (f *facet) degenerate() bool { return len(f.flat) == 0 }

// height is the signed distance of p from the facet's plane.
func (f *facet) height(p *vec) float64 {
	return geom.Of(p).Sub(geom.Of(&f.plane.Origin)).Dot(geom.Of(&f.plane.Normal))
}

// farthestFrom is the greatest distance of a corner from another facet's plane.
func (f *facet) farthestFrom(other *facet) (distance float64) {
	for i := range f.points {
		distance = max(distance, math.Abs(other.height(&f.points[i])))
	}
	return distance
}

// everyEdge lists the edges of any facet that has no index.
var everyEdge = func() (edges [mostCornersUnindexed]int) {
	for i := range edges {
		edges[i] = i
	}
	return edges
}()

// edgesNear lists, in order, at least those edges that come within a margin of a segment of the plane.
func (f *facet) edgesNear(p, q planar.Point, margin float64) []int {
	if f.index == nil {
		return everyEdge[:len(f.verts)]
	}
	var edges []int
	reach := 2*(margin+f.index.warp) + 1e-12*f.plane.Origin.Len()
	f.index.tree.Along(f.plane.Lift(p), f.plane.Lift(q), reach, func(i int32) { edges = append(edges, int(i)) })
	slices.Sort(edges)
	return edges
}

// contains reports whether p lies over the facet, or within a margin of its outline.
func (f *facet) contains(p vec, margin float64) bool {
	from := f.plane.Flatten(p)
	beyond := from
	if f.index != nil {
		beyond[0] = f.index.tree.Box().Size().Len()
	}
	edges := f.edgesNear(from, beyond, margin)
	inside := false
	for _, i := range edges {
		if planar.RayCrosses(from, f.flat[i], f.flat[f.next(i)]) {
			inside = !inside
		}
	}
	return inside || slices.ContainsFunc(edges, func(i int) bool {
		return planar.Near(from, f.flat[i], f.flat[f.next(i)], margin)
	})
}

func (f *facet) hasEdge(a, b mesh.Vert) bool {
	if a == noVert || b == noVert {
		return false
	}
	if f.index != nil {
		return f.index.edges[mesh.EdgeOf(a, b)]
	}
	i := slices.Index(f.verts, a)
	if i < 0 {
		return false
	}
	n := len(f.verts)
	return f.verts[f.next(i)] == b || f.verts[(i+n-1)%n] == b
}

// rayCrossings counts how a ray from p passes through the facet: 1 from back to front, and -1 the other way.
func (f *facet) rayCrossings(p vec, ray way) int {
	winding := f.windingAbout(p, ray)
	ahead := float64(winding)*f.height(&p) < 0
	if f.degenerate() {
		ahead = ray.leads(f.points[0], p)
	}
	if !ahead {
		return 0
	}
	return winding
}

// windingAbout is the winding number of the outline about a ray. Each edge is worked out from its lower end, so the
// two facets along it always agree on which side the ray is.
func (f *facet) windingAbout(p vec, ray way) (winding int) {
	u, v := ray.across()
	count := func(i int32) {
		low := &f.points[i]
		high := &f.points[f.next(int(i))]
		sign := 1
		if low[v] > high[v] {
			low, high = high, low
			sign = -1
		}
		if low[v] <= p[v] && p[v] < high[v] {
			edge := planar.Point{high[u] - low[u], high[v] - low[v]}
			toPoint := planar.Point{p[u] - low[u], p[v] - low[v]}
			if planar.Cross(edge, toPoint) > 0 {
				winding += sign
			}
		}
	}
	if f.index == nil {
		for i := range int32(len(f.points)) {
			count(i)
		}
		return winding
	}
	level := f.index.tree.Box()
	level.Min[v] = p[v]
	level.Max[v] = p[v]
	f.index.tree.Near(level, count)
	return winding
}
