package surfaces

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/mesh"
)

// Border is a run of edges between two surfaces, from one corner where more meet to the next.
type Border struct {
	Left, Right *Surface // Right is nil along an open edge
	// Verts has Left on its left. Where it goes all the way round, its last is its first.
	Verts []mesh.Vert
	// Closed says that it goes all the way round and passes no corner.
	Closed bool
}

// Across gives the surface on the other side of the edge that leaves a corner, or nil.
func (m *Map) Across(c mesh.Corner) *Surface {
	if twin, paired := m.Mesh.Twin(c); paired {
		return m.Of(m.Mesh.FaceOf(twin))
	}
	return nil
}

// Outline lists the corners from which the edges round a surface leave.
func (m *Map) Outline(s *Surface) (corners []mesh.Corner) {
	for _, f := range s.Faces {
		for c := range m.Mesh.Corners(f) {
			if m.Across(c) != s {
				corners = append(corners, c)
			}
		}
	}
	return corners
}

// Neighbours lists, in order, the surfaces that share an edge with one.
func (m *Map) Neighbours(s *Surface) []*Surface {
	var across []mesh.Face
	for _, c := range m.Outline(s) {
		if twin, paired := m.Mesh.Twin(c); paired {
			across = append(across, m.Mesh.FaceOf(twin))
		}
	}
	return m.Holding(across)
}

// Around lists, in order, the surfaces that have a vertex.
func (m *Map) Around(v mesh.Vert) []*Surface {
	var faces []mesh.Face
	for c := range m.Mesh.CornersAt(v) {
		faces = append(faces, m.Mesh.FaceOf(c))
	}
	return m.Holding(faces)
}

// IsCorner reports a vertex at which borders end.
func (m *Map) IsCorner(v mesh.Vert) bool {
	leaving := 0
	for c := range m.Mesh.CornersAt(v) {
		switch m.Across(c) {
		case nil:
			leaving += 2 // nothing comes back along an open edge
		case m.Of(m.Mesh.FaceOf(c)):
		default:
			leaving++
		}
	}
	return leaving > 2
}

// NextOnOutline gives the corner whose edge follows that of c round the faces that pass a test.
func (m *Map) NextOnOutline(c mesh.Corner, inside func(*Surface) bool) mesh.Corner {
	next := m.Mesh.Next(c)
	for {
		twin, paired := m.Mesh.Twin(next)
		if !paired || !inside(m.Of(m.Mesh.FaceOf(twin))) {
			return next
		}
		next = m.Mesh.Next(twin)
	}
}

// BorderAt gives the border that the edge of a corner is part of, with the corner's surface on its left.
func (m *Map) BorderAt(c mesh.Corner) Border {
	b := Border{Left: m.Of(m.Mesh.FaceOf(c)), Right: m.Across(c)}
	ahead, closed := m.followBorder(c)
	b.Verts = append([]mesh.Vert{m.Mesh.VertOf(c)}, ahead...)
	b.Closed = closed
	if twin, paired := m.Mesh.Twin(c); paired && !closed {
		behind, _ := m.followBorder(twin)
		slices.Reverse(behind)
		b.Verts = append(behind, b.Verts[1:]...)
	}
	return b
}

// followBorder lists the vertices after that of a corner, as far as the border goes.
func (m *Map) followBorder(start mesh.Corner) (verts []mesh.Vert, closed bool) {
	own := m.Of(m.Mesh.FaceOf(start))
	for c := start; ; {
		v := m.Mesh.VertOf(m.Mesh.Next(c))
		verts = append(verts, v)
		if m.Across(c) == nil || m.IsCorner(v) {
			return verts, false
		}
		c = m.NextOnOutline(c, func(s *Surface) bool { return s == own })
		if c == start {
			return verts, true
		}
	}
}

// Borders lists all those of a surface, with it on their left.
func (m *Map) Borders(s *Surface) (borders []Border) {
	seen := map[[2]mesh.Vert]bool{}
	for _, c := range m.Outline(s) {
		if seen[[2]mesh.Vert{m.Mesh.VertOf(c), m.Mesh.VertOf(m.Mesh.Next(c))}] {
			continue
		}
		b := m.BorderAt(c)
		for i := 1; i < len(b.Verts); i++ {
			seen[[2]mesh.Vert(b.Verts[i-1:])] = true
		}
		borders = append(borders, b)
	}
	return borders
}

// Edges lists those of a border.
func (b Border) Edges() (edges []mesh.Edge) {
	for i := 1; i < len(b.Verts); i++ {
		edges = append(edges, mesh.EdgeOf(b.Verts[i-1], b.Verts[i]))
	}
	return edges
}

// FaceNormal is the unit normal of a face.
func (m *Map) FaceNormal(f mesh.Face) vec { return geom.Unit(m.AreaFromLocal(m.Mesh.VectorArea(f))) }

// NormalAt is that of a surface at one of its vertices: of its shape, or of the faces of a free one.
func (m *Map) NormalAt(s *Surface, v mesh.Vert) vec {
	if s.Kind != analytic.Free {
		return s.Normal(m.At(v))
	}
	var sum vec
	for c := range m.Mesh.CornersAt(v) {
		if f := m.Mesh.FaceOf(c); m.Of(f) == s {
			sum = sum.Add(m.FaceNormal(f))
		}
	}
	return geom.Unit(sum)
}

// AreTangent reports whether two surfaces run into each other smoothly at a vertex of both.
func (m *Map) AreTangent(a, b *Surface, v mesh.Vert) bool {
	const exact, rough = 1.5 * degree, 15 * degree
	limit := exact
	for _, s := range []*Surface{a, b} {
		if s.Kind == analytic.Free {
			limit = rough // its faces only approach its normal
		}
	}
	return m.NormalAt(a, v).Dot(m.NormalAt(b, v)) > math.Cos(limit)
}

// IsSharp reports a border whose surfaces are not tangent all along it.
func (m *Map) IsSharp(b Border) bool {
	return b.Left == nil || b.Right == nil || slices.ContainsFunc(b.Verts, func(v mesh.Vert) bool {
		return !m.AreTangent(b.Left, b.Right, v)
	})
}
