package mesh

import (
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
	box                Box                 // meaningless without faces
	rows               [rowsPerPage]rowBox // meaningless but for one page
}

func (a faceSum) Join(b faceSum) faceSum {
	if a.faces == 0 {
		return b
	}
	if b.faces == 0 {
		return a
	}
	a.volume += b.volume + b.origin.Sub(a.origin).Dot(b.vectorArea)/3
	a.faces += b.faces
	a.triangles += b.triangles
	a.area += b.area
	a.vectorArea = a.vectorArea.Add(b.vectorArea)
	a.box = a.box.Join(b.box)
	return a
}

func (m *columns) facesOfPage(page int) (first, end Face) {
	return Face(page * paged.PageSize), Face(min(m.FaceLimit(), (page+1)*paged.PageSize))
}

// sumPage measures a page of faces. p is only memory to reuse.
func (m *columns) sumPage(page int, p *Polygon) faceSum {
	s := faceSum{box: EmptyBox()}
	var rows [rowsPerPage]Box
	for i := range rows {
		rows[i] = s.box
	}
	var row *Box
	var origin, twiceVectorArea geom.XYZ
	var twiceArea, sixVolumes float64
	addTriangle := func(corner, cross geom.XYZ) {
		twiceVectorArea = twiceVectorArea.Add(cross)
		twiceArea += cross.Len()
		sixVolumes += corner.Sub(origin).Dot(cross)
	}
	// addPoint puts a corner in the box, and returns where it is.
	addPoint := func(c Corner) geom.XYZ {
		point := m.positions.Ref(int(m.cornerVerts.At(int(c))))
		if point == nil {
			point = new(mgl64.Vec3)
		}
		row.include(point)
		return geom.Of(point)
	}
	for i, r := range m.runs.Page(page) {
		if r.size == 0 {
			continue
		}
		row = &rows[i/rowSize]
		a := addPoint(r.first)
		if s.faces == 0 {
			origin = a
		}
		s.faces++
		s.triangles += int(r.size) - 2
		if r.size == 3 {
			b := addPoint(r.first + 1)
			c := addPoint(r.first + 2)
			addTriangle(a, b.Sub(a).Cross(c.Sub(a)))
			continue
		}
		if r.size == 4 { // the commonest face, whose test for its diagonal also gives its triangles
			b := addPoint(r.first + 1)
			c := addPoint(r.first + 2)
			d := addPoint(r.first + 3)
			if abc, acd, atZero := geom.HalvesOf(a, b, c, d); atZero {
				addTriangle(a, abc)
				addTriangle(a, acd)
				continue
			}
		}
		for c := r.first + 1; c < r.end(); c++ {
			addPoint(c)
		}
		m.Triangulate(Face(page*paged.PageSize+i), p)
		for _, t := range p.Triangles {
			corner := geom.Of(&p.Points[t[0]])
			addTriangle(corner, geom.Of(&p.Points[t[1]]).Sub(corner).Cross(geom.Of(&p.Points[t[2]]).Sub(corner)))
		}
	}
	for i := range rows {
		s.box = s.box.Join(rows[i])
	}
	for i := range rows {
		s.rows[i] = rowBoxOf(&rows[i], &s.box)
	}
	s.origin = origin.Vec()
	s.vectorArea = twiceVectorArea.Mul(0.5).Vec()
	s.area = twiceArea / 2
	s.volume = sixVolumes / 6
	return s
}

// resum measures again the pages of faces that have these indices.
func (m *Mesh) resum(pages []paged.Leaf[faceSum]) {
	parallel.Ranges(len(pages), 16, func(lo, hi int) {
		var p Polygon
		for i := lo; i < hi; i++ {
			pages[i].Value = m.sumPage(pages[i].Index, &p)
		}
	})
	m.sums = m.sums.With(pages)
}

func (m *Mesh) sumAll() { m.sumFrom(0) }

// sumFrom measures the pages of faces from one on.
func (m *Mesh) sumFrom(first int) {
	pages := make([]paged.Leaf[faceSum], (m.FaceLimit()+paged.PageSize-1)/paged.PageSize-first)
	for i := range pages {
		pages[i].Index = first + i
	}
	m.resum(pages)
}

func (m *Mesh) measureAll() {
	m.sumAll()
	m.countAll()
}

func (m *Mesh) countAll() {
	verts := make([]Vert, m.VertLimit())
	for v := range verts {
		verts[v] = Vert(v)
	}
	m.counts = m.count(verts)
}

// measureFrom takes the measures of old, and brings them up to date where m differs.
func (m *Mesh) measureFrom(old *Mesh, ch change) {
	var pages []paged.Leaf[faceSum]
	for _, f := range ch.faces {
		if page := int(f) / paged.PageSize; len(pages) == 0 || pages[len(pages)-1].Index != page {
			pages = append(pages, paged.Leaf[faceSum]{Index: page})
		}
	}
	m.sums = old.sums
	m.resum(pages)

	if len(ch.reshaped) > m.Counts().Faces/3 && len(ch.reshaped) > m.VertLimit()/16 {
		m.countAll() // quicker than counting most of them both before and after
		return
	}
	verts := make([]Vert, 0, 4*len(ch.reshaped))
	for _, f := range ch.reshaped {
		verts = old.AppendVerts(verts, f)
		verts = m.AppendVerts(verts, f)
	}
	verts = sorted.Set(verts)
	m.counts = old.counts
	m.counts.add(old.count(verts), -1)
	m.counts.add(m.count(verts), 1)
}
