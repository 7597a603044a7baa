// Package subdivide cuts faces into smaller ones.
package subdivide

import (
	"slices"

	"github.com/scorp/scorp/mesh"
)

// Whole subdivides a mesh at least once, calling proceed before each level. It also returns the pieces of some sorted
// faces.
func Whole(
	m *mesh.Mesh, scheme Scheme, levels int, faces []mesh.Face, proceed func(level int) error,
) (result *mesh.Mesh, pieces []mesh.Face, err error) {
	if scheme == CatmullClark {
		if c := cageOf(m); c != nil {
			return wholeByCage(m, c, levels, faces, proceed)
		}
	}
	for level := range levels {
		if err := proceed(level); err != nil {
			return nil, nil, err
		}
		refined, sources, err := oneLevel(m, scheme)
		if err != nil {
			return nil, nil, err
		}
		m = refined
		faces = piecesOf(faces, sources)
	}
	return m, faces, nil
}

// wholeByCage is Whole for a mesh that has a cage. It builds only the last level.
func wholeByCage(
	m *mesh.Mesh, c *cage, levels int, faces []mesh.Face, proceed func(level int) error,
) (result *mesh.Mesh, pieces []mesh.Face, err error) {
	sources := make([][]mesh.Face, levels)
	for level := range levels {
		if err := proceed(level); err != nil {
			return nil, nil, err
		}
		sources[level] = c.refine(level == levels-1)
		faces = piecesOf(faces, sources[level])
	}
	result, err = c.build(m, sources)
	return result, faces, err
}

// piecesOf returns the new faces whose source is one of faces. Both lists ascend.
func piecesOf(faces, sources []mesh.Face) (pieces []mesh.Face) {
	for _, f := range faces {
		first, _ := slices.BinarySearch(sources, f)
		for i := first; i < len(sources) && sources[i] == f; i++ {
			pieces = append(pieces, mesh.Face(i))
		}
	}
	return pieces
}
