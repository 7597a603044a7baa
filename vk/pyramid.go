package vk

import (
	"cmp"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/vk/internal/coarse"
)

const (
	// A patch of the lowest tier stands for 1<<patchBits clusters, and one of each tier above for four of those below.
	// Such runs of clusters are cells of their k-d tree.
	patchBits = 4
	// simplifyFrom is the number of clusters below which a mesh is always drawn in full.
	simplifyFrom = 128
)

// pyramid is a resident's clusters, simplified in ever larger patches. A patch keeps its border, so any mixture of
// patches and clusters is watertight.
type pyramid struct {
	tiers  [][]patch
	queued bool        // it is in simplifier.waiting
	gone   atomic.Bool // its resident was evicted
}

type patch struct {
	outline *outline // nil while it is out of date
	chunk   chunk    // empty until it is uploaded, and if simplifying gained nothing
	edits   int
}

// outline is what the background job makes of a patch. It never changes.
type outline struct {
	pieces       []piece // nil if it cannot be simplified
	box          mesh.Box
	error, reach float64 // as in coarse.Step, from the full mesh
	grain        float32 // the coarsest of its clusters'
}

// piece is the triangles of one material.
type piece struct {
	material int32
	vertices []vertex
	indices  []uint32
}

// fit makes room for a number of clusters.
func (p *pyramid) fit(clusters int) {
	for tier, count := 0, (clusters-1)>>patchBits+1; ; tier, count = tier+1, (count+3)/4 {
		if tier == len(p.tiers) {
			p.tiers = append(p.tiers, nil)
		}
		p.tiers[tier] = append(p.tiers[tier], make([]patch, max(0, count-len(p.tiers[tier])))...)
		if len(p.tiers[tier]) == 1 {
			return
		}
	}
}

// spoil drops the patches over a cluster.
func (p *pyramid) spoil(id int, from *pool) {
	p.fit(id + 1)
	for tier := range p.tiers {
		over := &p.tiers[tier][id>>(patchBits+2*tier)]
		from.give(over.chunk.part)
		*over = patch{edits: over.edits + 1}
	}
}

func (p *pyramid) free(from *pool) {
	for _, tier := range p.tiers {
		for i := range tier {
			from.give(tier[i].chunk.part)
		}
	}
	p.tiers = nil
	p.gone.Store(true)
}

// lowestOutline simplifies the clusters of a patch. What holds selected elements is left in full.
func (p *packer) lowestOutline(index int) *outline {
	o := &outline{box: mesh.EmptyBox()}
	byMaterial := map[int32][]mesh.Face{}
	for id := index << patchBits; id < (index+1)<<patchBits; id++ {
		if faces := p.set.Faces(id); !p.mesh.HasFaceData() {
			byMaterial[0] = append(byMaterial[0], faces...)
		} else {
			for _, f := range faces {
				material := p.mesh.FaceData(f).Material
				byMaterial[material] = append(byMaterial[material], f)
			}
		}
	}
	var pieces []piece
	for _, material := range slices.Sorted(maps.Keys(byMaterial)) {
		if !p.gather(byMaterial[material]) {
			continue
		}
		if len(p.lists[selectedFaces])+len(p.lists[selectedEdges])+len(p.lists[selectedVerts]) > 0 {
			return o
		}
		for i := range p.vertices {
			o.box.Add(geom.Doubles(p.vertices[i].position).Add(p.origin))
		}
		o.grain = max(o.grain, p.grain)
		pieces = append(pieces, piece{material, slices.Clone(p.vertices), slices.Clone(p.lists[plainFaces])})
	}
	o.simplify(pieces)
	return o
}

