package stl

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/mesh"
)

// point is the bits of three floats, none of them minus zero.
type point struct{ x, y, z uint32 }

const (
	signBit      = 1 << 31
	exponentBits = 0xff << 23
)

func pointAt(data []byte) point {
	coordinate := func(at int) uint32 {
		if x := little.Uint32(data[at:]); x != signBit {
			return x
		}
		return 0
	}
	return point{coordinate(0), coordinate(4), coordinate(8)}
}

func (p point) isFinite() bool {
	return p.x&exponentBits != exponentBits && p.y&exponentBits != exponentBits && p.z&exponentBits != exponentBits
}

func (p point) vec() mgl64.Vec3 {
	wide := func(x uint32) float64 { return float64(math.Float32frombits(x)) }
	return mgl64.Vec3{wide(p.x), wide(p.y), wide(p.z)}
}

// numbering numbers points as they first come. It probes linearly, which takes a fraction of the time of a map.
type numbering struct {
	points []point
	slots  []mesh.Vert // a number plus one
	shift  int
}

// newNumbering has room for some distinct points, and no more.
func newNumbering(room int) *numbering {
	size := bits.Len(uint(room + room/2))
	return &numbering{slots: make([]mesh.Vert, 1<<size), shift: 64 - size}
}

func (n *numbering) numberOf(p point) mesh.Vert {
	const odd, otherOdd = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	hash := (uint64(p.x)<<32 | uint64(p.y)) * odd
	hash = (hash ^ hash>>32 + uint64(p.z)) * otherOdd
	slot := int(hash >> n.shift)
	for ; n.slots[slot] != 0; slot = (slot + 1) & (len(n.slots) - 1) {
		if v := n.slots[slot] - 1; n.points[v] == p {
			return v
		}
	}
	n.points = append(n.points, p)
	n.slots[slot] = mesh.Vert(len(n.points))
	return n.slots[slot] - 1
}

// batchSize is a number of triangles whose numbering stays in the cache.
const batchSize = 1 << 14

// weld joins the corners of binary triangles that are at one place. Vertices are numbered as they first come.
func weld(triangles []byte) (mesh.Data, error) {
	count := len(triangles) / triangleSize
	d := mesh.Data{FaceSizes: slices.Repeat([]int32{3}, count), Corners: make([]mesh.Vert, 3*count)}

	// Number each batch by itself, on all cores. That leaves about one point in six.
	batches := make([][]point, count/batchSize+1)
	parallel.Ranges(count, batchSize, func(lo, hi int) {
		own := newNumbering(3 * (hi - lo))
		own.points = make([]point, 0, hi-lo)
		for i := lo; i < hi; i++ {
			for corner := range 3 {
				d.Corners[3*i+corner] = own.numberOf(pointAt(triangles[i*triangleSize+vectorSize*(1+corner):]))
			}
		}
		batches[lo/batchSize] = own.points
	})

	// Number those across the batches.
	room := 0
	for _, points := range batches {
		room += len(points)
	}
	all := newNumbering(room)
	all.points = make([]point, 0, room)
	numbers := make([][]mesh.Vert, len(batches))
	for b, points := range batches {
		numbers[b] = make([]mesh.Vert, len(points))
		for i, p := range points {
			numbers[b][i] = all.numberOf(p)
		}
	}

	// Put the corners in those numbers.
	d.Positions = make([]mgl64.Vec3, len(all.points))
	parallel.Both(func() {
		for c, own := range d.Corners {
			d.Corners[c] = numbers[c/(3*batchSize)][own]
		}
	}, func() {
		for v, p := range all.points {
			d.Positions[v] = p.vec()
		}
	})
	if v := slices.IndexFunc(all.points, func(p point) bool { return !p.isFinite() }); v >= 0 {
		triangle := slices.Index(d.Corners, mesh.Vert(v))/3 + 1
		return d, fmt.Errorf("triangle %d has a corner that is not a finite point", triangle)
	}
	return d, nil
}
