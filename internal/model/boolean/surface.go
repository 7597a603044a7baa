package boolean

import (
	"math"
	"sync/atomic"

	"github.com/scorp/scorp/internal/geom"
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

// facetsOf gives every goroutine the same slice for the ith face, since a facet is known by its address.
func (s *Surface) facetsOf(i int32) []facet {
	if made := s.facets[i].Load(); made != nil {
		return *made
	}
	made := splitIntoFacets(s.m, s.faces[i], s.margin)
	s.facets[i].CompareAndSwap(nil, &made)
	return *s.facets[i].Load()
}

// Winding is how many times the surface wraps p, which must be clear of it. It counts the faces on the way along x.
func (s *Surface) Winding(p vec) (winding int) {
	ray := mesh.Box{Min: p, Max: vec{math.Inf(1), p[1], p[2]}}
	s.tree.Near(ray, func(i int32) {
		facets := s.facetsOf(i)
		for k := range facets {
			winding += facets[k].rayCrossings(p)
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
		a := polygon[t[0]]
		ab := polygon[t[1]].Sub(a)
		ac := polygon[t[2]].Sub(a)
		perimeter := ab.Len() + ac.Len() + ab.Sub(ac).Len()
		inradius := ab.Cross(ac).Len() / perimeter
		if inradius > best.clearance {
			best = probe{
				at:        a.Add(ab.Mul(alongAB)).Add(ac.Mul(alongAC)),
				normal:    geom.Unit(ab.Cross(ac)),
				clearance: inradius,
			}
		}
	}
	return best
}

// windingsAt gives the winding numbers just in front of a probe and just behind it.
func (s *Surface) windingsAt(p probe) (front, back int) {
	step := p.normal.Mul(2 * s.margin)
	return s.Winding(p.at.Add(step)), s.Winding(p.at.Sub(step))
}

// containsSides reports whether the surface wraps the points just in front of a probe and just behind it.
func (s *Surface) containsSides(p probe) (inFront, behind bool) {
	front, back := s.windingsAt(p)
	return front != 0, back != 0
}

// WindingsBeside is how many times the surface wraps the points just in front of some faces and just behind them. They
// must all have the same answer, as those of a shell that crosses nothing do.
func (s *Surface) WindingsBeside(faces []mesh.Face) (front, back int) {
	var best probe
	for _, f := range faces {
		if best.clearance >= ampleClearance*s.margin {
			break
		}
		if p := probeOf(s.m.AppendPoints(nil, f)); p.clearance > best.clearance {
			best = p
		}
	}
	return s.windingsAt(best)
}
