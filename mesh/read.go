package mesh

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// VertLimit is one more than the highest vertex handle.
func (m *columns) VertLimit() int { return m.positions.Len() }

// FaceLimit is one more than the highest face handle.
func (m *columns) FaceLimit() int { return m.runs.Len() }

// CornerLimit is one more than the highest corner handle.
func (m *columns) CornerLimit() int { return m.cornerVerts.Len() }

// HasFace reports whether f exists.
func (m *columns) HasFace(f Face) bool { return f >= 0 && m.FaceSize(f) > 0 }

// HasVert reports whether a face uses v.
func (m *columns) HasVert(v Vert) bool { return v >= 0 && m.live(m.heads.At(int(v))) != 0 }

// Faces yields every face in ascending order.
func (m *columns) Faces() iter.Seq[Face] {
	return func(yield func(Face) bool) {
		for f := range Face(m.FaceLimit()) {
			if m.HasFace(f) && !yield(f) {
				return
			}
		}
	}
}

// Verts yields every vertex in ascending order.
func (m *columns) Verts() iter.Seq[Vert] {
	return func(yield func(Vert) bool) {
		for v := range Vert(m.VertLimit()) {
			if m.HasVert(v) && !yield(v) {
				return
			}
		}
	}
}

// Position returns where v is.
func (m *columns) Position(v Vert) mgl64.Vec3 { return m.positions.At(int(v)) }

// FaceSize is the number of corners of f.
func (m *columns) FaceSize(f Face) int { return int(m.runs.At(int(f)).size) }

// FirstCorner returns where f starts. Its other corners are the handles that follow.
func (m *columns) FirstCorner(f Face) Corner { return m.runs.At(int(f)).first }

// Corners yields the corners of f, counter-clockwise.
func (m *columns) Corners(f Face) iter.Seq[Corner] {
	return func(yield func(Corner) bool) {
		r := m.runs.At(int(f))
		for c := r.first; c < r.end(); c++ {
			if !yield(c) {
				return
			}
		}
	}
}

// VertOf returns the vertex at c.
func (m *columns) VertOf(c Corner) Vert { return m.cornerVerts.At(int(c)) }

// FaceOf returns the face that c belongs to.
func (m *columns) FaceOf(c Corner) Face { return m.cornerFaces.At(int(c)) }

// EdgeAt returns the edge that leaves c.
func (m *columns) EdgeAt(c Corner) Edge { return EdgeOf(m.VertOf(c), m.VertOf(m.Next(c))) }

// Next returns the corner after c in its face.
func (m *columns) Next(c Corner) Corner { return m.runs.At(int(m.FaceOf(c))).next(c) }

// Prev returns the corner before c in its face.
func (m *columns) Prev(c Corner) Corner { return m.runs.At(int(m.FaceOf(c))).prev(c) }

// end is the corner after the last of r.
func (r run) end() Corner { return r.first + Corner(r.size) }

func (r run) next(c Corner) Corner {
	if c+1 == r.first+Corner(r.size) {
		return r.first
	}
	return c + 1
}

func (r run) prev(c Corner) Corner {
	if c == r.first {
		return c + Corner(r.size) - 1
	}
	return c - 1
}

// inUse is false for a corner that its face has let go.
func (m *columns) inUse(c Corner) bool {
	r := m.runs.At(int(m.FaceOf(c)))
	return c >= r.first && c < r.end()
}

// live skips to the first corner of a vertex list that is in use.
func (m *columns) live(l link) link {
	for m.stale && l != 0 && !m.inUse(l.corner()) {
		l = m.nextAtVert.At(int(l.corner()))
	}
	return l
}

func (m *columns) after(l link) link { return m.live(m.nextAtVert.At(int(l.corner()))) }

// CornersAt yields the corners at v, in no particular order round it.
func (m *columns) CornersAt(v Vert) iter.Seq[Corner] {
	return func(yield func(Corner) bool) {
		for l := m.live(m.heads.At(int(v))); l != 0; l = m.after(l) {
			if !yield(l.corner()) {
				return
			}
		}
	}
}

