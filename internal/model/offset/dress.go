package offset

import (
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/mesh"
)

// dressed gives each face of a bare mesh the attributes of the nearest face of another, which is indexed.
func (p *Part) dressed(bare, like *mesh.Mesh, index *nearest.Index) (*mesh.Mesh, error) {
	if !edit.HasCornerData(like) && !like.HasFaceData() && !like.HasWeights() {
		return bare, nil
	}
	e := edit.Begin(like, p.World)
	e.StopWhen(func() error { return p.Progress(0.9) })
	verts := map[mesh.Vert]mesh.Vert{}
	for f := range bare.Faces() {
		source := index.Closest(p.FromLocal(geom.Mean(bare.AppendPoints(nil, f)))).Face
		var corners []edit.Corner
		for _, v := range bare.AppendVerts(nil, f) {
			if _, known := verts[v]; !known {
				verts[v] = e.InterpolateWeights(source, e.AddVert(bare.Position(v)))
			}
			corners = append(corners, e.InterpolateCorner(source, verts[v]))
		}
		e.AddInNewPlane(source, corners...)
	}
	added := e.Added()
	return mesh.Build(e.Commit().Extract(added))
}
