package arrange

import (
	"slices"

	"github.com/scorp/scorp/internal/model/trimesh"
)

// segment joins two points, by their indices.
type segment [2]int32

// span is a segment of a triangle, whose ends have no indices yet.
type span struct {
	triangle int32
	ends     [2]*point
}

// findSeams gives each triangle the points and segments that it has in common with others.
func (a *arrangement) findSeams(contacts []trimesh.Contact) error {
	found := make([][]span, len(contacts))
	err := a.each(len(contacts), func(i int) { found[i] = a.spansOf(contacts[i].A, contacts[i].B) })
	if err != nil {
		return err
	}
	// A point that is worked out may turn out to be a vertex, so those come first.
	for _, c := range contacts {
		for _, v := range slices.Concat(a.mesh.Triangles[c.A][:], a.mesh.Triangles[c.B][:]) {
			if near := a.points[v].near; a.byNear[near] == nil {
				a.byNear[near] = []int32{v}
			}
		}
	}
	for _, spans := range found {
		if err := a.progress(); err != nil {
			return err
		}
		for _, s := range spans {
			from, to := a.indexOf(s.ends[0]), a.indexOf(s.ends[1])
			a.seams[s.triangle] = append(a.seams[s.triangle], segment{min(from, to), max(from, to)})
		}
	}
	return nil
}

// indexOf gives equal points one index.
func (a *arrangement) indexOf(p *point) int32 {
	for _, i := range a.byNear[p.near] {
		if a.order(a.points[i], p) == 0 {
			return i
		}
	}
	i := int32(len(a.points))
	a.points = append(a.points, p)
	a.byNear[p.near] = append(a.byNear[p.near], i)
	return i
}

// spansOf gives what two triangles have in common, once for each.
func (a *arrangement) spansOf(i, j int32) []span {
	first, second := a.mesh.Place(i), a.mesh.Place(j)
	sides := second.SidesOf(&first)
	if sides.IsCoplanar() {
		return slices.Concat(a.edgesWithin(&first, &second, i), a.edgesWithin(&second, &first, j))
	}
	ends := append(a.hits(&first, &second, sides), a.hits(&second, &first, first.SidesOf(&second))...)
	common := a.extremes(ends)
	return []span{{i, common}, {j, common}}
}

// extremes gives the two ends of some points that are in line.
func (a *arrangement) extremes(points []*point) [2]*point {
	return [2]*point{slices.MinFunc(points, a.order), slices.MaxFunc(points, a.order)}
}

// hits lists the corners of a triangle that lie on another, and the points at which its edges pass through that.
func (a *arrangement) hits(t, other *trimesh.Placed, sides trimesh.Sides) []*point {
	var hits []*point
	corners := a.cornersOf(t.Indices)
	for k := range 3 {
		next := (k + 1) % 3
		if sides[k] == 0 && other.Covers(t.Corners[k]) {
			hits = append(hits, corners[k])
		}
		if sides[k]*sides[next] < 0 && other.IsPiercedBy(t.Corners[k], t.Corners[next]) {
			hits = append(hits, a.cut(corners[k], corners[next], a.planeThrough(a.cornersOf(other.Indices))))
		}
	}
	return hits
}

// edgesWithin clips the edges of another triangle of its plane to t, which has an index.
func (a *arrangement) edgesWithin(t, other *trimesh.Placed, index int32) []span {
	var spans []span
	axis := int(t.Axis)
	corners, otherCorners := a.cornersOf(t.Indices), a.cornersOf(other.Indices)
	for k, from := range otherCorners {
		to := otherCorners[(k+1)%3]
		var within []*point
		for _, end := range [2]*point{from, to} {
			if t.Covers(&end.near) {
				within = append(within, end)
			}
		}
		for c, corner := range corners {
			if a.turn(axis, from, to, corner) == 0 && a.order(from, corner)*a.order(corner, to) > 0 {
				within = append(within, corner)
			}
			if p := a.crossing(axis, from, to, corner, corners[(c+1)%3]); p != nil {
				within = append(within, p)
			}
		}
		if within != nil {
			spans = append(spans, span{index, a.extremes(within)})
		}
	}
	return spans
}

// crossing is where the segments pq and rs, which are in one plane, pass through each other, or nil if they do not.
func (a *arrangement) crossing(axis int, p, q, r, s *point) *point {
	if p == r || p == s || q == r || q == s {
		return nil
	}
	if a.turn(axis, p, q, r)*a.turn(axis, p, q, s) >= 0 || a.turn(axis, r, s, p)*a.turn(axis, r, s, q) >= 0 {
		return nil
	}
	return a.cut(p, q, a.planeAlong(axis, r, s))
}
