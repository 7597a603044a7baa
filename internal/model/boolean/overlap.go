package boolean

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/inside"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// overlapsItself reports faces that meet, or a shell that does not have the solid behind it and nothing in front.
func overlapsItself(w *watch, m *mesh.Mesh) bool {
	if zones, ok := uncheckedZones(w, m); ok {
		return slices.ContainsFunc(zones, func(zone mesh.Box) bool { return overlapsIn(w, m, zone) })
	}
	if isStarShaped(w, m) {
		return false
	}
	s := wholeSurface(m, 1)
	if len(selfContacts(w, s)) > 0 {
		return true
	}
	if isConnected(m) && m.Volume(mgl64.Ident4()) > 0 {
		return false // the usual mesh is spared the search for shells
	}
	for _, shell := range region.Shells(m) {
		w.check()
		if front, back := s.WindingsBeside(shell); front != 0 || back != 1 {
			return true
		}
	}
	return false
}

// uncheckedZones gives boxes outside which m wraps just what an ancestor did that was free of overlaps. It reports
// false if there is no such ancestor, or if searching all of m is as quick.
//
// The faces that have come and gone make closed surfaces, and the winding numbers have changed only inside those.
func uncheckedZones(w *watch, m *mesh.Mesh) (zones []mesh.Box, ok bool) {
	const facesPerZone = 500 // which take as long to search as a zone takes to find
	old := m.Inside(inside.Key{}).OverlapFreeAncestor()
	changed, related := m.ChangedFaces(old)
	if !related {
		return nil, false
	}
	var before, after []vec
	changed = slices.DeleteFunc(changed, func(f mesh.Face) bool {
		w.check()
		before = old.AppendPoints(before[:0], f)
		after = m.AppendPoints(after[:0], f)
		return slices.Equal(before, after) && old.FirstCorner(f) == m.FirstCorner(f)
	})
	if len(changed) > m.Counts().Faces/8 {
		return nil, false
	}

	sets := geom.NewSets(len(changed))
	users := map[mesh.Vert]int32{}
	for i, f := range changed {
		w.check()
		for _, v := range m.AppendVerts(old.AppendVerts(nil, f), f) {
			if user, used := users[v]; used {
				sets.Join(user, int32(i))
			}
			users[v] = int32(i)
		}
	}
	zoneOf := make([]int, len(changed)) // by the first face of a set
	for i, f := range changed {
		first := sets.Find(int32(i))
		if int(first) == i {
			zoneOf[i] = len(zones)
			zones = append(zones, mesh.EmptyBox())
		}
		zone := &zones[zoneOf[first]]
		*zone = zone.Join(boxtree.BoxOf(old, f)).Join(boxtree.BoxOf(m, f))
	}
	return zones, len(zones) <= 1+m.Counts().Faces/facesPerZone
}

// overlapsIn is overlapsItself for the faces in a box.
func overlapsIn(w *watch, m *mesh.Mesh, zone mesh.Box) bool {
	margin := Margin(m.Box(), m.Box())
	s := SurfaceOf(m, boxtree.FacesIn(m, boxtree.Grown(zone, 8*margin)), margin)
	if len(selfContacts(w, s)) > 0 {
		return true
	}
	joins := func(mesh.Corner) bool {
		w.check()
		return true
	}
	for _, patch := range rewire.Groups(edit.Begin(m, mgl64.Ident4()), s.faces, joins) {
		w.check()
		p := s.probeAmong(patch)
		ray := shortestWayOut(boxOf(p.at), m.Box())
		onTheWay := boxtree.FacesIn(m, ray.swept(boxtree.Grown(boxOf(p.at), 8*margin), m.Box()))
		if front, back := SurfaceOf(m, onTheWay, margin).windingsAt(p, ray); front != 0 || back != 1 {
			return true
		}
	}
	return false
}

