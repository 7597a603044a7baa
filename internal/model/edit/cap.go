package edit

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// Cap closes loops that lie in one plane and may nest, whichever way they run about its normal. Each new corner copies
// the attributes of the old one that beside gives for its vertex.
func (e *Editor) Cap(loops [][]mesh.Vert, normal vec, beside map[mesh.Vert]mesh.Corner) {
	var area vec
	for _, loop := range loops {
		area = area.Add(geom.VectorArea(e.Points(loop)))
	}
	winding := math.Copysign(1, area.Dot(normal))
	plane := planar.FrameOf(e.At(loops[0][0]), normal.Mul(winding))
	project := func(v mesh.Vert) planar.Point { return plane.Flatten(e.At(v)) }
	for _, face := range planar.Faces(planar.Sides(loops...), project) {
		e.FillLoop(face, beside)
	}
}

// FillLoop adds a face whose corners copy the attributes of the old ones that beside gives for their vertices.
func (e *Editor) FillLoop(verts []mesh.Vert, beside map[mesh.Vert]mesh.Corner) mesh.Face {
	corners := make([]Corner, len(verts))
	for i, v := range verts {
		corners[i] = e.OldCorner(beside[v])
	}
	source := e.Old.FaceOf(beside[verts[0]])
	return e.AddInNewPlane(source, corners...)
}
