package boolean

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// end is an end of a contact: a vertex of the mesh, or else a new point.
type end struct {
	at   vec
	vert mesh.Vert // negative for a new point
	rank float64   // along the line
}

// contact is a segment that two facets share.
type contact struct {
	facets   [2]*facet
	ends     [2]end
	crossing bool // each facet passes through the other
}

// level says how a facet lies to another's plane.
type level struct {
	heights      []float64 // zero within the margin
	above, below bool
	on           int
}

func levelOf(f, to *facet, margin float64, room []float64) (l level) {
	for _, p := range f.points {
		h := to.height(p)
		if math.Abs(h) <= margin {
			h, l.on = 0, l.on+1
		}
		room = append(room, h)
		l.above = l.above || h > 0
		l.below = l.below || h < 0
	}
	l.heights = room
	return l
}

func (l *level) straddles() bool { return l.above && l.below }

func (l *level) flush() bool { return !l.above && !l.below }

func (l *level) meets() bool { return l.straddles() || l.on >= 2 && (l.above || l.below) }

// appendContacts passes over facets that are flush, unless both are of one surface. Between two solids, the neighbours of
// such facets draw the outline of their overlap; a surface can also fold back on itself.
func appendContacts(found []contact, f, g *facet, margin float64, oneSurface bool) []contact {
	if f.thin() || g.thin() {
		return found
	}
	var room [2][8]float64
	lf := levelOf(f, g, margin, room[0][:0])
	if !lf.meets() && !oneSurface {
		return found
	}
	lg := levelOf(g, f, margin, room[1][:0])
	if oneSurface && (lf.flush() || lg.flush()) {
		return appendOutline(appendOutline(found, f, g, margin), g, f, margin)
	} else if !lf.meets() || !lg.meets() {
		return found
	}
	if lf.on > lg.on { // an edge that lies in the other's plane is the surest line
		f, g, lf, lg = g, f, lg, lf
	}
	line := geom.Unit(f.plane.Normal.Cross(g.plane.Normal))
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range f.points {
		rank := p.Sub(g.plane.Origin).Dot(line)
		low, high = min(low, rank), max(high, rank)
	}
	ends := section(g, lg.heights, line)
	for i := 1; i < len(ends); i++ {
		a, b := ends[i-1], ends[i]
		if b.rank < low || a.rank > high || (len(ends) > 2 || !lg.straddles()) && !g.holds(a.at.Add(b.at).Mul(0.5), margin) {
			continue
		}
		found = appendClipped(found, f, g, a, b, margin, lf.straddles() && lg.straddles())
	}
	return found
}

// appendOutline adds the parts of the edges of g that lie on f.
func appendOutline(found []contact, f, g *facet, margin float64) []contact {
	reach := mesh.EmptyBox()
	for _, p := range f.points {
		reach.Add(p)
	}
	reach = boxtree.Grown(reach, margin)
	for i, p := range g.points {
		j := (i + 1) % len(g.points)
		edge := mesh.Box{Min: p, Max: p}
		edge.Add(g.points[j])
		if boxtree.Touch(&edge, &reach) && !f.hasEdge(g.verts[i], g.verts[j]) {
			found = appendClipped(found, f, g, end{at: p, vert: g.verts[i]}, end{at: g.points[j], vert: g.verts[j]}, margin, false)
		}
	}
	return found
}

// appendClipped adds the parts of a segment of g that lie on f, but for an edge that joins the two already.
func appendClipped(found []contact, f, g *facet, a, b end, margin float64, crossing bool) []contact {
	stops := stopsAlong(f, a, b, margin)
	for k := 1; k < len(stops); k++ {
		p, q := stops[k-1], stops[k]
		if q.at.Sub(p.at).Len() > margin && !(f.hasEdge(p.vert, q.vert) && g.hasEdge(p.vert, q.vert)) && f.holds(p.at.Add(q.at).Mul(0.5), margin) {
			found = append(found, contact{[2]*facet{f, g}, [2]end{p, q}, crossing})
		}
	}
	return found
}

func (f *facet) hasEdge(a, b mesh.Vert) bool {
	i := slices.Index(f.verts, a)
	n := len(f.verts)
	return i >= 0 && (f.verts[(i+1)%n] == b || f.verts[(i+n-1)%n] == b)
}

// section lists, along a line, where the outline of f has no height.
func section(f *facet, heights []float64, line vec) (ends []end) {
	for i, h := range heights {
		j := (i + 1) % len(heights)
		if h == 0 {
			ends = append(ends, end{at: f.points[i], vert: f.verts[i]})
		} else if h*heights[j] < 0 {
			a, b := i, j
			if h > 0 { // from below, so that the facet across this edge gets the very same point
				a, b = j, i
			}
			ends = append(ends, end{at: f.points[a].Add(f.points[b].Sub(f.points[a]).Mul(heights[a] / (heights[a] - heights[b]))), vert: -1})
		}
	}
	for i := range ends {
		ends[i].rank = ends[i].at.Sub(f.plane.Origin).Dot(line)
	}
	slices.SortStableFunc(ends, byRank)
	return ends
}

func byRank(a, b end) int { return cmp.Compare(a.rank, b.rank) }

// stopsAlong lists a, the places where the segment from there to b meets the outline of f, and b.
func stopsAlong(f *facet, a, b end, margin float64) []end {
	p, q := f.plane.Flatten(a.at), f.plane.Flatten(b.at)
	a.rank, b.rank = 0, 1
	stops := []end{a, b}
	near := func(point, from, to planar.Point) bool {
		_, distance := planar.Along(point, from, to)
		return distance <= margin
	}
	for i, c := range f.flat {
		j := (i + 1) % len(f.flat)
		d := f.flat[j]
		if s, distance := planar.Along(c, p, q); distance <= margin {
			stops = append(stops, end{f.points[i], f.verts[i], s})
		} else if s, t, cross := planar.Crossing(p, q, c, d); cross && !near(d, p, q) && !near(p, c, d) && !near(q, c, d) {
			stops = append(stops, end{f.points[i].Add(f.points[j].Sub(f.points[i]).Mul(t)), -1, s})
		}
	}
	slices.SortStableFunc(stops, byRank)
	return stops
}

// contacts finds where two surfaces meet, or one meets itself. With apart, faces that share a vertex are passed over.
func contacts(a, b *Surface, apart bool) []contact {
	return boxtree.Pairs(a.tree, b.tree, func(found []contact, i, j int32) []contact {
		if apart && neighbours(a.m, a.faces[i], b.faces[j]) {
			return found
		}
		these, those := a.facetsOf(i), b.facetsOf(j)
		for k := range these {
			for n := range those {
				found = appendContacts(found, &these[k], &those[n], a.margin, a == b)
			}
		}
		return found
	})
}

// neighbours reports two small faces with a vertex in common. Large ones can reach round to cross elsewhere.
func neighbours(m *mesh.Mesh, f, g mesh.Face) bool {
	if m.FaceSize(f) > 4 || m.FaceSize(g) > 4 {
		return false
	}
	var room, other [4]mesh.Vert
	verts := m.AppendVerts(room[:0], f)
	return slices.ContainsFunc(m.AppendVerts(other[:0], g), func(v mesh.Vert) bool { return slices.Contains(verts, v) })
}
