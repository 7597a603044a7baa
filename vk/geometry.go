package vk

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/display/view"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
	"github.com/scorp/scorp/vk/internal/gpu"
)

// batchSize is the number of clusters that are packed at a time.
const batchSize = 256

// geometry keeps the device's copy of the scene up to date, cluster by cluster.
type geometry struct {
	pool      pool
	index     *cluster.Index
	residents []*resident // by handle; nil for a member of the crowd
	levels    map[scene.Handle]*levels
	selected  []scene.Part // sorted by object
	mode      scene.Mode
	packing   packing
	behind    []*resident // those with stale clusters
	repacks   int
	alone     []scene.Handle // of the objects that are not in the crowd; nil if it must be listed again

	crowd      crowd
	simplifier simplifier
}

// resident is one object on the device.
type resident struct {
	set *cluster.Set
	// origin is what the single-precision vertices are offsets from.
	origin  mgl64.Vec3
	chunks  []chunk    // by cluster
	stale   []int      // clusters to pack again
	part    scene.Part // the elements drawn as selected
	skinned bool       // its vertices have bones
	pyramid *pyramid   // nil if it is always drawn in full
	// standIn is drawn in its place until all of its clusters have arrived: the object as it was, or an empty one.
	standIn *resident
}

// levels is an object's coarser levels of detail on the device.
type levels struct {
	residents []*resident
	shown     int // 0 for the object's own mesh
}

// chunk is one cluster on the device.
type chunk struct {
	part
	layout
}

func newGeometry(d *gpu.Device) geometry {
	return geometry{pool: pool{device: d}, levels: map[scene.Handle]*levels{}, crowd: crowd{models: map[*mesh.Mesh]*model{}}}
}

// update uploads what differs from the frame before. It reports false if some is left for the next.
func (g *geometry) update(s *slot, f *view.Frame, allowed time.Duration) (complete bool, uploaded int) {
	if packing := packingOf(&f.Style); packing != g.packing {
		g.packing = packing
		all := slices.Clone(g.residents)
		for _, l := range g.levels {
			all = append(all, l.residents...)
		}
		for _, m := range g.crowd.models {
			all = append(all, m.resident)
		}
		for _, r := range all {
			if r != nil {
				r.set.Changed(nil, func(id int) { g.spoil(r, id) })
			}
		}
	}
	if index := f.Index; index != g.index {
		g.show(index)
		uploaded += g.muster(s)
	}
	for began := time.Now(); len(g.behind) > 0 && (!f.Hurry || time.Since(began) < allowed) && g.pool.device.Err() == nil; {
		r := g.behind[len(g.behind)-1]
		r.stale = sorted.Set(r.stale)
		n := min(len(r.stale), batchSize)
		uploaded += g.repack(s, r, r.stale[:n])
		r.stale = r.stale[n:]
		if len(r.stale) == 0 {
			g.evict(r.standIn)
			r.stale, r.standIn, g.behind[len(g.behind)-1] = nil, nil, nil
			g.behind = g.behind[:len(g.behind)-1]
		}
	}
	patches := 0
	if f.Style.Simplify && len(g.behind) == 0 {
		patches = g.simplify(s, f.Hurry)
	}
	if uploaded+patches > 0 && g.pool.device.Err() == nil {
		s.commands.PrepareToDraw()
	}
	return len(g.behind) == 0, uploaded
}

// show goes over to another index, placing again only the objects that it changes.
func (g *geometry) show(index *cluster.Index) {
	old := g.index
	was := g.selected
	wasMode := g.mode
	selection := index.Scene().Selection()
	g.index = index
	g.selected = selection.Parts()
	slices.SortFunc(g.selected, byObject) // a selection lists its objects in the order that they were chosen
	g.mode = selection.Mode()
	index.Changed(old, g.place)
	if old != nil && !index.Scene().SameMaterials(old.Scene()) {
		for h := crowdFrom; h < len(g.residents); h++ {
			g.place(scene.Handle(h))
		}
	}
	moved := func(inOld, inNew bool) bool { return inOld != inNew || g.mode != wasMode }
	for _, p := range sorted.Merge(was, g.selected, moved, byObject) {
		g.place(p.Object)
		if !g.isSelected(p.Object) {
			g.highlight(g.residents[p.Object], scene.Part{})
		}
	}
	for _, p := range g.selected {
		g.highlight(g.residents[p.Object], p)
	}
}

func byObject(a, b scene.Part) int { return cmp.Compare(a.Object, b.Object) }

func (g *geometry) isSelected(h scene.Handle) bool {
	_, found := slices.BinarySearchFunc(g.selected, scene.Part{Object: h}, byObject)
	return found
}

// loners lists the objects that are not in the crowd.
func (g *geometry) loners() []scene.Handle {
	if g.alone == nil {
		g.alone = []scene.Handle{}
		for h, r := range g.residents {
			if r != nil {
				g.alone = append(g.alone, scene.Handle(h))
			}
		}
	}
	return g.alone
}

func (g *geometry) spoil(r *resident, id int) {
	if id < 0 {
		return
	}
	if r.stale == nil {
		g.behind = append(g.behind, r)
	}
	if len(r.stale) == 0 || r.stale[len(r.stale)-1] != id {
		r.stale = append(r.stale, id)
		if r.pyramid != nil {
			r.pyramid.spoil(id, &g.pool)
			g.simplifier.want(r)
		}
	}
}

