// Package shading gives each corner the normal that it is drawn and exported with.
package shading

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Shader works on one mesh, and belongs to one goroutine. See mesh.FaceData for the rules.
type Shader struct {
	Mesh *mesh.Mesh
	// The rest say how to shade faces that are neither smooth nor flat. If they are zero, those are flat.
	Grouping  *Grouping // may be nil
	BySurface bool
	ByAngle   bool    // which overrules BySurface
	LeastCos  float64 // of that angle

	areas   map[mesh.Face]vec
	normals map[mesh.Corner]vec
	fan     fan
}

// Forget frees what has been worked out so far.
func (s *Shader) Forget() {
	clear(s.areas)
	clear(s.normals)
}

// Normal has length one, or is zero where the face's own will do.
func (s *Shader) Normal(c mesh.Corner) vec {
	m := s.Mesh
	if m.HasNormals() {
		if given := m.CornerData(c).Normal; given != (mesh.Normal{}) {
			return geom.Unit(geom.Doubles(given))
		}
	}
	switch data := m.FaceData(m.FaceOf(c)); {
	case data.Flat:
		return vec{}
	case !data.Smooth && !m.HasNormals():
		return s.guess(c)
	}
	if _, known := s.normals[c]; !known {
		s.shadeVertex(m.VertOf(c))
	}
	return s.normals[c]
}

// All gives the normal of each corner that is in use, by its handle. None is zero, but on a face with no area.
func (s *Shader) All() []mesh.Normal {
	const vertsPerTask = 1 << 10
	all := make([]mesh.Normal, s.Mesh.CornerLimit())
	parallel.Ranges(s.Mesh.VertLimit(), vertsPerTask, func(from, to int) {
		own := *s
		own.areas = nil
		own.normals = nil
		own.fan = fan{}
		for v := from; v < to; v++ {
			for c := range s.Mesh.CornersAt(mesh.Vert(v)) {
				normal := own.Normal(c)
				if normal == (vec{}) {
					normal = own.faceNormal(s.Mesh.FaceOf(c))
				}
				all[c] = geom.Singles(normal)
			}
		}
	})
	return all
}

func (s *Shader) area(f mesh.Face) vec {
	if s.areas == nil {
		s.areas = map[mesh.Face]vec{}
	}
	area, known := s.areas[f]
	if !known {
		area = s.Mesh.VectorArea(f)
		s.areas[f] = area
	}
	return area
}

func (s *Shader) faceNormal(f mesh.Face) vec { return geom.Unit(s.area(f)) }

// sides gives the edges that meet at a corner, and the angle between them.
func (s *Shader) sides(c mesh.Corner) (next, previous vec, angle float64) {
	m := s.Mesh
	at := m.Position(m.VertOf(c))
	next = m.Position(m.VertOf(m.Next(c))).Sub(at)
	previous = m.Position(m.VertOf(m.Prev(c))).Sub(at)
	return next, previous, math.Atan2(next.Cross(previous).Len(), next.Dot(previous))
}

// fan is the corners at a vertex, in groups that are joined across smooth edges.
type fan struct {
	corners []mesh.Corner
	leading map[mesh.Vert]int // the corner whose edge leads to a vertex
	parents []int
	sums    []vec
	given   []vec
}

func (f *fan) root(i int) int {
	for f.parents[i] != i {
		f.parents[i] = f.parents[f.parents[i]]
		i = f.parents[i]
	}
	return i
}

// shadeVertex gives each group the normal that its author gave any of it. Failing that it gets the mean of its faces,
// weighted by their areas and their angles there.
func (s *Shader) shadeVertex(v mesh.Vert) {
	m, f := s.Mesh, &s.fan
	s.groupCorners(v)
	for i, c := range f.corners {
		_, _, angle := s.sides(c)
		group := f.root(i)
		f.sums[group] = f.sums[group].Add(s.area(m.FaceOf(c)).Mul(angle))
		f.given[group] = cmp.Or(f.given[group], geom.Doubles(m.CornerData(c).Normal))
	}
	if s.normals == nil {
		s.normals = map[mesh.Corner]vec{}
	}
	for i, c := range f.corners {
		s.normals[c] = geom.Unit(cmp.Or(f.given[f.root(i)], f.sums[f.root(i)]))
	}
}

func (s *Shader) groupCorners(v mesh.Vert) {
	m, f := s.Mesh, &s.fan
	*f = fan{corners: f.corners[:0], leading: f.leading, parents: f.parents[:0], sums: f.sums[:0], given: f.given[:0]}
	if f.leading == nil {
		f.leading = map[mesh.Vert]int{}
	}
	for c := range m.CornersAt(v) {
		f.leading[m.VertOf(m.Next(c))] = len(f.corners)
		f.parents = append(f.parents, len(f.corners))
		f.corners = append(f.corners, c)
		f.sums = append(f.sums, vec{})
		f.given = append(f.given, vec{})
	}
	for i, c := range f.corners {
		j, paired := f.leading[m.VertOf(m.Prev(c))]
		if paired && s.blend(m.FaceOf(c), m.FaceOf(f.corners[j])) && !m.EdgeData(m.EdgeAt(f.corners[j])).Sharp {
			f.parents[f.root(i)] = f.root(j)
		}
	}
	for _, c := range f.corners { // which is quicker than clearing a map that was once large
		delete(f.leading, m.VertOf(m.Next(c)))
	}
}

// blend reports whether two faces allow for the angle between them.
func (s *Shader) blend(f, g mesh.Face) bool {
	const rounding = 1e-6
	cosine := s.faceNormal(f).Dot(s.faceNormal(g)) + rounding
	allows := func(data mesh.FaceData) bool {
		switch {
		case data.Flat:
			return false
		case !data.Smooth:
			return cosine >= leastCosUngrouped
		}
		return data.SmoothUpTo == 0 || cosine >= math.Cos(mgl64.DegToRad(float64(data.SmoothUpTo)))
	}
	return allows(s.Mesh.FaceData(f)) && allows(s.Mesh.FaceData(g))
}
