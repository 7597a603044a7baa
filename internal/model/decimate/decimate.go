// Package decimate takes triangles out of a mesh by quadric edge collapse (Garland and Heckbert, 1997). In the place of
// a heap it works in rounds: it prices every edge on all cores, and collapses the cheapest that share no vertex.
package decimate

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

const (
	// firstShare of the edges, the cheapest, are tried in a round. Fewer would be nearer to the greedy order, and
	// slower.
	firstShare = 0.2
	// mostIdleRounds may collapse nothing, each with twice the share of the last, before the work stops.
	mostIdleRounds = 8
	// leastArea stands in for an area of zero as a divisor.
	leastArea = 1e-200
)

// To returns the mesh with about some triangles, or as few as it can have.
func To(e *edit.Editor, triangles int, progress func(float64) error) (*mesh.Mesh, error) {
	centre := e.FromLocal(e.Old.Box().Centre())
	t := newTriMesh(e, centre)
	r := round{
		triMesh:   t,
		costScale: 1 / max(e.Old.Area(e.Linear()), leastArea),
		touched:   make([]bool, len(t.points)),
	}
	initial := t.triangles()
	share := firstShare
	idleRounds := 0
	for t.triangles() > triangles && idleRounds < mostIdleRounds {
		before := t.triangles()
		if err := progress(float64(initial-before) / float64(initial-triangles)); err != nil {
			return nil, err
		}
		r.priceEdges()
		r.collapseCheapest(share, before-triangles)
		t.reindex()
		if t.triangles() == before {
			share = min(1, 2*share)
			idleRounds++
		} else {
			share = firstShare
			idleRounds = 0
		}
	}
	return t.toMesh(e, centre)
}

// round holds the memory that each round reuses.
type round struct {
	*triMesh
	costScale float64  // so that the size of the model makes no difference
	buckets   []uint16 // per corner, for the cost of the edge that leaves it
	order     []int32
	touched   []bool // per vertex: it has taken part in this round
}

// A bucket is the exponent of a cost as a float32, and four bits more: a logarithm with 16 steps to a doubling.
const (
	bucketBits = 12
	noBucket   = math.MaxUint16 // for an edge that is not to be tried
)

func bucketOf(cost float64) uint16 {
	if cost < math.MaxFloat32 {
		return uint16(math.Float32bits(float32(cost)) >> (31 - bucketBits))
	}
	return noBucket
}

func (r *round) priceEdges() {
	r.buckets = resized(r.buckets, len(r.corners))
	parallel.Ranges(len(r.corners), 1<<14, func(lo, hi int) {
		for c := int32(lo); c < int32(hi); c++ {
			a := r.corners[c]
			b := r.corners[next(c)]
			r.buckets[c] = noBucket
			// An edge is priced from its lower end, but a border runs only one way.
			mayBeBorder := r.kinds[a] != free && r.kinds[b] != free
			if a < b || mayBeBorder {
				_, _, _, cost := r.plan(c)
				r.buckets[c] = bucketOf(cost * r.costScale)
			}
		}
	})
}

// collapseCheapest goes through a share of the edges, or until surplus triangles have gone. An edge that cannot
// collapse does not count toward the share.
func (r *round) collapseCheapest(share float64, surplus int) {
	const edgesPerTriangle = 1.5
	budget := int(share * float64(min(r.triangles(), 4*surplus)) * edgesPerTriangle)
	clear(r.touched)
	for _, c := range r.cheapestFirst() {
		if surplus <= 0 || budget < 0 {
			break
		}
		a := r.corners[c]
		b := r.corners[next(c)]
		if !r.alive(c) || r.touched[a] || r.touched[b] {
			budget--
			continue
		}
		gone, stays, to, _ := r.plan(c)
		if r.keepsTopology(gone, stays) && r.keepsNormals(gone, stays, &to) && r.keepsNormals(stays, gone, &to) {
			surplus -= r.collapse(gone, stays, to)
			r.touched[a] = true
			r.touched[b] = true
			budget--
		}
	}
}

// cheapestFirst is a counting sort of the corners by their buckets.
func (r *round) cheapestFirst() []int32 {
	var starts [1<<bucketBits + 1]int32
	for _, bucket := range r.buckets {
		if bucket != noBucket {
			starts[bucket+1]++
		}
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	r.order = resized(r.order, int(starts[len(starts)-1]))
	for c, bucket := range r.buckets {
		if bucket != noBucket {
			r.order[starts[bucket]] = int32(c)
			starts[bucket]++
		}
	}
	return r.order
}

// resized reuses the memory of s if it can. What the result holds means nothing.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