func (g *geometry) spoilRound(r *resident, elements scene.Part) {
	for _, f := range elements.FacesTouched(r.set.Mesh) {
		g.spoil(r, r.set.Owner(f))
	}
}

// evict frees a resident, which may be nil.
func (g *geometry) evict(r *resident) {
	for ; r != nil; r = r.standIn {
		for _, c := range r.chunks {
			g.pool.give(c.part)
		}
		r.chunks, r.stale = nil, r.stale[:0]
		if r.pyramid != nil {
			r.pyramid.free(&g.pool)
		}
	}
}

// place gives an object the clusters that the index has for it, if any.
func (g *geometry) place(h scene.Handle) {
	for int(h) >= len(g.residents) {
		g.residents = append(g.residents, nil)
	}
	placed := g.index.Placed(h)
	if g.enlist(h, &placed) {
		placed.Set = nil
	}
	if (g.residents[h] == nil) != (placed.Set == nil) {
		g.alone = nil
	}
	g.residents[h] = g.follow(g.residents[h], placed.Set)
	if placed.Coarser == nil && g.levels[h] == nil {
		return
	}
	l := cmp.Or(g.levels[h], new(levels))
	sets := *cmp.Or(placed.Coarser, new([]*cluster.Set))
	for _, r := range l.residents[min(len(sets), len(l.residents)):] {
		g.evict(r)
	}
	l.residents = append(l.residents, make([]*resident, len(sets))...)[:len(sets)]
	for i, set := range sets {
		l.residents[i] = g.follow(l.residents[i], set)
	}
	g.levels[h] = l
	if len(sets) == 0 {
		delete(g.levels, h)
	}
}

// follow returns r, or a resident in its place, for other clusters. Either may be nil.
func (g *geometry) follow(r *resident, set *cluster.Set) *resident {
	if r != nil && r.set == set {
		return r
	}
	if set == nil {
		g.evict(r)
		return nil
	}
	if r == nil || !set.Continues(r.set) || strays(set.Mesh, r.origin) || r.skinned != set.Mesh.HasWeights() {
		fresh := &resident{origin: set.Mesh.Box().Centre(), skinned: set.Mesh.HasWeights()}
		switch {
		case set.Len() == 0:
			g.evict(r)
		case r == nil:
			fresh.standIn = &resident{set: set}
		case r.standIn != nil:
			fresh.standIn, r.standIn = r.standIn, nil
			g.evict(r)
		default:
			fresh.standIn, r.stale = r, r.stale[:0]
		}
		r = fresh
	}
	old := r.set
	r.set = set
	if r.pyramid == nil && set.Len() >= simplifyFrom && !r.skinned {
		r.pyramid = new(pyramid)
		r.pyramid.fit(set.Len())
	}
	set.Changed(old, func(id int) { g.spoil(r, id) })
	if old != nil && g.packing.smooth {
		// A changed face alters the normals of those that it touches, or touched.
		changed, _ := set.Mesh.ChangedFaces(old.Mesh)
		g.spoilRound(r, scene.Part{Verts: append(scene.Part{Faces: changed}.Vertices(old.Mesh), scene.Part{Faces: changed}.Vertices(set.Mesh)...)})
	}
	return r
}

// strays reports a mesh that edits have carried so far from its origin that single precision would show.
func strays(m *mesh.Mesh, origin mgl64.Vec3) bool {
	return m.Box().Distance(origin) > 4*m.Box().Size().Len()
}

// highlight shows other elements as selected, spoiling only the clusters in which they differ. r may be nil.
func (g *geometry) highlight(r *resident, p scene.Part) {
	if r == nil {
		return
	}
	g.spoilRound(r, scene.Part{
		Faces: difference(r.part.Faces, p.Faces, cmp.Compare),
		Edges: difference(r.part.Edges, p.Edges, mesh.Edge.Compare),
		Verts: difference(r.part.Verts, p.Verts, cmp.Compare),
	})
	r.part = p
}

// difference returns what is in just one of two sorted sets.
func difference[T any](a, b []T, compare func(a, b T) int) []T {
	if sorted.Identical(a, b) {
		return nil
	}
	return sorted.Merge(a, b, func(inA, inB bool) bool { return inA != inB }, compare)
}

func (g *geometry) repack(s *slot, r *resident, ids []int) (uploaded int) {
	g.repacks++
	packed := make([]packed, len(ids))
	parallel.Ranges(len(ids), 32, func(lo, hi int) {
		p := newPacker(r, g.packing)
		for i := lo; i < hi; i++ {
			packed[i] = p.pack(r.set.Faces(ids[i]))
		}
	})
	for i, id := range ids {
		for id >= len(r.chunks) {
			r.chunks = append(r.chunks, chunk{})
		}
		g.pool.give(r.chunks[id].part)
		r.chunks[id] = g.send(s, &packed[i])
		uploaded = uploaded + len(packed[i].bytes)
	}
	return uploaded
}

// send uploads a chunk. That is empty if it holds nothing, or if the device has failed.
func (g *geometry) send(s *slot, p *packed) chunk {
	if len(p.bytes) == 0 || g.pool.device.Err() != nil {
		return chunk{}
	}
	c := chunk{g.pool.take(len(p.bytes), p.stride), p.layout}
	if g.pool.device.Err() != nil {
		return chunk{}
	}
	s.upload(p.bytes, c.bank.buffer, c.offset)
	return c
}
