package hull

import (
	"math"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// merger joins the triangles of each plane into a polygon.
type merger struct {
	*surface
	flush   []uint8 // per triangle, a bit for each side across which the plane goes on
	groupOf []int32 // per triangle, one more than the first of its group; zero until it has one
	group   []int32
	outline []halfEdge
}

// polygons lists the faces. A group of triangles that would not make a flat, strictly convex polygon stays as it is.
func (s *surface) polygons() mesh.Data {
	n := len(s.triangles)
	m := merger{surface: s, flush: make([]uint8, n), groupOf: make([]int32, n)}
	parallel.Ranges(n, 1<<13, m.findFlushSides)
	d := mesh.Data{Positions: s.points, FaceSizes: make([]int32, 0, n), Corners: make([]mesh.Vert, 0, 3*n)}
	for first := range int32(n) {
		if s.triangles[first].deleted || m.groupOf[first] != 0 {
			continue
		}
		m.gatherGroup(first)
		if len(m.group) > 1 && m.traceOutline() && m.isConvexPolygon() {
			d.FaceSizes = append(d.FaceSizes, int32(len(m.outline)))
			for _, h := range m.outline {
				d.Corners = append(d.Corners, mesh.Vert(s.tail(h)))
			}
			continue
		}
		for _, t := range m.group {
			verts := &s.triangles[t].verts
			d.AddFace(mesh.Vert(verts[0]), mesh.Vert(verts[1]), mesh.Vert(verts[2]))
			m.groupOf[t] = t + 1
		}
	}
	return d
}

func (m *merger) findFlushSides(lo, hi int) {
	for t := int32(lo); t < int32(hi); t++ {
		if m.triangles[t].deleted {
			continue
		}
		for corner := range 3 {
			if h := halfEdgeOf(t, corner); h < m.twin(h) && m.isFlushAcross(h) {
				m.flush[t] |= 1 << corner
			}
		}
	}
}

// isFlushAcross reports whether the smaller of the triangles at an edge lies in the plane of the larger.
func (m *merger) isFlushAcross(h halfEdge) bool {
	const leastCosine = 0.999 // a very narrow triangle is near any plane through its edge
	origin := m.at(m.tail(h))
	along := m.at(m.head(h)).Sub(origin)
	toApex := m.at(m.tail(h.prev())).Sub(origin)
	toOtherApex := m.at(m.tail(m.twin(h).prev())).Sub(origin)
	normal := along.Cross(toApex)
	other := toOtherApex.Cross(along)
	volume := normal.Dot(toOtherApex)
	tolerance := m.margin / 2
	if volume*volume > tolerance*tolerance*max(normal.Dot(normal), other.Dot(other)) {
		return false
	}
	return normal.Dot(other) > leastCosine*normal.Len()*other.Len()
}

// isFlush looks at the lower half-edge of the pair, which holds the bit.
func (m *merger) isFlush(h halfEdge) bool {
	h = min(h, m.twin(h))
	return m.flush[h.triangle()]&(1<<(h&3)) != 0
}

func (m *merger) gatherGroup(first int32) {
	m.group = append(m.group[:0], first)
	m.groupOf[first] = first + 1
	for i := 0; i < len(m.group); i++ {
		for corner := range 3 {
			h := halfEdgeOf(m.group[i], corner)
			if t := m.twin(h).triangle(); m.isFlush(h) && m.groupOf[t] == 0 {
				m.groupOf[t] = first + 1
				m.group = append(m.group, t)
			}
		}
	}
}

func (m *merger) groupAcross(h halfEdge) int32 { return m.groupOf[m.twin(h).triangle()] }

// traceOutline reports whether the group has just one. It starts at the end of a diagonal, so that a quad is split
// again as it was, and stays exactly convex.
func (m *merger) traceOutline() bool {
	isInner := func(h halfEdge) bool { return m.groupAcross(h) == m.groupOf[m.group[0]] }
	start := halfEdge(none)
	sides := 0
	for _, t := range m.group {
		for corner := range 3 {
			if h := halfEdgeOf(t, corner); !isInner(h) {
				sides++
				if isInner(h.prev()) {
					start = h
				}
			}
		}
	}
	m.outline = m.outline[:0]
	for h := start; h != none; {
		m.outline = append(m.outline, h)
		h = h.next()
		for isInner(h) {
			h = m.twin(h).next()
		}
		if h == start {
			return len(m.outline) == sides
		}
	}
	return false
}

// isConvexPolygon reports whether the group lies in the plane of its largest triangle, and turns left at every corner
// by enough that no three corners make a sliver.
func (m *merger) isConvexPolygon() bool {
	var normal, origin geom.XYZ
	for _, t := range m.group {
		if n := m.normal(t); n.Dot(n) > normal.Dot(normal) {
			normal = n
			origin = m.at(m.triangles[t].verts[0])
		}
	}
	normal = normal.Mul(1 / normal.Len())
	for _, t := range m.group {
		for _, v := range m.triangles[t].verts {
			if math.Abs(m.at(v).Sub(origin).Dot(normal)) > m.margin/2 {
				return false
			}
		}
	}
	arriving := m.outline[len(m.outline)-1]
	for _, leaving := range m.outline {
		before := m.at(m.tail(arriving))
		chord := m.at(m.head(leaving)).Sub(before)
		if m.at(m.tail(leaving)).Sub(before).Cross(chord).Dot(normal) <= m.margin/10*chord.Len() {
			return false
		}
		// Two polygons that shared both edges at a corner could be given the same diagonal.
		if other := m.groupAcross(arriving); other != 0 && other == m.groupAcross(leaving) {
			return false
		}
		arriving = leaving
	}
	return true
}
