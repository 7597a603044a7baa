package boolean

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// contact is a segment that two facets share.
type contact struct {
	facets [2]*facet
	ends   [2]endpoint
}

// endpoint is an end of a contact: a vertex of the mesh, or else a new point.
type endpoint struct {
	at    vec
	vert  mesh.Vert // noVert for a new point
	along float64   // orders the endpoints on one line
}

const noVert mesh.Vert = -1

func compareAlong(a, b endpoint) int { return cmp.Compare(a.along, b.along) }

func (f *facet) corner(i int) endpoint { return endpoint{at: f.points[i], vert: f.verts[i]} }

// contacts finds where two surfaces meet, or one meets itself.
func contacts(w *watch, a, b *Surface) []contact {
	return boxtree.Pairs(a.tree, b.tree, func(found []contact, i, j int32) []contact {
		return appendFaceContacts(w, found, a, b, i, j)
	})
}

// appendFaceContacts adds the contacts between the ith face of a and the jth of b.
func appendFaceContacts(w *watch, found []contact, a, b *Surface, i, j int32) []contact {
	for f, g := range facetPairs(a.facetsOf(i), b.facetsOf(j)) {
		w.check()
		found = appendFacetContacts(found, f, g, a.margin, a == b)
	}
	return found
}

// planeSides says how the corners of a facet lie to another's plane.
type planeSides struct {
	heights      []float64 // of each corner; zero within the margin
	above, below bool      // whether any corner is
	onPlane      int
}

// sidesOf classifies the corners of f against the plane of other. It appends their heights to buffer.
func sidesOf(f, other *facet, margin float64, buffer []float64) (s planeSides) {
	for i := range f.points {
		height := other.height(&f.points[i])
		switch {
		case height > margin:
			s.above = true
		case height < -margin:
			s.below = true
		default:
			height = 0
			s.onPlane++
		}
		buffer = append(buffer, height)
	}
	s.heights = buffer
	return s
}

func (s *planeSides) straddles() bool { return s.above && s.below }

func (s *planeSides) coplanar() bool { return !s.above && !s.below }

// meetsInLine reports a facet that passes through the plane, or stands on it with two corners or more.
func (s *planeSides) meetsInLine() bool { return s.straddles() || (s.onPlane >= 2 && !s.coplanar()) }

// appendFacetContacts passes over facets that are coplanar, unless both are of one surface. Between two solids, the
// neighbours of such facets draw the outline of their overlap; a surface can also fold back on itself.
func appendFacetContacts(found []contact, f, g *facet, margin float64, oneSurface bool) []contact {
	if f.degenerate() || g.degenerate() {
		return found
	}
	var bufferF, bufferG [fewCorners]float64
	if large, small, ok := largeAndSteep(f, g); ok {
		// Only the small facet is measured. At such an angle its section is as sure a line as any.
		if sides := sidesOf(small, large, margin, bufferG[:0]); sides.meetsInLine() {
			return appendSection(found, large, small, &sides, margin)
		}
		return found
	}
	sidesF := sidesOf(f, g, margin, bufferF[:0])
	if !sidesF.meetsInLine() && !oneSurface {
		return found
	}
	sidesG := sidesOf(g, f, margin, bufferG[:0])
	if oneSurface && (sidesF.coplanar() || sidesG.coplanar()) {
		found = appendOutline(found, f, g, margin)
		return appendOutline(found, g, f, margin)
	}
	if !sidesF.meetsInLine() || !sidesG.meetsInLine() {
		return found
	}
	if sidesF.onPlane > sidesG.onPlane { // an edge that lies in the other's plane is the surest line
		return appendSection(found, g, f, &sidesF, margin)
	}
	return appendSection(found, f, g, &sidesG, margin)
}

// largeAndSteep orders two facets by their corners, if one has many and they are far from parallel.
func largeAndSteep(f, g *facet) (large, small *facet, ok bool) {
	const leastSine = 0.01
	if len(f.verts) < len(g.verts) {
		f, g = g, f
	}
	return f, g, len(f.verts) > fewCorners && f.plane.Normal.Cross(g.plane.Normal).Len() > leastSine
}

const fewCorners = 8