// outlineOver joins some outlines, and simplifies across the borders between them.
func outlineOver(below []patch) *outline {
	o := &outline{box: mesh.EmptyBox()}
	var parts, pieces []piece
	for _, each := range below {
		b := each.outline
		if b.pieces == nil {
			return o
		}
		o.box = o.box.Join(b.box)
		o.error = max(o.error, b.error)
		o.reach = max(o.reach, b.reach)
		parts = append(parts, b.pieces...)
		o.grain = max(o.grain, b.grain)
	}
	slices.SortStableFunc(parts, func(a, b piece) int { return cmp.Compare(a.material, b.material) })
	known := map[vertex]uint32{}
	for i, part := range parts {
		if i == 0 || part.material != parts[i-1].material {
			pieces = append(pieces, piece{material: part.material})
			clear(known)
		}
		whole := &pieces[len(pieces)-1]
		renamed := make([]uint32, len(part.vertices))
		for k, v := range part.vertices {
			at, seen := known[v]
			if !seen {
				at = uint32(len(whole.vertices))
				whole.vertices = append(whole.vertices, v)
				known[v] = at
			}
			renamed[k] = at
		}
		for _, k := range part.indices {
			whole.indices = append(whole.indices, renamed[k])
		}
	}
	o.simplify(pieces)
	return o
}

// simplify gives o a coarser form of some pieces, unless that would be nearly as large.
func (o *outline) simplify(pieces []piece) {
	before, after, inherited := 0, 0, o.error
	for i, full := range pieces {
		points := make([]mgl64.Vec3, len(full.vertices))
		for k := range points {
			points[k] = geom.Doubles(full.vertices[k].position)
		}
		step := coarse.Merge(points, full.indices, func(a, b uint32) bool { return full.vertices[a].resembles(&full.vertices[b]) })
		coarse.Reorder(step.Indices, len(points))
		pieces[i] = full.reducedTo(step.Indices)
		o.error, o.reach = max(o.error, inherited+step.Error), max(o.reach, step.Reach)
		before = before + len(full.indices)
		after = after + len(step.Indices)
	}
	if 4*after <= 3*before {
		o.pieces = append([]piece{}, pieces...)
	}
}

// resembles reports that swapping two vertices would hardly change the colour or the shading.
func (v *vertex) resembles(other *vertex) bool {
	near := func(a, b uint32, by uint32) bool { return max(a, b)-min(a, b) <= by }
	for k, c := range [4][2]uint8{{v.colour.R, other.colour.R}, {v.colour.G, other.colour.G}, {v.colour.B, other.colour.B}, {v.colour.A, other.colour.A}} {
		if !near(uint32(c[0]), uint32(c[1]), 16) || !near(v.normal>>(10*k)&1023, other.normal>>(10*k)&1023, 100) {
			return false
		}
	}
	return true
}

// reducedTo keeps the vertices that some indices use, in the order of their first use.
func (p *piece) reducedTo(indices []uint32) piece {
	out := piece{material: p.material, indices: make([]uint32, len(indices))}
	renamed := make([]uint32, len(p.vertices))
	for i, v := range indices {
		if renamed[v] == 0 {
			out.vertices = append(out.vertices, p.vertices[v])
			renamed[v] = uint32(len(out.vertices))
		}
		out.indices[i] = renamed[v] - 1
	}
	out.vertices = slices.Clone(out.vertices)
	return out
}

// pack lays an outline out as a chunk that has only faces.
func (o *outline) pack() packed {
	var vertices []vertex
	var indices []uint32
	out := packed{layout: layout{grain: o.grain, stride: vertexSize}}
	for _, p := range o.pieces {
		r := run{material: p.material, first: int32(len(indices)), count: int32(len(p.indices))}
		for _, i := range p.indices {
			indices = append(indices, i+uint32(len(vertices)))
		}
		vertices = append(vertices, p.vertices...)
		if r.count > 0 && (len(o.pieces) > 1 || p.material != 0) {
			r.middle = middleOf(p.vertices, p.indices)
			out.runs = append(out.runs, r)
		}
	}
	first := int32(len(vertices) * vertexSize / 4)
	for i := range out.runs {
		out.runs[i].first += first
	}
	for list := range out.starts {
		out.starts[list] = first + int32(min(list, 1)*len(indices))
	}
	out.cone = coneOf(vertices, indices)
	out.bytes = slices.Concat(bytesOf(vertices), bytesOf(indices))
	return out
}
