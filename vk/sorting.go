package vk

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/vk/internal/gpu"
)

// Transparent triangles are drawn from far to near, by indices that are written afresh for each view.

// mostSorted bounds them. With more, whole runs are sorted instead.
const mostSorted = 300_000

// faceList is the triangles of a chunk, in the order of its two lists of faces.
type faceList struct {
	indices []uint32
	middles [][3]float32
}

func (p *packer) faceList() *faceList {
	l := &faceList{indices: slices.Concat(p.lists[plainFaces], p.lists[selectedFaces])}
	for triangle := range slices.Chunk(l.indices, 3) {
		l.middles = append(l.middles, middleOf(p.vertices, triangle))
	}
	return l
}

// sortedTriangle is one of a transparent draw.
type sortedTriangle struct {
	z            float32
	batch        int32
	draw, number int32
}

// sortable counts the transparent triangles, or gives zero if they cannot be sorted.
func (p *stagePlan) sortable() (triangles int) {
	for _, d := range p.transparent {
		triangles += int(d.count) / 3
		if d.chunk.faces == nil || triangles > mostSorted {
			return 0
		}
	}
	return triangles
}

// batchKey is what the triangles of one call of draw share.
type batchKey struct {
	object   *plannedObject
	bank     *bank
	material int32
	selected bool
}

// sortTriangles is exact where one call can draw them all. Where it takes several, they take turns within slices of
// depth, which bounds the calls.
func (p *stagePlan) sortTriangles() {
	const mostCalls = 4096
	if p.batches == nil {
		p.batches = map[batchKey]int32{}
	}
	clear(p.batches)
	all := p.sorted[:0]
	for i, d := range p.transparent {
		key := batchKey{d.object, d.chunk.bank, d.material, d.selected}
		p.batches[key] = cmp.Or(p.batches[key], int32(len(p.batches)+1))
		batch := p.batches[key]
		first := (d.first - d.chunk.starts[plainFaces]) / 3
		for n := first; n < first+d.count/3; n++ {
			z := d.object.depthOf(d.chunk.faces.middles[n])
			all = append(all, sortedTriangle{z: z, batch: batch, draw: int32(i), number: n})
		}
	}
	slices.SortFunc(all, func(a, b sortedTriangle) int { return cmp.Compare(a.z, b.z) })
	p.sorted = all
	if len(p.batches) == 1 {
		return
	}
	perSlice := 1 + len(all)*min(len(p.batches), mostCalls)/mostCalls
	for slice := range slices.Chunk(all, perSlice) {
		slices.SortStableFunc(slice, func(a, b sortedTriangle) int { return int(a.batch - b.batch) })
	}
}

func (o *plannedObject) depthOf(at [3]float32) float32 {
	toEye := &o.uniforms.modelView
	return toEye[2]*at[0] + toEye[6]*at[1] + toEye[10]*at[2] + toEye[14]
}

func (p *painter) drawTransparent() {
	if p.stage.sortable() == 0 {
		p.drawMaterials(p.stage.transparent)
		return
	}
	p.stage.sortTriangles()
	all := p.stage.sorted
	indices, offset := take[uint32](p.slot, 3*len(all))
	start := 0
	for i, t := range all {
		d := &p.stage.transparent[t.draw]
		for k, index := range d.chunk.faces.indices[3*t.number:][:3] {
			indices[3*i+k] = index + uint32(d.chunk.offset/d.chunk.stride)
		}
		if i+1 == len(all) || all[i+1].batch != t.batch {
			p.drawBatch(d, offset/indexSize+3*start, 3*(i+1-start))
			start = i + 1
		}
	}
	p.bound = nil
}

func (p *painter) drawBatch(like *materialDraw, first, count int) {
	m := p.materialOf(like.run)
	wanted, _ := p.lit.blended.showing(like.object)
	if m.TwoSided || p.style.BackFaces {
		wanted = &p.lit.blended.cullNone
	}
	if !p.bindPipeline(wanted.of(like.object)) {
		return
	}
	p.bindObject(like.object)
	p.bindMaterial(&m, *like)
	p.commands.BindGeometry(like.chunk.bank.buffer, 0, 0, indexSize)
	p.commands.BindIndices(p.scratch)
	p.commands.DrawIndexed(gpu.Draw{
		First: int32(first), Count: int32(count), FirstInstance: like.chunk.first, Instances: like.chunk.count,
	})
	p.stats.Draws++
	p.stats.Triangles += count / 3
}
