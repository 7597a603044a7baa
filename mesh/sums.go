package mesh

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/paged"
	"github.com/scorp/scorp/internal/parallel"
	"github.com/scorp/scorp/internal/sorted"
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
	a.vectorArea, a.box = a.vectorArea.Add(b.vectorArea), a.box.Join(b.box)
	return a
}

func (m *columns) facesOfPage(page int) (first, end Face) {
	return Face(page * paged.PageSize), Face(min(m.FaceLimit(), (page+1)*paged.PageSize))
}

func (m *columns) sumPage(page int, p *Polygon) faceSum {
	s := faceSum{box: EmptyBox()}
	for f, end := m.facesOfPage(page); f < end; f++ {
		if m.Triangulate(f, p); len(p.Points) == 0 {
			continue
		}
		if s.faces == 0 {
			s.origin = p.Points[0]
		}
		s.faces, s.triangles = s.faces+1, s.triangles+len(p.Triangles)
		for _, point := range p.Points {
			s.box.Add(point)
		}
		for _, t := range p.Triangles {
			a := p.Points[t[0]]
			twice := p.Points[t[1]].Sub(a).Cross(p.Points[t[2]].Sub(a))
			s.vectorArea, s.area, s.volume = s.vectorArea.Add(twice), s.area+twice.Len(), s.volume+a.Sub(s.origin).Dot(twice)
		}
	}
	s.vectorArea, s.area, s.volume = s.vectorArea.Mul(0.5), s.area/2, s.volume/6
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

// count tallies the vertices vertAt(0) to vertAt(n-1).
func (m *columns) count(n int, vertAt func(int) Vert) (total vertexCounts) {
	var mu sync.Mutex
	parallel.Ranges(n, 8192, func(lo, hi int) {
		var part vertexCounts
		var uses []int64
		for i := lo; i < hi; i++ {
			uses = m.countVert(vertAt(i), &part, uses[:0])
		}
		mu.Lock()
		defer mu.Unlock()
		total.add(part, 1)
	})
	return total
}

// countVert gathers each use of an edge from v as the far vertex times two, plus one if the face runs toward v.
func (m *columns) countVert(v Vert, counts *vertexCounts, uses []int64) []int64 {
	l := m.heads.At(int(v))
	if l != 0 {
		counts.verts++
	}
	for ; l != 0; l = m.nextAtVert.At(int(l.corner())) {
		c := l.corner()
		r := m.runs.At(int(m.cornerFaces.At(int(c))))
		if far := m.cornerVerts.At(int(r.next(c))); far > v {
			uses = append(uses, int64(far)*2)
		}
		if far := m.cornerVerts.At(int(r.prev(c))); far > v {
			uses = append(uses, int64(far)*2+1)
		}
	}
	slices.Sort(uses)
	for i := 0; i < len(uses); {
		n := 1
		for i+n < len(uses) && uses[i+n]/2 == uses[i]/2 {
			n++
		}
		counts.edges++
		switch {
		case n == 1:
			counts.boundary++
		case n > 2:
			counts.nonManifold++
		case uses[i] == uses[i+1]:
			counts.flipped++
		}
		i += n
	}
	return uses
}

func (m *Mesh) measureAll() {
	pages := make([]paged.Leaf[faceSum], (m.FaceLimit()+paged.PageSize-1)/paged.PageSize)
	for i := range pages {
		pages[i].Index = i
	}
	m.resum(pages)
	m.counts = m.count(m.VertLimit(), func(i int) Vert { return Vert(i) })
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

	var verts []Vert
	for _, f := range ch.reshaped {
		verts = m.AppendVerts(old.AppendVerts(verts, f), f)
	}
	verts = sorted.Set(verts)
	vertAt := func(i int) Vert { return verts[i] }
	m.counts = old.counts
	m.counts.add(old.count(len(verts), vertAt), -1)
	m.counts.add(m.count(len(verts), vertAt), 1)
}
