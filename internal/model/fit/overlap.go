package fit

import (
	"math"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// Overlap is the solid that two bodies share, in the space of the first, or nil if they at most touch. If either is
// not closed, it is the faces of the first that pass through the second's.
func Overlap(a, b *Body, progress func(float64) error) (*mesh.Mesh, error) {
	flush := margin(a, b)
	if within(a, b, flush).Distance > 0 {
		return nil, nil
	}
	if !a.Mesh.Counts().Closed() || !b.Mesh.Counts().Closed() {
		return crossedFaces(a, b, flush)
	}
	operands := []boolean.Operand{{Mesh: a.Mesh}, {Mesh: b.Mesh, Place: geom.Relative(a.World, b.World)}}
	common, err := boolean.Sound(boolean.Intersection, operands, progress)
	if err != nil {
		return nil, err
	}
	// Faces that were flush before a file rounded them leave a film.
	const film = 10 // margins
	if m := common.Mesh; 2*math.Abs(m.Volume(a.World)) > film*flush*m.Area(a.World) {
		return m, nil
	}
	return nil, nil
}

func crossedFaces(a, b *Body, flush float64) (*mesh.Mesh, error) {
	faces := boxtree.Pairs(a.tree, b.tree, func(found []mesh.Face, i, j int32) []mesh.Face {
		t, u := a.triangle(i), b.triangle(j)
		if t.straddles(u[0], b.normals[j].Vec(), flush) && u.straddles(t[0], a.normals[i].Vec(), flush) &&
			between(t, u).Distance == 0 {
			found = append(found, a.triangles.Faces[i])
		}
		return found
	})
	if faces == nil {
		return nil, nil
	}
	return mesh.Build(a.Mesh.Extract(sorted.Set(faces)))
}

// straddles reports corners on both sides of a plane, by more than a margin.
func (t triangle) straddles(point, normal vec, margin float64) bool {
	p, q, r := t[0].Sub(point).Dot(normal), t[1].Sub(point).Dot(normal), t[2].Sub(point).Dot(normal)
	return min(p, q, r) < -margin && max(p, q, r) > margin
}
