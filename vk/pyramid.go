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
	// A patch of the lowest tier stands for 1<<patchBits clusters, and one of each tier above for fanOut of those
	// below. Such runs of clusters are cells of their k-d tree.
	patchBits  = 4
	fanOutBits = 2
	fanOut     = 1 << fanOutBits
	// simplifyFrom is the number of clusters below which a mesh is always drawn in full.
	simplifyFrom = 128
)

// pyramid is a resident's clusters, simplified in ever larger patches. A patch keeps its border, so any mixture of
// patches and clusters is watertight.
type pyramid struct {
	tiers [][]patch
	// standsAlone says that the clusters are not on the device, so every patch of the lowest tier must be.
	standsAlone bool
	queued      bool        // it is in simplifier.waiting
	gone        atomic.Bool // its resident was evicted
}

type patch struct {
	coarseMesh *coarseMesh // nil while it is out of date
	chunk      chunk       // empty until it is uploaded, and if simplifying gained nothing
	edits      int         // counts the times that it went out of date
}

// coarseMesh is the simplified mesh that the background job makes of a patch. It never changes.
type coarseMesh struct {
	pieces       []piece  // nil if it cannot be simplified
	borders      []vertex // the ends of the lines between surfaces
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
	count := (clusters-1)>>patchBits + 1
	for tier := 0; ; tier++ {
		if tier == len(p.tiers) {
			p.tiers = append(p.tiers, nil)
		}
		if missing := count - len(p.tiers[tier]); missing > 0 {
			p.tiers[tier] = append(p.tiers[tier], make([]patch, missing)...)
		}
		if len(p.tiers[tier]) == 1 {
			return
		}
		count = (count + fanOut - 1) / fanOut
	}
}

// invalidate drops the patches over a cluster.
func (p *pyramid) invalidate(id int, from *pool) {
	p.fit(id + 1)
	for tier := range p.tiers {
		over := &p.tiers[tier][id>>(patchBits+fanOutBits*tier)]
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

// simplifyClusters simplifies the clusters of a patch. What holds selected elements is left in full, unless the patch
// is needed.
func (p *packer) simplifyClusters(index int, isNeeded bool) *coarseMesh {
	o := &coarseMesh{box: mesh.EmptyBox()}
	byMaterial := map[int32][]mesh.Face{}
	for id := index << patchBits; id < (index+1)<<patchBits; id++ {
		faces := p.set.Faces(id)
		if !p.mesh.HasFaceData() {
			byMaterial[0] = append(byMaterial[0], faces...)
			continue
		}
		for _, f := range faces {
			material := p.mesh.FaceData(f).Material
			byMaterial[material] = append(byMaterial[material], f)
		}
	}
	var pieces []piece
	for _, material := range slices.Sorted(maps.Keys(byMaterial)) {
		if !p.gather(byMaterial[material]) {
			continue
		}
		if len(p.lists[selectedFaces])+len(p.lists[selectedEdges])+len(p.lists[selectedVerts]) > 0 && !isNeeded {
			return o
		}
		for i := range p.vertices {
			o.box.Add(geom.Doubles(p.vertices[i].position).Add(p.origin))
		}
		for _, end := range p.lists[borderEdges] {
			o.borders = append(o.borders, p.vertices[end])
		}
		o.grain = max(o.grain, p.grain)
		indices := slices.Concat(p.lists[plainFaces], p.lists[selectedFaces])
		pieces = append(pieces, piece{material, slices.Clone(p.vertices), indices})
	}
	o.simplify(pieces)
	if isNeeded {
		o.pieces = pieces
	}
	return o
}

// simplifyPatches joins some patches, and simplifies across the borders between them.
func simplifyPatches(below []patch) *coarseMesh {
	o := &coarseMesh{box: mesh.EmptyBox()}
	var parts []piece
	for _, each := range below {
		b := each.coarseMesh
		if b.pieces == nil {
			return o
		}
		o.box = o.box.Join(b.box)
		o.error = max(o.error, b.error)
		o.reach = max(o.reach, b.reach)
		parts = append(parts, b.pieces...)
		o.borders = append(o.borders, b.borders...)
		o.grain = max(o.grain, b.grain)
	}
	o.simplify(weld(parts))
	return o
}

// weld makes one piece of those of each material, in which equal vertices are shared.
func weld(parts []piece) (pieces []piece) {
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
	return pieces
}

// simplify gives o a coarser form of some pieces, unless that would be nearly as large.
func (o *coarseMesh) simplify(pieces []piece) {
	before, after := 0, 0 // indices
	inherited := o.error
	for i, full := range pieces {
		points := make([]mgl64.Vec3, len(full.vertices))
		for k := range points {
			points[k] = geom.Doubles(full.vertices[k].position)
		}
		alike := func(a, b uint32) bool { return full.vertices[a].resembles(&full.vertices[b]) }
		step := coarse.Merge(points, full.indices, alike)
		coarse.Reorder(step.Indices, len(points))
		pieces[i] = full.reducedTo(step.Indices)
		o.error = max(o.error, inherited+step.Error)
		o.reach = max(o.reach, step.Reach)
		before += len(full.indices)
		after += len(step.Indices)
	}
	if 4*after <= 3*before {
		o.pieces = append([]piece{}, pieces...) // not nil, even if there are none
	}
}

// resembles reports that swapping two vertices would hardly change the colour or the shading.
func (v *vertex) resembles(other *vertex) bool {
	const colourTolerance, normalTolerance = 16, 100 // of 255, and of 1023
	for shift := 0; shift < 32; shift += 10 {        // the channels of encodeNormal
		a, b := v.normal>>shift&1023, other.normal>>shift&1023
		if max(a, b)-min(a, b) > normalTolerance {
			return false
		}
	}
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= colourTolerance }
	a, b := v.colour, other.colour
	return near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B) && near(a.A, b.A)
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

// pack lays o out as a chunk that has only faces and borders.
func (o *coarseMesh) pack() packed {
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
	out.cone = coneOf(vertices, indices)
	faceIndices := len(indices)
	for _, end := range o.borders {
		indices = append(indices, uint32(len(vertices)))
		vertices = append(vertices, end)
	}
	first := int32(len(vertices) * vertexSize / indexSize)
	for i := range out.runs {
		out.runs[i].first += first
	}
	out.starts[plainFaces] = first
	for list := plainFaces + 1; list <= listCount; list++ {
		out.starts[list] = first + int32(faceIndices)
		if list > borderEdges {
			out.starts[list] = first + int32(len(indices))
		}
	}
	out.bytes = slices.Concat(bytesOf(vertices), bytesOf(indices))
	return out
}
