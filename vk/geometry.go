package vk

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/cluster"
	"github.com/scorp/scorp/internal/gpu"
	"github.com/scorp/scorp/internal/parallel"
	"github.com/scorp/scorp/internal/sorted"
	"github.com/scorp/scorp/internal/view"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// batchSize is the number of clusters that are packed at a time.
const batchSize = 256

// geometry keeps the device's copy of the scene up to date, cluster by cluster.
type geometry struct {
	pool      pool
	index     *cluster.Index
	residents []*resident // by handle
	levels    map[scene.Handle]*levels
	selected  []scene.Part
	mode      scene.Mode
	packing   packing
	behind    []*resident // those with stale clusters
}

// resident is one object on the device.
type resident struct {
	set *cluster.Set
	// origin is what the single-precision vertices are offsets from.
	origin   mgl64.Vec3
	chunks   []chunk    // by cluster
	stale    []int      // clusters to pack again
	part     scene.Part // the elements drawn as selected
	selected bool
	skinned  bool // its vertices have bones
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
	return geometry{pool: pool{device: d}, levels: map[scene.Handle]*levels{}}
}

// update uploads what differs from the frame before. It reports false if some is left for the next.
func (g *geometry) update(s *slot, f *view.Frame, allowed time.Duration) (complete bool, uploaded int) {
	if packing := packingOf(&f.Style); packing != g.packing {
		g.packing = packing
		all := slices.Clone(g.residents)
		for _, l := range g.levels {
			all = append(all, l.residents...)
		}
		for _, r := range all {
			if r != nil {
				r.set.Changed(nil, func(id int) { g.spoil(r, id) })
			}
		}
	}
	if index := (*cluster.Index)(f.Index); index != g.index {
		index.Changed(g.index, func(h scene.Handle) { g.place(h, index.Placed(h)) })
		g.index = index
		g.choose(index.Scene().Selection())
	}
	for began := time.Now(); len(g.behind) > 0 && (!f.Hurry || time.Since(began) < allowed) && g.pool.device.Err() == nil; {
		r := g.behind[len(g.behind)-1]
		r.stale = sorted.Set(r.stale)
		n := min(len(r.stale), batchSize)
		uploaded += g.repack(s, r, r.stale[:n])
		if r.stale = r.stale[n:]; len(r.stale) == 0 {
			g.evict(r.standIn)
			r.stale, r.standIn, g.behind[len(g.behind)-1] = nil, nil, nil
			g.behind = g.behind[:len(g.behind)-1]
		}
	}
	if uploaded > 0 && g.pool.device.Err() == nil {
		s.commands.PrepareToDraw()
	}
	return len(g.behind) == 0, uploaded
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
	}
}

// place gives an object other clusters, or none.
func (g *geometry) place(h scene.Handle, placed cluster.Placed) {
	for int(h) >= len(g.residents) {
		g.residents = append(g.residents, nil)
	}
	g.residents[h] = g.follow(g.residents[h], placed.Set)
	if placed.Coarser == nil && g.levels[h] == nil {
		return
	}
	l, sets := cmp.Or(g.levels[h], new(levels)), *cmp.Or(placed.Coarser, new([]*cluster.Set))
	for _, r := range l.residents[min(len(sets), len(l.residents)):] {
		g.evict(r)
	}
	l.residents = append(l.residents, make([]*resident, len(sets))...)[:len(sets)]
	for i, set := range sets {
		l.residents[i] = g.follow(l.residents[i], set)
	}
	if g.levels[h] = l; len(sets) == 0 {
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

// choose shows another selection, spoiling only the clusters in which it differs.
func (g *geometry) choose(selection scene.Selection) {
	was := g.selected
	g.selected, g.mode = selection.Parts(), selection.Mode()
	for _, p := range was {
		if r := g.residents[p.Object]; r != nil {
			r.selected = false
		}
	}
	for _, p := range g.selected {
		g.residents[p.Object].selected = true
		g.highlight(g.residents[p.Object], p)
	}
	for _, p := range was {
		if r := g.residents[p.Object]; r != nil && !r.selected {
			g.highlight(r, scene.Part{})
		}
	}
}

func (g *geometry) highlight(r *resident, p scene.Part) {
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
		r.chunks[id] = chunk{}
		if data := packed[i].bytes; len(data) > 0 {
			c := chunk{g.pool.take(len(data), packed[i].stride), packed[i].layout}
			if g.pool.device.Err() != nil {
				break
			}
			s.upload(data, c.bank.buffer, c.offset)
			r.chunks[id], uploaded = c, uploaded+len(data)
		}
	}
	return uploaded
}
