package hull

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/exact"
)

// quickhull grows a tetrahedron. Each triangle lists some points in front of it. The farthest of a list becomes the
// apex of a cone, which replaces the triangles that it sees and inherits their points.
type quickhull struct {
	*surface
	size      float64   // no two points are further apart
	tolerance float64   // a point must be further than this in front of a triangle to be listed
	lists     [][]int32 // of points, the farthest first
	freeLists []int32
	waiting   int     // how many points are in lists
	pending   []int32 // triangles that were given a list
	free      []int32 // deleted triangles

	// These belong to the cone that is being added.
	horizon []halfEdge // of the triangles that stay, in order round the cone
	orphans []int32    // the points of the triangles that go
	cone    []plane
	lastHit int // the plane of the cone that took the last point
	fetched [128]geom.XYZ
}

// plane is that of a new triangle. Heights over it are scaled by the length of its normal.
type plane struct {
	triangle int32
	normal   geom.XYZ
	origin   geom.XYZ
	// A point no higher than low is not listed, and one over high is. Between them, rounding hides which side it is on.
	low, high float64
	list      int32   // or none
	farthest  float64 // the height of the first point in its list
}

// wrap makes s the hull of some of its points.
func (s *surface) wrap(verts []int32, progress func(float64) error) error {
	const (
		conesPerReport = 1 << 12
		// Going breadth first within a batch keeps the triangles in shape, and finishing one batch before the next
		// keeps the work in the cache.
		batchSize = 512
	)
	q := quickhull{surface: s, waiting: len(verts)}
	if err := q.start(verts); err != nil {
		return err
	}
	batches := [][]int32{q.pending}
	for cones := 0; len(batches) > 0; {
		batch := batches[len(batches)-1]
		batches = batches[:len(batches)-1]
		q.pending = nil
		for _, t := range batch {
			if q.triangles[t].outside == none {
				continue
			}
			if cones%conesPerReport == 0 {
				if err := progress(1 - float64(q.waiting)/float64(len(verts))); err != nil {
					return err
				}
			}
			q.addCone(t)
			cones++
		}
		batches = slices.AppendSeq(batches, slices.Chunk(q.pending, batchSize))
	}
	return nil
}

// start makes a large tetrahedron, and lists the points outside it.
func (q *quickhull) start(verts []int32) error {
	extremes := q.extremes(verts)
	q.size = q.boxOf(extremes).Size().Len()
	a, b := extremes[0][0], extremes[0][1]
	for _, ends := range extremes {
		if q.at(ends[1]).Sub(q.at(ends[0])).Len() > q.at(b).Sub(q.at(a)).Len() {
			a, b = ends[0], ends[1]
		}
	}
	origin := q.at(a)
	along := q.at(b).Sub(origin)
	c, _ := q.farthest(verts, func(p geom.XYZ) float64 {
		across := along.Cross(p.Sub(origin))
		return across.Dot(across)
	})
	normal := along.Cross(q.at(c).Sub(origin))
	d, height := q.farthest(verts, func(p geom.XYZ) float64 { return math.Abs(normal.Dot(p.Sub(origin))) })
	side := exact.Orient3D(&q.points[a], &q.points[b], &q.points[c], &q.points[d])
	least := 10 * q.margin
	if side == 0 || height <= least*normal.Len() || normal.Len() <= least*along.Len() {
		return errFlat
	}
	if side > 0 {
		b, c = c, b
	}
	q.inside = geom.Mean([]mgl64.Vec3{q.points[a], q.points[b], q.points[c], q.points[d]})

	// Beyond a sharp rim, a point can be near both planes and far from the solid. So a thin cloud gets less tolerance.
	thickness := height / normal.Len()
	q.tolerance = q.margin / 10 * thickness / q.size

	q.triangles = append(q.triangles[:0], triangle{verts: [3]int32{a, b, c}, outside: none})
	q.horizon = []halfEdge{2, 1, 0}
	q.raiseCone(d)
	q.cone = append(q.cone, q.planeOf(0))
	q.assignAll(verts)
	q.queueCone()
	return nil
}

func (s *surface) farthest(verts []int32, distance func(geom.XYZ) float64) (best int32, most float64) {
	best = verts[0]
	for _, v := range verts {
		if d := distance(s.at(v)); d > most {
			best, most = v, d
		}
	}
	return best, most
}

// addCone adds the farthest point of a triangle to the hull.
func (q *quickhull) addCone(t int32) {
	q.horizon = q.horizon[:0]
	q.orphans = q.orphans[:0]
	q.delete(t)
	apex := q.orphans[0]
	q.waiting--
	for corner := range 3 {
		q.findHorizon(halfEdgeOf(t, corner), &q.points[apex])
	}
	q.raiseCone(apex)
	q.assignAll(q.orphans[1:])
	q.queueCone()
}

