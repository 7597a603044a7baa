package blend

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

// withoutCrumbs drops the specks and voids that tools leave between them where they overlap, or cut off a thin rib.
func (j *job) withoutCrumbs(m *mesh.Mesh) *mesh.Mesh {
	const (
		thinnest = 0.1 // of the size
		mostOld  = 200 // faces of a crumb that the tools have not touched
	)
	changed, _ := m.ChangedFaces(j.Mesh)
	changed = sorted.Where(changed, m.HasFace)
	seen := map[mesh.Face]bool{}
	d := m.Edit()
	for _, seed := range changed {
		if seen[seed] {
			continue
		}
		old := 0
		patch := region.Flood(m, []mesh.Face{seed}, func(_, to mesh.Face) bool {
			if !sorted.Has(changed, to) {
				old++
			}
			return old <= mostOld || sorted.Has(changed, to)
		})
		volume, area := region.Measure(m, patch)
		size := j.LocalLength(j.size)
		isSlight := 2*math.Abs(volume) < area*thinnest*size || math.Abs(volume) < size*size*size/2
		isCrumb := old <= mostOld && len(patch) < m.Counts().Faces && isSlight
		for _, f := range patch {
			seen[f] = true
			if isCrumb {
				d.DeleteFace(f)
			}
		}
	}
	return d.Commit()
}

// newFaces lists those of a result that do not lie on the old mesh.
func (j *job) newFaces(m *mesh.Mesh) []mesh.Face {
	changed, _ := m.ChangedFaces(j.Mesh)
	before := sorted.Where(slices.Clone(changed), j.Mesh.HasFace)
	after := sorted.Where(changed, m.HasFace)
	if len(before) == 0 {
		return after
	}
	old := nearest.New(j.Mesh, &j.Space, before)
	var polygon mesh.Polygon
	return sorted.Where(after, func(f mesh.Face) bool {
		m.Triangulate(f, &polygon)
		t := polygon.Triangles[0]
		middle := geom.Mean([]vec{polygon.Points[t[0]], polygon.Points[t[1]], polygon.Points[t[2]]})
		_, isOnOld := old.Within(j.FromLocal(middle), 4*j.flush)
		return !isOnOld
	})
}
