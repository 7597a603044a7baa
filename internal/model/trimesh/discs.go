package trimesh

import (
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom/exact"
)

// discs says of each point whether its triangles go round it just once, as seen along some axis, and all turn the same
// way. Any two of those are then apart. That settles most of the pairs whose boxes touch.
func (t *Mesh) discs(projections []Projection) []bool {
	in := t.Incidence()
	isDisc := make([]bool, len(t.Points))
	parallel.Ranges(len(isDisc), 4096, func(lo, hi int) {
		for v := int32(lo); v < int32(hi); v++ {
			isDisc[v] = t.isDisc(v, in.At(v), projections)
		}
	})
	return isDisc
}

func (t *Mesh) isDisc(v int32, fan []int32, projections []Projection) bool {
	const mostTriangles = 16
	if len(fan) < 3 || len(fan) > mostTriangles {
		return false
	}
	seen := projections[fan[0]]
	height := func(v int32) float64 { return exact.Project(&t.Points[v], int(seen.Axis))[1] }
	froms := make([]int32, 0, mostTriangles)
	tos := make([]int32, 0, mostTriangles)
	level := height(v)
	windings := 0
	for _, i := range fan {
		turn := projections[i].Turn
		if projections[i].Axis != seen.Axis {
			corners := t.Corners(i)
			turn = int8(exact.OrientAbout(int(seen.Axis), corners[0], corners[1], corners[2]))
		}
		if turn == 0 || turn != seen.Turn {
			return false
		}
		rim := Side(t.Triangles[i], (slices.Index(t.Triangles[i][:], v)+1)%3)
		froms = append(froms, rim[0])
		tos = append(tos, rim[1])
		if height(rim[0]) <= level && height(rim[1]) > level {
			windings++
		}
	}
	// If the rim is made of loops, each rises past the point once for each time that it goes round.
	slices.Sort(froms)
	slices.Sort(tos)
	return windings == 1 && slices.Equal(froms, tos)
}

// shareADisc reports a corner of both that is one.
func shareADisc(a, b *Triangle, isDisc []bool) bool {
	for _, v := range a {
		if (v == b[0] || v == b[1] || v == b[2]) && isDisc[v] {
			return true
		}
	}
	return false
}
