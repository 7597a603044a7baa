package edit

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// Cap closes loops that lie in one plane and may nest, whichever way they run about its normal. Each new corner takes
// after the old one beside it.
func (e *Editor) Cap(loops [][]mesh.Vert, normal vec, beside map[mesh.Vert]mesh.Corner) {
	var area vec
	for _, loop := range loops {
		area = area.Add(geom.VectorArea(e.Points(loop)))
	}
	plane := planar.FrameOf(e.At(loops[0][0]), normal.Mul(math.Copysign(1, area.Dot(normal))))
	for _, face := range planar.Faces(planar.Sides(loops...), func(v mesh.Vert) planar.Point { return plane.Flatten(e.At(v)) }) {
		e.Span(face, beside)
	}
}

// Span adds a face whose corners take after the old ones beside them.
func (e *Editor) Span(verts []mesh.Vert, beside map[mesh.Vert]mesh.Corner) mesh.Face {
	spots := make([]Spot, len(verts))
	for i, v := range verts {
		spots[i] = e.Spot(beside[v])
	}
	return e.Grow(e.Old.FaceOf(beside[verts[0]]), spots...)
}
