// Package coarse prepares lists of triangles for drawing: fewer of them, within a known error, and in a better order.
// It favours speed, and its results are only ever looked at. The operation decimate is the careful one.
package coarse

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Step is the outcome of Merge.
type Step struct {
	Indices []uint32
	// Error is the farthest that a vertex which was given up lies from the triangles that are left.
	Error float64
	// Reach is the mean length of the edges that were collapsed.
	Reach float64
}

// Merge keeps about a quarter of the vertices, no two of them neighbours, and joins each of the rest to one beside it.
// The border stays exactly as it is, so pieces that were merged apart still meet. Vertices that do not look alike
// count their whole distance as error.
func Merge(points []mgl64.Vec3, indices []uint32, alike func(a, b uint32) bool) Step {
	m := merger{points: points, indices: indices, fans: fansOf(indices, len(points)), into: make([]uint32, len(points))}
	// Choose the vertex that stands for each.
	step := Step{Reach: m.join(onBorder(indices, len(points)))}

	// Keep the triangles that still have three corners.
	for t := range slices.Chunk(indices, 3) {
		if a, b, c := m.into[t[0]], m.into[t[1]], m.into[t[2]]; a != b && b != c && c != a {
			step.Indices = append(step.Indices, a, b, c)
		}
	}

	// Measure the error. A vertex that moved less than the error so far cannot add to it.
	left := fansOf(step.Indices, len(points))
	for v, kept := range m.into {
		if moved := points[v].Sub(points[kept]).Len(); moved > step.Error && alike(uint32(v), kept) {
			step.Error = max(step.Error, m.distance(uint32(v), moved, &step, left))
		} else {
			step.Error = max(step.Error, moved)
		}
	}
	return step
}

type merger struct {
	points  []mgl64.Vec3
	indices []uint32
	fans    fans
	into    []uint32 // the vertex that stands for each
}

// join fills in into, and returns the mean distance moved. It leaves unusually long edges alone, and the vertices
// that are settled already.
func (m *merger) join(settled []bool) (reach float64) {
	total, edges := 0.0, 0.0
	for t := range slices.Chunk(m.indices, 3) {
		for k := range 3 {
			if a, b := t[k], t[(k+1)%3]; !settled[a] && !settled[b] {
				total += m.points[a].Sub(m.points[b]).Len()
				edges++
			}
		}
	}
	longest := 2 * total / max(edges, 1)
	moves := 0.0
	for v := range m.into {
		m.into[v] = uint32(v)
	}
	for v := range uint32(len(m.points)) {
		if settled[v] {
			continue
		}
		settled[v] = true
		for _, corner := range m.fans.at(v) {
			other := m.indices[next(corner)]
			if settled[other] {
				continue
			}
			if length := m.points[other].Sub(m.points[v]).Len(); length <= longest {
				m.into[other] = v
				settled[other] = true
				reach += length
				moves++
			}
		}
	}
	return reach / max(moves, 1)
}

// distance bounds how far v is from the new triangles near it, and stops once that is within the error so far.
func (m *merger) distance(v uint32, bound float64, step *Step, left fans) float64 {
	// tighten lowers the bound by the triangles round a vertex, and reports whether that is enough.
	tighten := func(kept uint32) bool {
		for _, corner := range left.at(kept) {
			t := step.Indices[corner/3*3:]
			bound = min(bound, geom.DistanceToTriangle(m.points[v], m.points[t[0]], m.points[t[1]], m.points[t[2]]))
			if bound <= step.Error {
				return true
			}
		}
		return false
	}
	if tighten(m.into[v]) {
		return bound
	}
	for _, corner := range m.fans.at(v) {
		kept := m.into[m.indices[next(corner)]]
		if kept != m.into[v] && tighten(kept) {
			break
		}
	}
	return bound
}

// onBorder marks the vertices whose triangles do not close round them: those where the edges that leave do not lead to
// the vertices that the others come from. It compares the two sets by the sums of their hashes.
func onBorder(indices []uint32, vertices int) []bool {
	hash := func(v uint32) uint64 {
		x := (uint64(v) + 1) * 0x9e3779b97f4a7c15
		return (x ^ x>>32) * 0xd6e8feb86659fd93
	}
	balance, border := make([]uint64, vertices), make([]bool, vertices)
	for corner, from := range indices {
		to := indices[next(uint32(corner))]
		balance[from] += hash(to)
		balance[to] -= hash(from)
	}
	for v, b := range balance {
		border[v] = b != 0
	}
	return border
}
