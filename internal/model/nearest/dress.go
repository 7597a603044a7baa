package nearest

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Dressed gives each face of a tool the material, UVs, colours and weights that the nearest face of a solid has there.
func Dressed(tool, solid *mesh.Mesh) *mesh.Mesh {
	if !solid.HasFaceData() && !solid.HasUVs() && !solid.HasColours() && !solid.HasWeights() {
		return tool
	}
	probe := edit.Begin(solid, mgl64.Ident4())
	index := New(solid, &probe.Space, slices.Collect(solid.Faces()))
	d := tool.Edit()
	for f := range tool.Faces() {
		source := index.Closest(geom.Mean(tool.AppendPoints(nil, f))).Face
		d.SetFaceData(f, mesh.FaceData{Material: solid.FaceData(source).Material})
		for c := range tool.Corners(f) {
			v := probe.InterpolateWeights(source, probe.AddVert(tool.Position(tool.VertOf(c))))
			data := probe.InterpolateCorner(source, v).Data
			data.Normal = mesh.Normal{}
			d.SetCornerData(c, data)
			d.SetWeights(tool.VertOf(c), probe.Weights(v))
		}
	}
	return d.Commit()
}
