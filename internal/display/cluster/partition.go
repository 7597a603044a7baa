package cluster

import (
	"math/bits"
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/mesh"
)

// item is a face, and a point near its middle.
type item struct {
	at   [3]float32
	face mesh.Face
}

// partition reorders faces along a k-d tree, and cuts them into runs of size.
func partition(m *mesh.Mesh, faces []mesh.Face) [][]mesh.Face {
	items := make([]item, len(faces))
	origin := m.Box().Centre()
	parallel.Ranges(len(faces), 1<<14, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			first := m.FirstCorner(faces[i])
			across := first + mesh.Corner(m.FaceSize(faces[i])/2)
			p := m.Position(m.VertOf(first)).Add(m.Position(m.VertOf(across))).Mul(0.5).Sub(origin)
			items[i] = item{[3]float32{float32(p[0]), float32(p[1]), float32(p[2])}, faces[i]}
		}
	})
	arrange(items)
	for i, it := range items {
		faces[i] = it.face
	}
	return slices.Collect(slices.Chunk(faces, size))
}

// arrange gives the lower side of each cut a power of two of clusters, so that cuts fall between the BVH's nodes.
func arrange(items []item) {
	if len(items) <= size {
		return
	}
	clusters := (len(items) + size - 1) / size
	cut := size << (bits.Len(uint(clusters-1)) - 1)
	selectNth(items, cut, longestAxis(items))
	if len(items) > 1<<16 {
		parallel.Both(func() { arrange(items[:cut]) }, func() { arrange(items[cut:]) })
	} else {
		arrange(items[:cut])
		arrange(items[cut:])
	}
}

// longestAxis judges by a sample.
func longestAxis(items []item) (axis int) {
	low, high := items[0].at, items[0].at
	const samples = 61
	for i := 0; i < len(items); i += len(items)/samples + 1 {
		for k, x := range items[i].at {
			low[k], high[k] = min(low[k], x), max(high[k], x)
		}
	}
	for k := range 3 {
		if high[k]-low[k] > high[axis]-low[axis] {
			axis = k
		}
	}
	return axis
}

// selectNth puts the n lowest items along axis first (Hoare's Find, 1961).
func selectNth(items []item, n, axis int) {
	seed := uint64(len(items))
	lo := 0
	hi := len(items) - 1
	for lo < hi {
		// Meshes come in regular orders that defeat a fixed pivot, so a linear congruential generator picks it.
		seed = seed*6364136223846793005 + 1442695040888963407
		pivot := items[lo+int(seed>>33)%(hi-lo+1)].at[axis]
		i, j := lo, hi
		for i <= j {
			for items[i].at[axis] < pivot {
				i++
			}
			for items[j].at[axis] > pivot {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i++
				j--
			}
		}
		switch {
		case n <= j:
			hi = j
		case n >= i:
			lo = i
		default:
			return
		}
	}
}
