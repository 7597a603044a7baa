package decimate

import (
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// role says how a vertex may move.
type role uint8

const (
	free   role = iota
	onLine      // of a border, a seam or a change of material: only along that
	pinned
)

// lineWeight is how much more it costs to bend such a line than the surface.
const lineWeight = 100

// soup is the mesh as triangles, about its own middle.
type soup struct {
	points   []vec
	quadrics []quadric
	roles    []role
	corners  []int32 // three vertices to a triangle; the first is negative once it has collapsed
	sources  []mesh.Face
	data     []mesh.CornerData // per corner; nil if there is none
	weights  []mesh.Weights    // nil likewise
	m        *mesh.Mesh
	perArea  float64 // gives the plane of an average triangle a weight of one
	// The corners at v are around[starts[v]:starts[v+1]], as of the start of the pass.
	starts, around []int32
}

func next(c int32) int32 { return c - c%3 + (c+1)%3 }
func prev(c int32) int32 { return c - c%3 + (c+2)%3 }

func newSoup(e *edit.Editor, middle vec) *soup {
	m := e.Old
	n := e.Old.VertLimit()
	s := &soup{m: m, points: make([]vec, n), quadrics: make([]quadric, n), roles: make([]role, n), starts: make([]int32, n+2)}
	s.corners, s.sources = make([]int32, 0, 3*m.Counts().Triangles), make([]mesh.Face, 0, m.Counts().Triangles)
	for v := range mesh.Vert(n) {
		s.points[v] = e.At(v).Sub(middle)
		if m.HasWeights() {
			s.weights = append(s.weights, m.Weights(v))
		}
	}
	var p mesh.Polygon
	for f := range m.Faces() {
		m.Triangulate(f, &p)
		for _, t := range p.Triangles {
			first := m.FirstCorner(f)
			own := [3]mesh.Corner{first + mesh.Corner(t[0]), first + mesh.Corner(t[1]), first + mesh.Corner(t[2])}
			a, b, c := int32(m.VertOf(own[0])), int32(m.VertOf(own[1])), int32(m.VertOf(own[2]))
			if a == b || b == c || c == a {
				continue
			}
			s.corners, s.sources = append(s.corners, a, b, c), append(s.sources, f)
			for k := 0; k < 3 && (m.HasUVs() || m.HasColours()); k++ {
				data := m.CornerData(own[k])
				s.data = append(s.data, mesh.CornerData{UV: data.UV, Colour: data.Colour})
			}
		}
	}
	s.index()
	s.perArea = float64(len(s.sources)) / max(2*m.Area(e.Linear()), 1e-200)
	parallel.Ranges(n, 4096, func(lo, hi int) {
		for v := lo; v < hi; v++ {
			s.survey(int32(v))
		}
	})
	for edge := range m.MarkedEdges() {
		s.roles[edge.A], s.roles[edge.B] = pinned, pinned
	}
	return s
}

// index drops the triangles that have collapsed, and lists the corners at each vertex.
func (s *soup) index() {
	clear(s.starts)
	kept := 0
	for t, source := range s.sources {
		if s.corners[3*t] < 0 {
			continue
		}
		for k := range 3 {
			s.corners[3*kept+k] = s.corners[3*t+k]
			s.starts[s.corners[3*t+k]+2]++
			if s.data != nil {
				s.data[3*kept+k] = s.data[3*t+k]
			}
		}
		s.sources[kept], kept = source, kept+1
	}
	s.corners, s.sources = s.corners[:3*kept], s.sources[:kept]
	for v := 1; v < len(s.starts); v++ {
		s.starts[v] += s.starts[v-1]
	}
	s.around = slices.Grow(s.around[:0], len(s.corners))[:len(s.corners)]
	for c, v := range s.corners {
		s.around[s.starts[v+1]] = int32(c)
		s.starts[v+1]++
	}
}

func (s *soup) cornersAt(v int32) []int32 { return s.around[s.starts[v]:s.starts[v+1]] }

func (s *soup) alive(c int32) bool { return s.corners[c-c%3] >= 0 }

// line reports whether the edge from a to b is a border or parts two looks, and whether it is manifold.
func (s *soup) line(a, b int32) (line, manifold bool) {
	out := int32(-1)
	back := int32(-1)
	uses := 0
	for _, c := range s.cornersAt(a) {
		if !s.alive(c) {
			continue
		}
		if s.corners[next(c)] == b {
			out, uses = c, uses+1
		} else if s.corners[prev(c)] == b {
			back, uses = c, uses+1
		}
	}
	if out < 0 || back < 0 || uses > 2 {
		return true, uses == 1
	}
	return s.data != nil && (s.data[out] != s.data[back] || s.data[next(out)] != s.data[prev(back)]) ||
		s.m.HasFaceData() && s.m.FaceData(s.sources[out/3]) != s.m.FaceData(s.sources[back/3]), true
}

// busiest bounds the corners at a vertex that may move, since the work on each grows with the square of that.
const busiest = 200

// survey gives a vertex its planes and its role.
func (s *soup) survey(v int32) {
	p := s.points[v]
	ends := [3]int32{-1, -1, -1}
	lines := ends[:0]
	plain := s.data == nil && !s.m.HasFaceData() && s.m.Counts().Closed() && len(s.sources) == s.m.Counts().Triangles
	if len(s.cornersAt(v)) > busiest {
		s.roles[v], plain = pinned, true
	}
	for _, c := range s.cornersAt(v) {
		area := s.points[s.corners[next(c)]].Sub(p).Cross(s.points[s.corners[prev(c)]].Sub(p))
		normal := geom.Unit(area)
		weight := area.Len() * s.perArea
		s.quadrics[v].addPlane(normal, p, weight)
		for _, far := range [2]int32{s.corners[next(c)], s.corners[prev(c)]} {
			if plain {
				break
			}
			line, manifold := s.line(v, far)
			if line {
				s.quadrics[v].addPlane(geom.Unit(normal.Cross(s.points[far].Sub(p))), p, lineWeight*max(weight, 1))
			}
			if line && len(lines) < 3 && !slices.Contains(lines, far) {
				lines = append(lines, far)
			}
			if !manifold {
				s.roles[v] = pinned
			}
		}
	}
	if len(lines) == 2 {
		s.roles[v] = max(s.roles[v], onLine)
	} else if len(lines) > 0 {
		s.roles[v] = pinned
	}
}

func (s *soup) build(e *edit.Editor, middle vec) (*mesh.Mesh, error) {
	d := mesh.Data{From: s.m, Sources: s.sources, FaceSizes: slices.Repeat([]int32{3}, len(s.sources)), Corners: make([]mesh.Vert, len(s.corners))}
	numbers := make([]mesh.Vert, len(s.points))
	for v, p := range s.points {
		numbers[v] = mesh.Vert(len(d.Positions))
		if len(s.cornersAt(int32(v))) == 0 {
			continue
		}
		if own := e.At(mesh.Vert(v)).Sub(middle); own == p {
			d.Positions = append(d.Positions, s.m.Position(mesh.Vert(v)))
		} else {
			d.Positions = append(d.Positions, e.Local(p.Add(middle)))
		}
		if s.weights != nil {
			d.Weights = append(d.Weights, s.weights[v])
		}
	}
	for c, v := range s.corners {
		d.Corners[c] = numbers[v]
		if s.m.HasUVs() {
			d.UVs = append(d.UVs, s.data[c].UV)
		}
		if s.m.HasColours() {
			d.Colours = append(d.Colours, s.data[c].Colour)
		}
	}
	for i := 0; i < len(s.sources) && s.m.HasFaceData(); i++ {
		d.Faces = append(d.Faces, s.m.FaceData(s.sources[i]))
	}
	for edge, data := range s.m.MarkedEdges() {
		edge = mesh.EdgeOf(numbers[edge.A], numbers[edge.B])
		if edge.A != edge.B && int(edge.B) < len(d.Positions) {
			d.Edges = append(d.Edges, mesh.MarkedEdge{Edge: edge, Data: data})
		}
	}
	d.Sources = slices.Clone(d.Sources) // the original has room for every triangle that went
	return mesh.Build(d)
}
