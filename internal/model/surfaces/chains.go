package surfaces

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/mesh"
)

// IsOnBorder reports whether the edge that leaves a corner parts two surfaces, or is open.
func (m *Map) IsOnBorder(c mesh.Corner) bool { return m.Across(c) != m.Of(m.Mesh.FaceOf(c)) }

// ChainAt gives the border that has the edge of a corner, and all that carry on from it smoothly and are as sharp or as
// tangent as it is.
func (m *Map) ChainAt(c mesh.Corner) []Border {
	chain := []Border{m.BorderAt(c)}
	sharp := m.IsSharp(chain[0])
	seen := map[mesh.Edge]bool{}
	mark := func(b Border) {
		for _, e := range b.Edges() {
			seen[e] = true
		}
	}
	mark(chain[0])
	for i := 0; i < len(chain) && !chain[i].Closed; i++ {
		for _, b := range []Border{chain[i], chain[i].Reversed()} {
			if next, found := m.continuation(b, sharp); found && !seen[next.Edges()[0]] {
				mark(next)
				chain = append(chain, next)
			}
		}
	}
	return chain
}

// Reversed runs the other way.
func (b Border) Reversed() Border {
	b.Left, b.Right = b.Right, b.Left
	b.Verts = slices.Clone(b.Verts)
	slices.Reverse(b.Verts)
	return b
}

// continuation finds the border that goes on most nearly straight from the end of one.
func (m *Map) continuation(b Border, sharp bool) (best Border, found bool) {
	back, sure := m.heading(b.Reversed())
	end := b.Verts[len(b.Verts)-1]
	least := math.Inf(1)
	for c := range m.Mesh.CornersAt(end) {
		var choices []Border
		if m.IsOnBorder(c) {
			choices = append(choices, m.BorderAt(c))
		}
		if before := m.Mesh.Prev(c); m.Across(before) == nil {
			choices = append(choices, m.BorderAt(before).Reversed())
		}
		for _, next := range choices {
			ahead, alsoSure := m.heading(next)
			limit := 32 * degree // a chord of a ring of twelve
			if sure && alsoSure {
				limit = 5 * degree
			}
			turn := math.Acos(max(-1, min(1, -back.Dot(ahead))))
			if turn < min(limit, least) && m.IsSharp(next) == sharp {
				best, least = next, turn
			}
		}
	}
	return best, !math.IsInf(least, 1)
}

// heading is the way that a border starts. It is sure if the two shapes give it, and not only the first edge.
func (m *Map) heading(b Border) (direction vec, sure bool) {
	const leastSine = 0.05
	v := b.Verts[0]
	chord := geom.Unit(m.At(b.Verts[1]).Sub(m.At(v)))
	if b.Left == nil || b.Right == nil || b.Left.Kind == analytic.Free || b.Right.Kind == analytic.Free {
		return chord, false
	}
	along := m.NormalAt(b.Left, v).Cross(m.NormalAt(b.Right, v))
	if along.Len() < leastSine {
		return chord, false
	}
	return geom.Unit(along.Mul(along.Dot(chord))), true
}

// SharpEdges lists the edges of every sharp border, each once or twice.
func (m *Map) SharpEdges() (edges []mesh.Edge) {
	for _, s := range m.Surfaces {
		for _, b := range m.Borders(s) {
			if (b.Right == nil || b.Right.Index > s.Index) && m.IsSharp(b) {
				edges = append(edges, b.Edges()...)
			}
		}
	}
	return edges
}

// EdgesRound lists those that part some surfaces from the rest.
func (m *Map) EdgesRound(chosen []*Surface) (edges []mesh.Edge) {
	for _, s := range chosen {
		for _, c := range m.Outline(s) {
			if !slices.Contains(chosen, m.Across(c)) {
				edges = append(edges, m.Mesh.EdgeAt(c))
			}
		}
	}
	return edges
}
