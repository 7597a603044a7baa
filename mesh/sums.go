package mesh

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/paged"
	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
)

// faceSum measures some faces.
type faceSum struct {
	faces, triangles int
	// volume is that of the cones from origin to the faces. origin is one of their points, so that a small part far
	// away loses no digits; vectorArea lets the volume be moved to any other origin.
	origin, vectorArea mgl64.Vec3
	volume, area       float64
	box                Box // meaningless without faces
}

func (a faceSum) Join(b faceSum) faceSum {
	if a.faces == 0 {
		return b
	}
	if b.faces == 0 {
		return a
	}
	a.volume += b.volume + b.origin.Sub(a.origin).Dot(b.vectorArea)/3
	a.faces, a.triangles, a.area = a.faces+b.faces, a.triangles+b.triangles, a.area+b.area
	a.vectorArea = a.vectorArea.Add(b.vectorArea)
	a.box = a.box.Join(b.box)
	return a
}

func (m *columns) facesOfPage(page int) (first, end Face) {
	return Face(page * paged.PageSize), Face(min(m.FaceLimit(), (page+1)*paged.PageSize))
}

func (m *columns) sumPage(page int, p *Polygon) faceSum {
	s := faceSum{box: EmptyBox()}
	var origin, vectorArea geom.XYZ
	var area, volume float64
	add := func(corner, twice geom.XYZ) {
		vectorArea = vectorArea.Add(twice)
		area = area + twice.Len()
		volume = volume + corner.Sub(origin).Dot(twice)
	}
	visit := func(c Corner) geom.XYZ {
		q := m.positions.Ref(int(m.cornerVerts.At(int(c))))
		if q == nil {
			q = new(mgl64.Vec3)
		}
		if b := &s.box; !(q[0] >= b.Min[0] && q[0] <= b.Max[0] && q[1] >= b.Min[1] && q[1] <= b.Max[1] && q[2] >= b.Min[2] && q[2] <= b.Max[2]) {
			b.Add(*q)
		}
		return geom.Of(q)
	}
	for i, r := range m.runs.Page(page) {
		if r.size == 0 {
			continue
		}
		a := visit(r.first)
		if s.faces == 0 {
			origin = a
		}
		s.faces = s.faces + 1
		s.triangles = s.triangles + int(r.size) - 2
		if r.size == 4 { // the commonest face, whose test for its diagonal also gives its triangles
			if first, second, atZero := geom.HalvesOf(a, visit(r.first+1), visit(r.first+2), visit(r.first+3)); atZero {
				add(a, first)
				add(a, second)
				continue
			}
		}
		for c := range Corner(r.size - 1) {
			visit(r.first + 1 + c)
		}
		m.Triangulate(Face(page*paged.PageSize+i), p)
		for _, t := range p.Triangles {
			a := geom.Of(&p.Points[t[0]])
			add(a, geom.Of(&p.Points[t[1]]).Sub(a).Cross(geom.Of(&p.Points[t[2]]).Sub(a)))
		}
	}
	s.origin = origin.Vec()
	s.vectorArea = vectorArea.Mul(0.5).Vec()
	s.area = area / 2
	s.volume = volume / 6
	return s
}

func (m *Mesh) resum(pages []paged.Leaf[faceSum]) {
	parallel.Ranges(len(pages), 16, func(lo, hi int) {
		var p Polygon
		for i := lo; i < hi; i++ {
			pages[i].Value = m.sumPage(pages[i].Index, &p)
		}
	})
	m.sums = m.sums.With(pages)
}

// vertexCounts tallies vertices, and each edge at its vertex A.
type vertexCounts struct{ verts, edges, boundary, nonManifold, flipped int }

func (a *vertexCounts) add(b vertexCounts, sign int) {
	a.verts += sign * b.verts
	a.edges += sign * b.edges
	a.boundary += sign * b.boundary
	a.nonManifold += sign * b.nonManifold
	a.flipped += sign * b.flipped
}

// tally counts n vertices. usesOf appends each use of an edge from the ith to a higher vertex, as that vertex times two,
// plus one if the face runs the other way. It also reports whether any face has the vertex.
func tally(n int, usesOf func(i int, uses []uint32) ([]uint32, bool)) (total vertexCounts) {
	var mu sync.Mutex
	parallel.Ranges(n, 8192, func(lo, hi int) {
		var part vertexCounts
		var uses []uint32
		for i, used := lo, false; i < hi; i++ {
			uses, used = usesOf(i, uses[:0])
			if used {
				part.addVertex(uses)
			}
		}
		mu.Lock()
		defer mu.Unlock()
		total.add(part, 1)
	})
	return total
}

func appendUses(uses []uint32, v, next, prev Vert) []uint32 {
	if next > v {
		uses = append(uses, uint32(next)*2)
	}
	if prev > v {
		uses = append(uses, uint32(prev)*2+1)
	}
	return uses
}

func (m *columns) count(verts []Vert) vertexCounts {
	return tally(len(verts), func(i int, uses []uint32) ([]uint32, bool) {
		head := m.heads.At(int(verts[i]))
		for l := head; l != 0; l = m.nextAtVert.At(int(l.corner())) {
			uses = appendUses(uses, verts[i], m.VertOf(m.Next(l.corner())), m.VertOf(m.Prev(l.corner())))
		}
		return uses, head != 0
	})
}

func (a *vertexCounts) addVertex(uses []uint32) {
	a.verts++
	slices.Sort(uses)
	for i := 0; i < len(uses); {
		n := 1
		for i+n < len(uses) && uses[i+n]/2 == uses[i]/2 {
			n++
		}
		a.edges++
		switch {
		case n == 1:
			a.boundary++
		case n > 2:
			a.nonManifold++
		case uses[i] == uses[i+1]:
			a.flipped++
		}
		i += n
	}
}

func (m *Mesh) sumAll() {
	pages := make([]paged.Leaf[faceSum], (m.FaceLimit()+paged.PageSize-1)/paged.PageSize)
	for i := range pages {
		pages[i].Index = i
	}
	m.resum(pages)
}

func (m *Mesh) measureAll() {
	verts := make([]Vert, m.VertLimit())
	for v := range verts {
		verts[v] = Vert(v)
	}
	m.sumAll()
	m.counts = m.count(verts)
}

func (m *Mesh) measureFrom(old *Mesh, ch change) {
	var pages []paged.Leaf[faceSum]
	for _, f := range ch.faces {
		if page := int(f) / paged.PageSize; len(pages) == 0 || pages[len(pages)-1].Index != page {
			pages = append(pages, paged.Leaf[faceSum]{Index: page})
		}
	}
	m.sums = old.sums
	m.resum(pages)

	verts := make([]Vert, 0, 4*len(ch.reshaped))
	for _, f := range ch.reshaped {
		verts = m.AppendVerts(old.AppendVerts(verts, f), f)
	}
	verts = sorted.Set(verts)
	m.counts = old.counts
	m.counts.add(old.count(verts), -1)
	m.counts.add(m.count(verts), 1)
}