func (q *quickhull) delete(t int32) {
	gone := &q.triangles[t]
	if gone.outside != none {
		q.orphans = append(q.orphans, q.lists[gone.outside]...)
		q.freeLists = append(q.freeLists, gone.outside)
	}
	gone.outside = none
	gone.deleted = true
	q.free = append(q.free, t)
}

// findHorizon crosses an edge of a deleted triangle, and deletes what the apex sees beyond it. Going depth first meets
// the horizon in order.
func (q *quickhull) findHorizon(from halfEdge, apex *mgl64.Vec3) {
	h := q.twin(from)
	t := &q.triangles[h.triangle()]
	if t.deleted {
		return
	}
	if exact.Orient3D(&q.points[t.verts[0]], &q.points[t.verts[1]], &q.points[t.verts[2]], apex) <= 0 {
		q.horizon = append(q.horizon, h)
		return
	}
	q.delete(h.triangle())
	q.findHorizon(h.next(), apex)
	q.findHorizon(h.prev(), apex)
}

// raiseCone joins the horizon to an apex.
func (q *quickhull) raiseCone(apex int32) {
	q.cone = q.cone[:0]
	q.lastHit = 0
	for _, h := range q.horizon {
		t := q.allocate()
		q.triangles[t] = triangle{verts: [3]int32{q.head(h), q.tail(h), apex}, outside: none}
		q.join(halfEdgeOf(t, 0), h)
		q.cone = append(q.cone, q.planeOf(t))
	}
	before := q.cone[len(q.cone)-1].triangle
	for i := range q.cone {
		t := q.cone[i].triangle
		q.join(halfEdgeOf(before, 1), halfEdgeOf(t, 2))
		before = t
	}
}

func (q *quickhull) allocate() int32 {
	if last := len(q.free) - 1; last >= 0 {
		t := q.free[last]
		q.free = q.free[:last]
		return t
	}
	n := len(q.triangles)
	if n == cap(q.triangles) {
		// Append would copy a large hull many times. Each point that waits adds two triangles at most.
		q.triangles = slices.Grow(q.triangles, min(3*n, 2*q.waiting)+2)
	}
	q.triangles = q.triangles[:n+1]
	return int32(n)
}

func (q *quickhull) planeOf(t int32) plane {
	const heightError = 2e-15 // as a share of the product of the lengths of the three vectors in a height
	verts := &q.triangles[t].verts
	origin := q.at(verts[0])
	u := q.at(verts[1]).Sub(origin)
	v := q.at(verts[2]).Sub(origin)
	normal := u.Cross(v)
	rounding := heightError * math.Sqrt(u.Dot(u)*v.Dot(v)) * q.size
	tolerance := q.tolerance * normal.Len()
	if tolerance < rounding {
		return plane{triangle: t, normal: normal, origin: origin, list: none, low: -rounding, high: rounding}
	}
	return plane{triangle: t, normal: normal, origin: origin, list: none, low: tolerance, high: tolerance}
}

// assignAll fetches a block of points before it looks at any, so that their misses of the cache overlap.
func (q *quickhull) assignAll(verts []int32) {
	for block := range slices.Chunk(verts, len(q.fetched)) {
		for i, v := range block {
			q.fetched[i] = q.at(v)
		}
		for i, v := range block {
			q.assign(v, q.fetched[i])
		}
	}
}

// assign lists a point with a triangle of the cone that it is in front of, if there is one.
func (q *quickhull) assign(v int32, point geom.XYZ) {
	i := q.lastHit
	for range q.cone {
		p := &q.cone[i]
		height := p.normal.Dot(point.Sub(p.origin))
		if height > p.low && (height > p.high || q.sees(v, p.triangle)) {
			q.list(v, p, height)
			q.lastHit = i
			return
		}
		i++
		if i == len(q.cone) {
			i = 0
		}
	}
	q.waiting--
}

func (s *surface) sees(v, t int32) bool {
	verts := &s.triangles[t].verts
	return exact.Orient3D(&s.points[verts[0]], &s.points[verts[1]], &s.points[verts[2]], &s.points[v]) > 0
}

// list keeps the farthest point first.
func (q *quickhull) list(v int32, p *plane, height float64) {
	if p.list == none {
		p.list = q.emptyList()
	}
	list := append(q.lists[p.list], v)
	if height > p.farthest {
		list[0], list[len(list)-1] = v, list[0]
		p.farthest = height
	}
	q.lists[p.list] = list
}

func (q *quickhull) emptyList() int32 {
	last := len(q.freeLists) - 1
	if last < 0 {
		q.lists = append(q.lists, nil)
		return int32(len(q.lists) - 1)
	}
	list := q.freeLists[last]
	q.freeLists = q.freeLists[:last]
	q.lists[list] = q.lists[list][:0]
	return list
}

// queueCone hands the new triangles their lists.
func (q *quickhull) queueCone() {
	for i := range q.cone {
		if p := &q.cone[i]; p.list != none {
			q.triangles[p.triangle].outside = p.list
			q.pending = append(q.pending, p.triangle)
		}
	}
}
