package check

import (
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/mesh"
)

// screen lists the faces that may have an opposed one within reach. It compares patches of faces, and so clears most of
// a thick part without casting a segment.
func (g *wallGauge) screen(reach float64) (unclear []mesh.Face) {
	const patchSize = 32
	patches := slices.Collect(slices.Chunk(g.tree.Items(), patchSize))
	places := make([]mesh.Box, len(patches))
	normals := make([]mesh.Box, len(patches))
	parallel.Ranges(len(patches), 64, func(lo, hi int) {
		gauge := *g // with polygons of its own
		for i := lo; i < hi; i++ {
			places[i], normals[i] = gauge.boxesOf(patches[i])
		}
	})
	tree := boxtree.New(places)
	for i, patch := range patches {
		isFaced := false
		zone := boxtree.Grown(places[i], reach)
		tree.Search(func(box *mesh.Box) bool { return !isFaced && boxtree.Touch(box, &zone) }, func(j int32) {
			isFaced = leastDot(&normals[i], &normals[j]) < opposedCosine
		})
		if !isFaced {
			continue
		}
		for _, item := range patch {
			unclear = append(unclear, g.faces[item])
		}
	}
	return sorted.Set(unclear)
}

// boxesOf bounds some faces, and the normals of their triangles.
func (g *wallGauge) boxesOf(items []int32) (place, normals mesh.Box) {
	place = mesh.EmptyBox()
	normals = mesh.EmptyBox()
	for _, item := range items {
		g.m.Triangulate(g.faces[item], &g.near)
		for _, p := range g.near.Points {
			place.Add(p)
		}
		for _, corners := range g.near.Triangles {
			t := triangleOf(&g.near, corners)
			normals.Add(g.worldNormal(&t))
		}
	}
	return place, normals
}

// leastDot is the least that a vector in one box and a vector in another can have.
func leastDot(a, b *mesh.Box) (dot float64) {
	for k := range 3 {
		dot += min(a.Min[k]*b.Min[k], a.Min[k]*b.Max[k], a.Max[k]*b.Min[k], a.Max[k]*b.Max[k])
	}
	return dot
}