// CornersAlong yields, for each face's use of e, the corner from which it runs along e.
func (m *columns) CornersAlong(e Edge) iter.Seq[Corner] {
	return func(yield func(Corner) bool) {
		from, to := m.lowerValenceFirst(e)
		for c := range m.CornersAt(from) {
			r := m.runs.At(int(m.FaceOf(c)))
			if m.VertOf(r.next(c)) == to && !yield(c) {
				return
			}
			if before := r.prev(c); m.VertOf(before) == to && !yield(before) {
				return
			}
		}
	}
}

// lowerValenceFirst orders the ends of e, to keep its cost low beside a vertex of very high valence.
func (m *columns) lowerValenceFirst(e Edge) (Vert, Vert) {
	a := m.heads.At(int(e.A))
	b := m.heads.At(int(e.B))
	for a != 0 && b != 0 {
		a = m.nextAtVert.At(int(a.corner()))
		b = m.nextAtVert.At(int(b.corner()))
	}
	if a == 0 {
		return e.A, e.B
	}
	return e.B, e.A
}

// Twin returns the corner that runs the other way along the edge that leaves c, if that edge has just these two.
func (m *columns) Twin(c Corner) (twin Corner, ok bool) {
	others := 0
	for other := range m.CornersAlong(m.EdgeAt(c)) {
		if other != c {
			twin = other
			others++
		}
	}
	return twin, others == 1 && m.VertOf(twin) != m.VertOf(c)
}

// AppendVerts appends the vertices of f to out.
func (m *columns) AppendVerts(out []Vert, f Face) []Vert {
	r := m.runs.At(int(f))
	return m.cornerVerts.AppendRange(out, int(r.first), int(r.size))
}

// AppendPoints appends the positions of the corners of f to out.
func (m *columns) AppendPoints(out []mgl64.Vec3, f Face) []mgl64.Vec3 {
	r := m.runs.At(int(f))
	for c := int(r.first); c < int(r.first)+int(r.size); c++ {
		if p := m.positions.Ref(int(m.cornerVerts.At(c))); p != nil {
			out = append(out, *p)
		} else {
			out = append(out, mgl64.Vec3{})
		}
	}
	return out
}

// VectorArea is the normal of f scaled by its area.
func (m *columns) VectorArea(f Face) mgl64.Vec3 {
	var buffer [8]mgl64.Vec3
	return geom.VectorArea(m.AppendPoints(buffer[:0], f))
}

// Normal is the unit normal of f, or zero if it has no area.
func (m *columns) Normal(f Face) mgl64.Vec3 { return geom.Unit(m.VectorArea(f)) }

// Polygon is a face's outline and triangles. Reuse one to spare allocations.
type Polygon struct {
	Points    []mgl64.Vec3
	Triangles [][3]int32 // indices into Points, which are also offsets from the face's first corner
}

// Triangulate fills p from f. Drawing, picking, measuring and export all use these triangles.
func (m *columns) Triangulate(f Face, p *Polygon) {
	p.Points = m.AppendPoints(p.Points[:0], f)
	p.Triangles = p.Triangles[:0]
	n := int32(len(p.Points))
	if n == 0 {
		return
	}
	if n <= 4 || m.VertOf(m.FirstCorner(f)+1) <= m.VertOf(m.FirstCorner(f)+Corner(n-1)) {
		p.Triangles = geom.Triangulate(p.Triangles, p.Points)
		return
	}
	// Going round in an order that the handles fix gives a warped face the same shape after it is flipped.
	slices.Reverse(p.Points[1:])
	p.Triangles = geom.Triangulate(p.Triangles, p.Points)
	slices.Reverse(p.Points[1:])
	for i, t := range p.Triangles {
		p.Triangles[i] = [3]int32{(n - t[0]) % n, (n - t[2]) % n, (n - t[1]) % n}
	}
}

// HasEdge reports whether a face runs along e.
func (m *columns) HasEdge(e Edge) bool {
	if e.A >= 0 && e.A < e.B {
		for range m.CornersAlong(e) {
			return true
		}
	}
	return false
}
