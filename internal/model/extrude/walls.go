package extrude

import (
	"math"

	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/mesh"
)

// unfolded gives the UV at an offset from one end of an old face's side, on a wall that stands on that side. It lays
// the wall flat beside the face, as in the net of a box, at the side's density.
func unfolded(e *edit.Editor, side, end mesh.Corner, offset vec) mesh.UV {
	m := e.Old
	hinge := e.FromLocal(m.Position(m.VertOf(m.Next(side))).Sub(m.Position(m.VertOf(side))))
	if !m.HasUVs() || hinge.LenSqr() == 0 {
		return m.CornerData(end).UV
	}
	along := uvs.At(m, m.Next(side)).Sub(uvs.At(m, side)).Mul(1 / hinge.LenSqr())
	outward := planar.Point{along[1], -along[0]}.Mul(math.Copysign(1, planar.Area(uvs.Of(m, m.FaceOf(side)))))
	uv := uvs.At(m, end).Add(along.Mul(hinge.Dot(offset))).Add(outward.Mul(hinge.Cross(offset).Len()))
	return mesh.UV{float32(uv[0]), float32(uv[1])}
}
