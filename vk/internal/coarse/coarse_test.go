package coarse

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/verify/meshtest"
	"github.com/scorp/scorp/mesh"
)

func triangles(m *mesh.Mesh) (points []mgl64.Vec3, indices []uint32) {
	d := m.Data()
	for q := range slices.Chunk(d.Corners, 4) {
		indices = append(indices, uint32(q[0]), uint32(q[1]), uint32(q[2]), uint32(q[0]), uint32(q[2]), uint32(q[3]))
	}
	return d.Positions, indices
}

func unmatchedEdges(indices []uint32) map[[2]uint32]int {
	edges := map[[2]uint32]int{}
	for corner, from := range indices {
		to := indices[next(uint32(corner))]
		edges[[2]uint32{min(from, to), max(from, to)}] += cmp.Compare(from, to)
	}
	maps.DeleteFunc(edges, func(_ [2]uint32, n int) bool { return n == 0 })
	return edges
}

func TestMergingKeepsTheBorderAndItsStatedError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, roughness := range []float64{0, 0.01, 0.2} {
		points, indices := triangles(meshtest.Torus(40))
		points = slices.Clone(points)
		indices = indices[:len(indices)/2+33]
		for i := range points {
			points[i] = points[i].Mul(1 + roughness*random.Float64())
		}
		step := Merge(points, indices, func(_, _ uint32) bool { return true })
		if !maps.Equal(unmatchedEdges(indices), unmatchedEdges(step.Indices)) || len(step.Indices) > len(indices)*2/5 {
			t.Errorf("the border changed, or %d of %d indices are too many", len(step.Indices), len(indices))
		}
		worst := 0.0
		for _, v := range slices.Compact(slices.Sorted(slices.Values(indices))) {
			nearest := math.Inf(1)
			for c := range slices.Chunk(step.Indices, 3) {
				nearest = min(nearest, geom.DistanceToTriangle(points[v], points[c[0]], points[c[1]], points[c[2]]))
			}
			worst = max(worst, nearest)
		}
		if worst > step.Error+1e-12 || step.Error > 2*worst {
			t.Errorf("the error is %g, and is stated as %g", worst, step.Error)
		}
		if unlike := Merge(points, indices, func(_, _ uint32) bool { return false }); unlike.Error < unlike.Reach {
			t.Errorf("vertices that look different move %g, with an error of only %g", unlike.Reach, unlike.Error)
		}
	}
}

func TestReorderingKeepsTheTrianglesAndSparesTheCache(t *testing.T) {
	misses := func(indices []uint32) (n int) {
		var cache [cacheSize]uint32
		for _, v := range indices {
			if !slices.Contains(cache[:], v+1) {
				cache[n%cacheSize] = v + 1
				n++
			}
		}
		return n
	}
	sorted := func(indices []uint32) [][]uint32 { return slices.SortedFunc(slices.Chunk(indices, 3), slices.Compare) }
	points, before := triangles(meshtest.Torus(40))
	before = append(before, 7, 7, 9)
	after := slices.Clone(before)
	Reorder(after, len(points))
	if !slices.EqualFunc(sorted(before), sorted(after), slices.Equal) || misses(after) > misses(before)*7/10 {
		t.Errorf("the triangles changed, or %d misses became %d", misses(before), misses(after))
	}
}
