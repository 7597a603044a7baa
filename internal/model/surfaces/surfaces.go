// Package surfaces groups the faces of any mesh into planes, cylinders, cones, spheres, tori and free patches.
//
// A CAD program puts its vertices on the true shape, so regions grow by how well they fit at a tight tolerance, which
// also finds the borders where shapes are tangent. The phases are in these files:
//
//   - facets.go merges coplanar faces into facets, and parts the mesh at its sharp edges into smooth components.
//   - known.go takes the facets that lie on the shapes which tools have made.
//   - seeds.go finds a few facets that lie on one curved shape, and grow.go spreads from them.
//   - leftovers.go says which of the other facets are planes, and which are free.
//   - assemble.go gathers the components into a Map, and regular.go makes what is nearly equal equal.
//
// What is found in a component depends on nothing outside it, so after an edit only the touched ones are done again.
package surfaces

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Surface is a connected set of faces on one shape. It never changes.
type Surface struct {
	analytic.Shape
	Index int         // in its Map
	Faces []mesh.Face // sorted
	Area  float64
	Sag   float64 // how far the faces of a curved one stray from its shape
	// IsKnown says that its shape is the one that a tool made it on, and was not fitted.
	IsKnown bool
}

// Map is the surfaces of a mesh, measured in the space of its object. It never changes.
type Map struct {
	edit.Space
	Mesh     *mesh.Mesh
	Surfaces []*Surface // in the order of their first faces
	// Slack is how far a vertex that is on a shape may be from it.
	Slack float64

	patchOf paged.Column[*patch]
	indexOf map[*patch]int
}

// Of gives the surface that a face is on.
func (m *Map) Of(f mesh.Face) *Surface { return m.Surfaces[m.indexOf[m.patchOf.At(int(f))]] }

// Holding lists, in order, the surfaces that some faces are on.
func (m *Map) Holding(faces []mesh.Face) []*Surface {
	indices := make([]int, len(faces))
	for i, f := range faces {
		indices[i] = m.Of(f).Index
	}
	var held []*Surface
	for _, i := range sorted.Set(indices) {
		held = append(held, m.Surfaces[i])
	}
	return held
}

// FacesOf lists, in order, the faces of some surfaces.
func FacesOf(all []*Surface) (faces []mesh.Face) {
	for _, s := range all {
		faces = append(faces, s.Faces...)
	}
	return sorted.Set(faces)
}

// Flush is the gap under which something that is made on the shapes counts as on the faces.
func (m *Map) Flush() float64 {
	rounding := edit.Rounding(m.Mesh) * mgl64.ExtractMaxScale(m.Linear())
	return max(m.Slack/32, min(m.Slack/2, 2*rounding))
}

// At is where a vertex is.
func (m *Map) At(v mesh.Vert) vec { return m.FromLocal(m.Mesh.Position(v)) }

// Points gives the vertices of the faces of a surface, with repeats.
func (m *Map) Points(s *Surface) (points []vec) {
	for _, f := range s.Faces {
		points = m.Mesh.AppendPoints(points, f)
	}
	for i, p := range points {
		points[i] = m.FromLocal(p)
	}
	return points
}

// Heights is the range that a surface covers along the axis of a shape.
func (m *Map) Heights(s *Surface, about *analytic.Shape) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range m.Points(s) {
		height := p.Sub(about.Point).Dot(about.Axis)
		low, high = min(low, height), max(high, height)
	}
	return low, high
}

// patch is a surface as it was found in its component.
type patch struct {
	shape     analytic.Shape
	faces     []mesh.Face
	area, sag float64
	samples   []vec // some vertices that are on a curved shape
	crumb     bool  // a plane of one triangle or quad, which beside a free patch means nothing
	isKnown   bool
	component *component
}

// component is faces that no sharp edge parts.
type component struct{ patches []*patch }

// precision is how exact the vertices of a mesh are taken to be.
type precision struct {
	noise float64 // how far rounding may have moved one
	fit   float64 // how far from its shape one may be
}

// precisionOf gives powers of two, so that few edits change them.
func precisionOf(m *mesh.Mesh, linear mgl64.Mat4) precision {
	const (
		noiseOfSize = 2e-7 // a part that has been turned hides that it was once in single precision
		fitOfSize   = 2e-6
		mostOfSize  = 2e-3 // any more would have ruined the part, so its numbers were typed, far from the origin
	)
	box := m.Box().Transformed(linear)
	if box.Empty() {
		return precision{}
	}
	size := box.Size().Len()
	rounding := edit.Rounding(m) * mgl64.ExtractMaxScale(linear)
	if rounding > mostOfSize*size {
		rounding = 0
	}
	noise := max(rounding, noiseOfSize*size, 4e-15*box.Centre().Len())
	roundUp := func(x float64) float64 { return math.Exp2(math.Ceil(math.Log2(x))) }
	return precision{noise: roundUp(noise), fit: roundUp(max(2*noise, fitOfSize*size))}
}
