package boolean

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

type (
	vec = mgl64.Vec3
	// halfEdge runs from its first vertex to its second.
	halfEdge = [2]mesh.Vert
)

func reversed(h halfEdge) halfEdge { return halfEdge{h[1], h[0]} }

func midpoint(a, b vec) vec { return a.Add(b).Mul(0.5) }

func lerp(a, b vec, t float64) vec { return a.Add(b.Sub(a).Mul(t)) }

func boxOf(first vec, others ...vec) mesh.Box {
	box := mesh.Box{Min: first, Max: first}
	for _, p := range others {
		box.Add(p)
	}
	return box
}

// facet is a flat face, or one triangle of a warped one.
type facet struct {
	face   mesh.Face
	verts  []mesh.Vert
	points []vec
	plane  planar.Frame   // its normal is zero if the facet is degenerate
	flat   []planar.Point // points, in the plane
}

func newFacet(m *mesh.Mesh, face mesh.Face, verts []mesh.Vert, margin float64) facet {
	f := facet{face: face, verts: verts, points: make([]vec, len(verts))}
	lengthSquared := 0.0
	for i, v := range verts {
		f.points[i] = m.Position(v)
		lengthSquared = max(lengthSquared, f.points[i].Sub(f.points[0]).LenSqr())
	}
	area := geom.VectorArea(f.points)
	if area.Len() > margin*math.Sqrt(lengthSquared)/4 {
		f.plane = planar.FrameOf(geom.Mean(f.points), geom.Unit(area))
		f.flat = f.plane.FlattenAll(f.points)
	}
	return f
}

// splitIntoFacets gives a face as one facet if it is flat, and otherwise as its triangles.
func splitIntoFacets(m *mesh.Mesh, face mesh.Face, margin float64) []facet {
	verts := m.AppendVerts(nil, face)
	whole := newFacet(m, face, verts, margin)
	if len(verts) == 3 || whole.flatWithin(margin/2) {
		return []facet{whole}
	}
	var polygon mesh.Polygon
	m.Triangulate(face, &polygon)
	facets := make([]facet, len(polygon.Triangles))
	for i, t := range polygon.Triangles {
		facets[i] = newFacet(m, face, []mesh.Vert{verts[t[0]], verts[t[1]], verts[t[2]]}, margin)
	}
	return facets
}

// degenerate reports a facet that is too thin to have a plane.
func (f *facet) degenerate() bool { return f.plane.Normal == vec{} }

// height is the signed distance of p from the facet's plane.
func (f *facet) height(p vec) float64 { return p.Sub(f.plane.Origin).Dot(f.plane.Normal) }

func (f *facet) flatWithin(distance float64) bool {
	offPlane := func(p vec) bool { return math.Abs(f.height(p)) > distance }
	return !f.degenerate() && !slices.ContainsFunc(f.points, offPlane)
}

// contains reports whether p lies over the facet, or within a margin of its outline.
func (f *facet) contains(p vec, margin float64) bool {
	return planar.SignedDistance(f.plane.Flatten(p), f.flat) >= -margin
}

func (f *facet) hasEdge(a, b mesh.Vert) bool {
	i := slices.Index(f.verts, a)
	if i < 0 {
		return false
	}
	n := len(f.verts)
	return f.verts[(i+1)%n] == b || f.verts[(i+n-1)%n] == b
}

// rayCrossings counts how the ray from p along x passes through the facet: 1 from back to front, and -1 the other way.
func (f *facet) rayCrossings(p vec) int {
	winding := f.windingInYZ(p)
	ahead := float64(winding)*f.height(p) < 0
	if f.degenerate() {
		ahead = f.points[0][0] > p[0]
	}
	if !ahead {
		return 0
	}
	return winding
}

// windingInYZ is the winding number of the outline about p, seen along x. Each edge is worked out from its lower end,
// so the two facets along it always agree on which side p is.
func (f *facet) windingInYZ(p vec) (winding int) {
	from := f.points[len(f.points)-1]
	for _, to := range f.points {
		low, high := from, to
		sign := 1
		if low[2] > high[2] {
			low, high = high, low
			sign = -1
		}
		if low[2] <= p[2] && p[2] < high[2] {
			edge := planar.Point{high[1] - low[1], high[2] - low[2]}
			toPoint := planar.Point{p[1] - low[1], p[2] - low[2]}
			if planar.Cross(edge, toPoint) > 0 {
				winding += sign
			}
		}
		from = to
	}
	return winding
}
