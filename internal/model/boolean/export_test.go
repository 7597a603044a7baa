package boolean

import "github.com/scorp/scorp/mesh"

// MergeCoplanar takes the faces to merge, each with the one that it is a piece of.
func MergeCoplanar(m *mesh.Mesh, sources map[mesh.Face]mesh.Face, margin float64) *mesh.Mesh {
	cut := new(cutFaces)
	for f, source := range sources {
		cut.add(f, source)
	}
	return mergeCoplanar(nil, m, cut, margin)
}
