package bevel

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/known"
	"github.com/scorp/scorp/internal/model/dome"
	"github.com/scorp/scorp/mesh"
)

// noteShapes tells the mesh what round strips and patches are on. A strip along a straight, square edge is a cylinder.
// Others have elliptic sections or mitres, and are free, as every patch is.
func (b *bevel) noteShapes() {
	const fewestSegments = known.FewestSides / 4
	var cylinders, facets []known.Shape
	m := b.editor.Old
	for _, f := range b.fans {
		for i := range f.edges {
			h := f.edge(i)
			if !h.bevelled || len(h.profile) <= fewestSegments {
				continue
			}
			twin, _ := m.Twin(h.corner)
			if twin < h.corner {
				continue
			}
			near, far := b.pointsOf(h.profile), b.pointsOf(b.halfEdges[twin].profile)
			slices.Reverse(far)
			if cylinder, isOne := b.cylinderOf(h, twin, near, far); isOne && !f.curvesAt(h) {
				cylinders = append(cylinders, cylinder)
				continue
			}
			for k := range len(near) - 1 {
				facets = append(facets, known.Facet(near[k], near[k+1], far[k+1], far[k]))
			}
		}
	}
	if cylinders == nil && facets == nil {
		return
	}
	for _, polygon := range b.patches {
		facets = append(facets, known.Facet(b.pointsOf(polygon)...))
	}
	b.editor.Know(append(cylinders, facets...)...)
}

func (b *bevel) pointsOf(points []*point) (all []vec) {
	for _, p := range points {
		all = append(all, b.editor.At(p.vert))
	}
	return all
}

// cylinderOf is the one that touches both faces of an edge, if the two ends of its strip are on that.
func (b *bevel) cylinderOf(h *halfEdge, twin mesh.Corner, near, far []vec) (known.Shape, bool) {
	first := near[0]
	last := near[len(near)-1]
	other := b.halfEdges[twin].normal
	radius := last.Sub(first).Dot(h.normal.Sub(other)) / h.normal.Sub(other).LenSqr()
	centre := last.Sub(h.normal.Mul(radius))
	shape := analytic.Shape{Kind: analytic.Cylinder, Point: centre, Axis: h.direction, Radius: math.Abs(radius)}
	points := slices.Concat(near, far)
	isOff := func(p vec) bool { return !(math.Abs(shape.Distance(p)) <= 1e-7*shape.Radius) }
	sag := known.Sag(shape.Radius, dome.Angle(h.normal, other)/float64(len(near)-1))
	return known.Near(shape, sag, points, 0), !slices.ContainsFunc(points, isOff) && geom.Finite(centre)
}

// curvesAt reports a bevelled edge that turns gently into another.
func (f *fan) curvesAt(h *halfEdge) bool {
	return slices.ContainsFunc(f.edges, func(other halfEdge) bool {
		bend := dome.Angle(h.direction, other.direction.Mul(-1))
		return other.bevelled && bend > 1e-7 && bend <= 2*math.Pi/known.FewestSides*1.001
	})
}
