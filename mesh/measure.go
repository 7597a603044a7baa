package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
)

// Counts tallies a mesh's elements and defects.
type Counts struct {
	Verts, Edges, Faces, Triangles int
	BoundaryEdges                  int // with one face
	NonManifoldEdges               int // with more than two
	FlippedEdges                   int // with two that run the same way
}

// Closed reports whether every edge has exactly two faces, which run along it in opposite directions.
func (c Counts) Closed() bool { return c.BoundaryEdges+c.NonManifoldEdges+c.FlippedEdges == 0 }

// Counts takes constant time.
func (m *Mesh) Counts() Counts {
	total := m.sums.Total()
	return Counts{
		Verts:            m.counts.verts,
		Edges:            m.counts.edges,
		Faces:            total.faces,
		Triangles:        total.triangles,
		BoundaryEdges:    m.counts.boundary,
		NonManifoldEdges: m.counts.nonManifold,
		FlippedEdges:     m.counts.flipped,
	}
}

// Volume is the signed volume after an affine transform, about the origin if the mesh is open. A mirrored mesh keeps
// its sign. It takes constant time.
func (m *Mesh) Volume(transform mgl64.Mat4) float64 {
	total := m.sums.Total()
	volume := total.volume * math.Abs(geom.Det(&transform))
	if !m.Counts().Closed() { // move the apex of the cones to the origin
		volume += geom.Point(&transform, total.origin).Dot(geom.AreaMap(&transform).Mul3x1(total.vectorArea)) / 3
	}
	return volume
}

// Area is the surface area after an affine transform. It takes constant time unless that scales unevenly.
func (m *Mesh) Area(transform mgl64.Mat4) float64 {
	if scale, ok := geom.UniformScale(&transform); ok {
		return m.sums.Total().area * scale * scale
	}
	const grain = 8192
	areaMap := geom.AreaMap(&transform)
	parts := make([]float64, m.FaceLimit()/grain+1) // added in order, so that the rounding is always the same
	parallel.Ranges(m.FaceLimit(), grain, func(lo, hi int) {
		var p Polygon
		sum := 0.0
		for f := Face(lo); f < Face(hi); f++ {
			m.Triangulate(f, &p)
			for _, t := range p.Triangles {
				a := p.Points[t[0]]
				sum += areaMap.Mul3x1(p.Points[t[1]].Sub(a).Cross(p.Points[t[2]].Sub(a))).Len()
			}
		}
		parts[lo/grain] = sum
	})
	area := 0.0
	for _, part := range parts {
		area += part / 2
	}
	return area
}

// Box is the bounding box in the mesh's own space. It takes constant time.
func (m *Mesh) Box() Box {
	if total := m.sums.Total(); total.faces > 0 {
		return total.box
	}
	return EmptyBox()
}

// Bounds is the exact bounding box after an affine transform.
func (m *Mesh) Bounds(transform mgl64.Mat4) Box {
	if linear := transform.Mat3(); linear == mgl64.Diag3(linear.Diag()) {
		return m.Box().Transformed(transform)
	}
	// Look first in the boxes that could widen the bounds most, and never in those that could not.
	bounds := EmptyBox()
	priority := func(b Box) float64 {
		if grown := bounds.Join(b.Transformed(transform)); grown != bounds {
			return -grown.Size().Len()
		}
		return math.Inf(1)
	}
	m.Search(priority, func(f Face) float64 {
		for c := range m.Corners(f) {
			bounds.Add(geom.Point(&transform, m.Position(m.VertOf(c))))
		}
		return math.MaxFloat64
	})
	return bounds
}

// Search visits faces by branch and bound. bound gives the least cost that a face inside a box can have, or +Inf to
// skip the box. visit returns the cost above which nothing matters any more. Faces come in no fixed order.
func (m *Mesh) Search(bound func(Box) float64, visit func(Face) (limit float64)) {
	boundSum := func(s *faceSum) float64 {
		if s.faces == 0 {
			return math.Inf(1)
		}
		return bound(s.box)
	}
	limit := math.MaxFloat64
	visitPage := func(page int, s *faceSum) float64 {
		first, end := m.facesOfPage(page)
		for row := 0; first < end; row++ {
			next := min(first+rowSize, end)
			if bound(s.rows[row].within(&s.box)) <= limit {
				for f := first; f < next; f++ {
					if m.HasFace(f) {
						limit = min(limit, visit(f))
					}
				}
			}
			first = next
		}
		return limit
	}
	m.sums.Search(boundSum, visitPage)
}