// appendSection cuts g by the plane of f, and adds the parts of that section that lie on f.
func appendSection(found []contact, f, g *facet, sidesG *planeSides, margin float64) []contact {
	line := geom.Of(&f.plane.Normal).Cross(geom.Of(&g.plane.Normal))
	var buffer [4]endpoint
	ends := appendSectionPoints(buffer[:0], g, sidesG.heights, line)
	// Unless the section is a single chord, a span between two of its points may be outside g.
	singleChord := len(ends) <= 2 && sidesG.straddles()
	for i := 1; i < len(ends); i++ {
		a, b := ends[i-1], ends[i]
		if f.liesBeyond(&a.at, &b.at, line) {
			continue
		}
		if singleChord || g.contains(midpoint(a.at, b.at), margin) {
			found = appendClipped(found, f, g, a, b, margin)
		}
	}
	return found
}

// liesBeyond reports a facet that is wholly before a or after b, along a line. One with an index is not measured.
func (f *facet) liesBeyond(a, b *vec, line geom.XYZ) bool {
	before := f.index == nil
	after := before
	for i := 0; i < len(f.points) && (before || after); i++ {
		p := geom.Of(&f.points[i])
		before = before && p.Sub(geom.Of(a)).Dot(line) < 0
		after = after && p.Sub(geom.Of(b)).Dot(line) > 0
	}
	return before || after
}

// appendSectionPoints lists, along a line, where the outline of f has no height.
func appendSectionPoints(ends []endpoint, f *facet, heights []float64, line geom.XYZ) []endpoint {
	for i, height := range heights {
		j := f.next(i)
		if height == 0 {
			ends = append(ends, f.corner(i))
		} else if height*heights[j] < 0 {
			// Interpolating from below gives the facet across this edge the very same point.
			below, above := i, j
			if height > 0 {
				below, above = j, i
			}
			t := heights[below] / (heights[below] - heights[above])
			ends = append(ends, endpoint{at: lerp(f.points[below], f.points[above], t), vert: noVert})
		}
	}
	for i := range ends {
		ends[i].along = geom.Of(&ends[i].at).Sub(geom.Of(&f.plane.Origin)).Dot(line)
	}
	slices.SortStableFunc(ends, compareAlong)
	return ends
}

// appendOutline adds the parts of the edges of g that lie on f, which is in the same plane.
func appendOutline(found []contact, f, g *facet, margin float64) []contact {
	zone := boxtree.Grown(boxOf(f.points[0], f.points[1:]...), margin)
	for i := range g.points {
		from := g.corner(i)
		to := g.corner(g.next(i))
		edgeBox := boxOf(from.at, to.at)
		if boxtree.Touch(&edgeBox, &zone) && !f.hasEdge(from.vert, to.vert) {
			found = appendClipped(found, f, g, from, to, margin)
		}
	}
	return found
}

// appendClipped adds the parts of a segment of g that lie on f, but for an edge that joins the two already.
func appendClipped(found []contact, f, g *facet, a, b endpoint, margin float64) []contact {
	if f.hasEdge(a.vert, b.vert) && g.hasEdge(a.vert, b.vert) {
		return found
	}
	var buffer [6]endpoint
	points := splitAtOutline(buffer[:0], f, a, b, margin)
	for k := 1; k < len(points); k++ {
		p, q := points[k-1], points[k]
		if geom.Of(&q.at).Sub(geom.Of(&p.at)).Len() <= margin {
			continue
		}
		sharedEdge := f.hasEdge(p.vert, q.vert) && g.hasEdge(p.vert, q.vert)
		if !sharedEdge && f.contains(midpoint(p.at, q.at), margin) {
			found = append(found, contact{facets: [2]*facet{f, g}, ends: [2]endpoint{p, q}})
		}
	}
	return found
}

// splitAtOutline lists a, the places where the segment from there to b meets the outline of f, and b.
func splitAtOutline(buffer []endpoint, f *facet, a, b endpoint, margin float64) []endpoint {
	a.along = 0
	b.along = 1
	points := append(buffer, a, b)
	p, q := f.plane.Flatten(a.at), f.plane.Flatten(b.at)
	for _, i := range f.edgesNear(p, q, margin) {
		c := f.flat[i]
		if along, distance := planar.Along(c, p, q); distance <= margin {
			points = append(points, endpoint{at: f.points[i], vert: f.verts[i], along: along})
			continue
		}
		j := f.next(i)
		d := f.flat[j]
		along, alongEdge, cross := planar.Crossing(p, q, c, d)
		if !cross {
			continue
		}
		// An end of either segment that lies on the other is the crossing already.
		if planar.Near(d, p, q, margin) || planar.Near(p, c, d, margin) || planar.Near(q, c, d, margin) {
			continue
		}
		points = append(points, endpoint{at: lerp(f.points[i], f.points[j], alongEdge), vert: noVert, along: along})
	}
	slices.SortStableFunc(points, compareAlong)
	return points
}
