package subdivide

import (
	"slices"

	"github.com/scorp/scorp/mesh"
)

// Whole subdivides a mesh at least once, calling proceed before each level. It also returns the pieces of some sorted faces.
func Whole(m *mesh.Mesh, scheme Scheme, levels int, faces []mesh.Face, proceed func(level int) error) (result *mesh.Mesh, pieces []mesh.Face, err error) {
	var quick *cage
	if scheme == CatmullClark {
		quick = cageOf(m)
	}
	trail := make([][]mesh.Face, levels)
	for level := range trail {
		if err = proceed(level); err != nil {
			return nil, nil, err
		} else if quick != nil {
			trail[level] = quick.refine(level == levels-1)
		} else if m, trail[level], err = once(m, scheme); err != nil {
			return nil, nil, err
		}
		faces = piecesOf(faces, trail[level])
	}
	if quick != nil {
		m, err = quick.mesh(m, trail)
	}
	return m, faces, err
}

// piecesOf returns the new faces whose source is one of faces. Both lists ascend.
func piecesOf(faces, sources []mesh.Face) (pieces []mesh.Face) {
	for _, f := range faces {
		for i, _ := slices.BinarySearch(sources, f); i < len(sources) && sources[i] == f; i++ {
			pieces = append(pieces, mesh.Face(i))
		}
	}
	return pieces
}