// isStarShaped reports a closed mesh of which every triangle looks away from the centre, and just one lies on some ray
// from there. Every ray then meets just one, so the mesh cannot overlap itself. Most tools are like that.
func isStarShaped(w *watch, m *mesh.Mesh) bool {
	const leastSine = 1e-4 // at which a ray may meet a triangle
	ray := geom.Of(&nudgeDirection)
	middle := m.Box().Centre()
	centre := geom.Of(&middle)
	least := leastSine * m.Box().Size().Len()
	hits := 0
	var polygon mesh.Polygon
	for f := range m.Faces() {
		w.check()
		m.Triangulate(f, &polygon)
		for _, t := range polygon.Triangles {
			a := geom.Of(&polygon.Points[t[0]]).Sub(centre)
			b := geom.Of(&polygon.Points[t[1]]).Sub(centre)
			c := geom.Of(&polygon.Points[t[2]]).Sub(centre)
			normal := b.Sub(a).Cross(c.Sub(a))
			if normal.Dot(a) <= least*normal.Len() {
				return false
			}
			// A ray that grazes an edge counts for the triangles on both sides.
			slack := -1e-6 * least * least
			if a.Cross(b).Dot(ray) > slack && b.Cross(c).Dot(ray) > slack && c.Cross(a).Dot(ray) > slack {
				hits++
			}
		}
	}
	return hits == 1
}

// selfContacts is a quicker contacts(s, s) that passes over small faces with a vertex in common. Large ones can reach
// round to cross elsewhere.
func selfContacts(w *watch, s *Surface) []contact {
	corners := make([]smallCorners, len(s.faces))
	parallel.Ranges(len(s.faces), 4096, func(lo, hi int) {
		w.check()
		for i := lo; i < hi; i++ {
			corners[i] = smallCornersOf(s.m, s.faces[i])
		}
	})
	return boxtree.Pairs(s.tree, s.tree, func(found []contact, i, j int32) []contact {
		w.check()
		if corners[i].meet(&corners[j]) || s.areApart(&corners[i], &corners[j]) {
			return found
		}
		return appendFaceContacts(w, found, s, s, i, j)
	})
}

// smallCorners are the vertices of a quad, or of a triangle with the last repeated. A larger face has noVert.
type smallCorners [4]mesh.Vert

func smallCornersOf(m *mesh.Mesh, f mesh.Face) (corners smallCorners) {
	size := m.FaceSize(f)
	if size > len(corners) {
		return smallCorners{noVert, noVert, noVert, noVert}
	}
	m.AppendVerts(corners[:0], f)
	corners[3] = corners[size-1]
	return corners
}

func (c *smallCorners) meet(other *smallCorners) bool {
	for _, v := range c {
		if v == other[0] || v == other[1] || v == other[2] || v == other[3] {
			return v != noVert
		}
	}
	return false
}

// areApart is a quick test for two small faces that lie side by side, with a gap beyond an edge of one of them.
func (s *Surface) areApart(f, g *smallCorners) bool {
	if f[0] == noVert || g[0] == noVert {
		return false
	}
	var pointsF, pointsG [4]vec
	for i := range f {
		pointsF[i] = s.m.Position(f[i])
		pointsG[i] = s.m.Position(g[i])
	}
	return isBeyondAnEdge(&pointsF, &pointsG, 4*s.margin) || isBeyondAnEdge(&pointsG, &pointsF, 4*s.margin)
}

// isBeyondAnEdge reports whether a gap parts two quads, along the way out from some edge of the first.
func isBeyondAnEdge(f, g *[4]vec, gap float64) bool {
	normal := geom.Of(&f[2]).Sub(geom.Of(&f[0])).Cross(geom.Of(&f[3]).Sub(geom.Of(&f[1])))
	for i := range f {
		from := geom.Of(&f[i])
		out := geom.Of(&f[(i+1)%4]).Sub(from).Cross(normal)
		beyond := func(p *vec) float64 { return geom.Of(p).Sub(from).Dot(out) }
		if beyond(&g[0]) <= 0 {
			continue
		}
		end := max(0, beyond(&f[(i+2)%4]), beyond(&f[(i+3)%4]))
		if min(beyond(&g[0]), beyond(&g[1]), beyond(&g[2]), beyond(&g[3]))-end > gap*out.Len() {
			return true
		}
	}
	return false
}

// isConnected reports whether faces join all the vertices of m into one component.
func isConnected(m *mesh.Mesh) bool {
	sets := geom.NewSets(m.VertLimit())
	components := m.Counts().Verts
	var verts []mesh.Vert
	for f := range m.Faces() {
		verts = m.AppendVerts(verts[:0], f)
		for _, v := range verts[1:] {
			components -= sets.Join(int32(verts[0]), int32(v))
		}
	}
	return components == 1
}
