package vk

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/display/cluster"
	"github.com/scorp/scorp/internal/shading"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/scene"
)

// resident is one object on the device.
type resident struct {
	set *cluster.Set
	// origin is what the single-precision vertices are offsets from.
	origin   mgl64.Vec3
	chunks   []chunk           // by cluster
	stale    []int             // clusters to pack again; nil unless it is in geometry.behind
	part     scene.Part        // the elements drawn as selected
	skinned  bool              // its vertices have bones
	grouping *shading.Grouping // nil until its surfaces are known
	pyramid  *pyramid          // nil if it is always drawn in full
	// standIn is drawn in its place until all of its clusters have arrived: the object as it was, or an empty one.
	standIn *resident
}

// invalidate has a cluster packed again. An id of -1 is ignored.
func (g *geometry) invalidate(r *resident, id int) {
	if id < 0 {
		return
	}
	if r.stale == nil {
		g.behind = append(g.behind, r)
	}
	if len(r.stale) == 0 || r.stale[len(r.stale)-1] != id {
		r.stale = append(r.stale, id)
		if r.pyramid != nil {
			r.pyramid.invalidate(id, &g.pool)
			g.simplifier.want(r)
		}
	}
}

func (g *geometry) invalidateRound(r *resident, elements scene.Part) {
	for _, f := range elements.FacesTouched(r.set.Mesh) {
		g.invalidate(r, r.set.Owner(f))
	}
}

// evict frees a resident, which may be nil.
func (g *geometry) evict(r *resident) {
	for ; r != nil; r = r.standIn {
		for _, c := range r.chunks {
			g.pool.give(c.part)
		}
		r.chunks = nil
		r.stale = r.stale[:0]
		if r.pyramid != nil {
			r.pyramid.free(&g.pool)
		}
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
		r = g.replace(r, set)
	}
	old := r.set
	r.set = set
	if r.pyramid == nil && set.Len() >= simplifyFrom && !r.skinned {
		r.pyramid = &pyramid{standsAlone: g.sparesClusters}
		r.pyramid.fit(set.Len())
	}
	set.Changed(old, func(id int) { g.invalidate(r, id) })
	mayBeSmooth := set.Mesh.HasFaceData() || set.Mesh.HasNormals()
	if old != nil && (mayBeSmooth || g.packing.smooth || g.packing.solid && r.suitsSolidStyle()) {
		// A changed face alters the normals of those that it touches, or touched.
		changed, _ := set.Mesh.ChangedFaces(old.Mesh)
		faces := scene.Part{Faces: changed}
		g.invalidateRound(r, scene.Part{Verts: append(faces.Vertices(old.Mesh), faces.Vertices(set.Mesh)...)})
	}
	return r
}

// replace starts an empty resident for some clusters. Until they arrive it draws what old, which may be nil, drew.
func (g *geometry) replace(old *resident, set *cluster.Set) *resident {
	fresh := &resident{origin: set.Mesh.Box().Centre(), skinned: set.Mesh.HasWeights()}
	switch {
	case set.Len() == 0: // nothing is to arrive
		g.evict(old)
	case old == nil:
		fresh.standIn = &resident{set: set}
	case old.standIn != nil: // old never arrived itself
		fresh.standIn = old.standIn
		old.standIn = nil
		g.evict(old)
	default:
		fresh.standIn = old
		old.stale = old.stale[:0]
	}
	return fresh
}

// strays reports a mesh that edits have carried so far from its origin that single precision would show.
func strays(m *mesh.Mesh, origin mgl64.Vec3) bool {
	return m.Box().Distance(origin) > 4*m.Box().Size().Len()
}

// highlight shows other elements as selected, invalidating only the clusters in which they differ. r may be nil.
func (g *geometry) highlight(r *resident, p scene.Part) {
	if r == nil {
		return
	}
	g.invalidateRound(r, scene.Part{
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
			if r.pyramid == nil || !r.pyramid.standsAlone {
				packed[i] = p.pack(r.set.Faces(ids[i]))
			}
		}
	})
	for i, id := range ids {
		for id >= len(r.chunks) {
			r.chunks = append(r.chunks, chunk{})
		}
		g.pool.give(r.chunks[id].part)
		r.chunks[id] = g.send(s, &packed[i])
		uploaded += len(packed[i].bytes)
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
