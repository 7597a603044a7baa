// Package repair mends meshes. Each step returns how much it did, and does nothing to a sound solid.
package repair

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Weld makes one of those of some vertices that are within a distance of each other. Corners keep their own UVs, so
// seams stay.
func Weld(e *edit.Editor, verts []mesh.Vert, distance float64) (welded int) {
	// The welder's grid needs cells of some size, even if the distance is zero.
	welder := edit.NewWelder(max(distance, e.Tolerance()/1000, math.SmallestNonzeroFloat32))
	into := map[mesh.Vert]mesh.Vert{}
	for _, v := range verts {
		if to, ok := welder.Find(e.At(v)); ok {
			into[v] = to
		} else {
			welder.Add(e.At(v), v)
		}
	}
	rewire.MergeVerts(e, into)
	return len(into)
}

// The widest crack is the lesser of these.
const (
	crackPerShortEdge = 0.02
	crackInMargins    = 1e5
)

// WeldCracks is Weld along open edges alone, by a distance that is small beside them.
func WeldCracks(e *edit.Editor) (welded int) {
	var verts []mesh.Vert
	var lengths []float64
	for _, edge := range OpenEdges(e.Old) {
		verts = append(verts, edge.A, edge.B)
		lengths = append(lengths, e.Vector(edge.A, edge.B).Len())
	}
	if verts == nil {
		return 0
	}
	slices.Sort(lengths)
	shortEdge := lengths[len(lengths)/10] // the tenth percentile
	return Weld(e, sorted.Set(verts), min(crackPerShortEdge*shortEdge, crackInMargins*e.Tolerance()))
}
