package boolean

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

type (
	vec  = mgl64.Vec3
	pair = [2]mesh.Vert
)

// facet is a flat face, or one triangle of a warped one.
type facet struct {
	face   mesh.Face
	verts  []mesh.Vert
	points []vec
	plane  planar.Frame // its normal is zero if the facet is too thin to have one
	flat   []planar.Point
}

func (f *facet) thin() bool { return f.plane.Normal == vec{} }

func (f *facet) height(p vec) float64 { return p.Sub(f.plane.Origin).Dot(f.plane.Normal) }

// holds reports whether p lies over the facet, or within a margin of its outline.
func (f *facet) holds(p vec, margin float64) bool {
	return planar.Depth(f.plane.Flatten(p), f.flat) >= -margin
}

// Surface is some faces of a mesh, ready to be searched. Points within its margin of each other count as one.
type Surface struct {
	m      *mesh.Mesh
	faces  []mesh.Face
	margin float64
	tree   *boxtree.Tree
	facets []atomic.Pointer[[]facet] // made when first needed
}

// SurfaceOf takes faces that are sorted.
func SurfaceOf(m *mesh.Mesh, faces []mesh.Face, margin float64) *Surface {
	return &Surface{m, faces, margin, boxtree.OfFaces(m, faces, 2*margin), make([]atomic.Pointer[[]facet], len(faces))}
}

func (s *Surface) facetsOf(i int32) []facet {
	if made := s.facets[i].Load(); made != nil {
		return *made
	}
	f := s.faces[i]
	made := []facet{s.newFacet(f, s.m.AppendVerts(nil, f))}
	whole := &made[0]
	if len(whole.verts) > 3 && (whole.thin() || slices.ContainsFunc(whole.points, func(p vec) bool { return math.Abs(whole.height(p)) > s.margin/2 })) {
		var p mesh.Polygon
		s.m.Triangulate(f, &p)
		made = nil
		for _, t := range p.Triangles {
			made = append(made, s.newFacet(f, []mesh.Vert{whole.verts[t[0]], whole.verts[t[1]], whole.verts[t[2]]}))
		}
	}
	s.facets[i].CompareAndSwap(nil, &made)
	return *s.facets[i].Load()
}

func (s *Surface) newFacet(f mesh.Face, verts []mesh.Vert) facet {
	made := facet{face: f, verts: verts, points: make([]vec, len(verts))}
	reach := 0.0
	for i, v := range verts {
		made.points[i] = s.m.Position(v)
		reach = max(reach, made.points[i].Sub(made.points[0]).LenSqr())
	}
	if area := geom.VectorArea(made.points); area.Len() > s.margin*math.Sqrt(reach)/4 {
		made.plane = planar.FrameOf(geom.Mean(made.points), geom.Unit(area))
		made.flat = made.plane.FlattenAll(made.points)
	}
	return made
}

// Winding is how many times the surface wraps p, which must be clear of it. It counts the faces on the way along x.
func (s *Surface) Winding(p vec) (winding int) {
	s.tree.Near(mesh.Box{Min: p, Max: vec{math.Inf(1), p[1], p[2]}}, func(i int32) {
		facets := s.facetsOf(i)
		for k := range facets {
			f := &facets[k]
			if turns := f.turnsRound(p); float64(turns)*f.height(p) < 0 || f.thin() && f.points[0][0] > p[0] {
				winding += turns
			}
		}
	})
	return winding
}

// turnsRound is the winding number of the outline about p, seen along x. Each edge is worked out from its lower end, so
// the two facets along it always agree on which side p is.
func (f *facet) turnsRound(p vec) (turns int) {
	from := f.points[len(f.points)-1]
	for _, to := range f.points {
		low, high, sign := from, to, 1
		from = to
		if low[2] > high[2] {
			low, high, sign = high, low, -1
		}
		if low[2] <= p[2] && p[2] < high[2] && planar.Cross(planar.Point{high[1] - low[1], high[2] - low[2]}, planar.Point{p[1] - low[1], p[2] - low[2]}) > 0 {
			turns += sign
		}
	}
	return turns
}

// probe is a point well inside a polygon, and the way that is out there.
type probe struct {
	at, normal vec
	room       float64 // about how far it is from the outline
}

func probeOf(points []vec) (best probe) {
	var room [4]geom.Triangle
	for _, t := range geom.Triangulate(room[:0], points) {
		a := points[t[0]]
		ab, ac := points[t[1]].Sub(a), points[t[2]].Sub(a)
		if width := ab.Cross(ac).Len() / (ab.Len() + ac.Len() + ab.Sub(ac).Len()); width > best.room {
			// Off the middle, where a symmetrical model has nothing of its own.
			best = probe{a.Add(ab.Mul(0.3141)).Add(ac.Mul(0.3607)), geom.Unit(ab.Cross(ac)), width}
		}
	}
	return best
}

// sides gives the windings just in front of a probe and just behind it.
func (s *Surface) sides(p probe) (front, back int) {
	step := p.normal.Mul(2 * s.margin)
	return s.Winding(p.at.Add(step)), s.Winding(p.at.Sub(step))
}

// Sides is how many times the surface wraps the points just in front of some faces and just behind them. They must all
// have the same answer, as those of a shell that crosses nothing do.
func (s *Surface) Sides(faces []mesh.Face) (front, back int) {
	var best probe
	for i := 0; i < len(faces) && best.room < roomy*s.margin; i++ {
		if p := probeOf(s.m.AppendPoints(nil, faces[i])); p.room > best.room {
			best = p
		}
	}
	return s.sides(best)
}

// roomy is the room, in margins, at which a probe is as good as any.
const roomy = 3000
