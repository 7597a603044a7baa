package obj

import (
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
)

// smoothingGroups numbers the patches of faces that share their normals, so that two which touch differ. It gives zero
// for a face that is not smooth.
func smoothingGroups(m *mesh.Mesh) []int32 {
	normals := (&shading.Shader{Mesh: m}).All()
	isSmooth := func(f mesh.Face) bool {
		curved := false
		for c := range m.Corners(f) {
			curved = curved || m.HasNormals() && geom.Doubles(normals[c]).Dot(m.Normal(f)) < 1-1e-5
		}
		return curved || m.FaceData(f).Smooth
	}
	groups := make([]int32, m.FaceLimit())
	const pending = -1
	for seed := range m.Faces() {
		if groups[seed] != 0 || !isSmooth(seed) {
			continue
		}
		patch := []mesh.Face{seed}
		groups[seed] = pending
		taken := map[int32]bool{}
		for i := 0; i < len(patch); i++ {
			for c := range m.Corners(patch[i]) {
				for other := range m.CornersAt(m.VertOf(c)) {
					g := m.FaceOf(other)
					if groups[g] > 0 {
						taken[groups[g]] = true
					} else if groups[g] == 0 && normals[other] == normals[c] && isSmooth(g) {
						groups[g] = pending
						patch = append(patch, g)
					}
				}
			}
		}
		number := int32(1)
		for taken[number] {
			number++
		}
		for _, f := range patch {
			groups[f] = number
		}
	}
	return groups
}

// edgesBetween marks as sharp the edges between faces of different smoothing groups.
func edgesBetween(d *mesh.Data, groups []int32) (sharp []mesh.MarkedEdge) {
	first := map[mesh.Edge]int32{}
	corners := d.Corners
	for f, size := range d.FaceSizes {
		for i, v := range corners[:size] {
			e := mesh.EdgeOf(v, corners[(i+1)%int(size)])
			switch other, seen := first[e]; {
			case groups[f] == 0 || e.A == e.B:
			case !seen:
				first[e] = groups[f]
			case other != groups[f]:
				sharp = append(sharp, mesh.MarkedEdge{Edge: e, Data: mesh.EdgeData{Sharp: true}})
			}
		}
		corners = corners[size:]
	}
	return sharp
}
