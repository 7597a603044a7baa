package offset

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/mesh"
)

// missed finds where an offset lacks something. The middle of a face, moved by the distance, is a point of the true
// offset unless another face is nearer to it.
func (j *job) missed(offset *mesh.Mesh) (misses []reading) {
	const mostTried = 4000
	wanted := math.Abs(j.distance)
	var index *nearest.Index
	if offset.Counts().Faces > 0 {
		index = nearest.New(offset, &j.Space, slices.Collect(offset.Faces()))
	}
	faces := slices.Collect(j.Mesh.Faces())
	stride := 1 + len(faces)/mostTried
	var polygon mesh.Polygon
	for i := 0; i < len(faces); i += stride {
		f := faces[i]
		if j.open[j.Of(f)] {
			continue
		}
		p := j.middleOf(j.Mesh, f, &polygon).Add(j.FaceNormal(f).Mul(j.distance))
		if _, isBuried := j.walls.Within(p, wanted-j.Slack); isBuried || j.isOnLid(p) {
			continue
		}
		gap := wanted
		if index != nil {
			gap = min(gap, index.Closest(p).Distance)
		}
		if j.corners == Round || index == nil { // a sharp corner may stand out over it
			area := j.AreaFromLocal(j.Mesh.VectorArea(f)).Len()
			misses = append(misses, reading{area: area, shortfall: gap, allowance: j.allowance(j.Of(f))})
		}
	}
	return misses
}

// middleOf is a point within a face.
func (j *job) middleOf(m *mesh.Mesh, f mesh.Face, polygon *mesh.Polygon) vec {
	m.Triangulate(f, polygon)
	t := polygon.Triangles[len(polygon.Triangles)/2]
	return j.FromLocal(geom.Mean([]vec{polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]}))
}
