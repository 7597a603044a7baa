package nearest

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Placed is a mesh in the world. It is searched by its own pages, so it needs no Index, and suits a few searches.
type Placed struct {
	Mesh  *mesh.Mesh
	World mgl64.Mat4
}

// Triangle is a part of a face, in the world.
type Triangle struct {
	Face    mesh.Face
	Corners [3]mesh.Corner
	Points  [3]vec
}

// Closest is its point that is nearest to p.
func (t *Triangle) Closest(p vec) vec {
	return geom.ClosestOnTriangle(p, t.Points[0], t.Points[1], t.Points[2])
}

// Triangles visits those of a face.
func (s *Placed) Triangles(f mesh.Face, scratch *mesh.Polygon, visit func(*Triangle)) {
	s.Mesh.Triangulate(f, scratch)
	t := Triangle{Face: f}
	for _, offsets := range scratch.Triangles {
		for k, i := range offsets {
			t.Corners[k] = s.Mesh.FirstCorner(f) + mesh.Corner(i)
			t.Points[k] = geom.Point(&s.World, scratch.Points[i])
		}
		visit(&t)
	}
}

// Search visits the triangles of the unhidden faces that may be within reach of p. Each visit gives the reach anew.
func (s *Placed) Search(p vec, reach float64, visit func(*Triangle) float64) {
	distanceTo := func(box mesh.Box) float64 {
		if distance := box.Transformed(s.World).Distance(p); distance <= reach {
			return distance
		}
		return math.Inf(1)
	}
	var scratch mesh.Polygon
	s.Mesh.Search(distanceTo, func(f mesh.Face) float64 {
		box := mesh.EmptyBox()
		for c := range s.Mesh.Corners(f) {
			box.Add(geom.Point(&s.World, s.Mesh.Position(s.Mesh.VertOf(c))))
		}
		if box.Distance(p) <= reach && !s.Mesh.FaceData(f).Hidden {
			s.Triangles(f, &scratch, func(t *Triangle) { reach = visit(t) })
		}
		return reach
	})
}

// Closest finds the nearest point that is less than some reach from p.
func (s *Placed) Closest(p vec, reach float64) (at vec, in Triangle, found bool) {
	s.Search(p, reach, func(t *Triangle) float64 {
		if point := t.Closest(p); point.Sub(p).Len() < reach {
			reach = point.Sub(p).Len()
			at, in = point, *t
			found = true
		}
		return reach
	})
	return at, in, found
}

// Finder gives the nearest points in the quicker way for some number of searches. Any goroutine may call it.
func (s *Placed) Finder(searches int) func(p vec) (at vec, found bool) {
	const fewSearches = 500 // which take about as long as building an Index
	var faces []mesh.Face
	if searches > fewSearches {
		isShown := func(f mesh.Face) bool { return !s.Mesh.FaceData(f).Hidden }
		faces = sorted.Where(slices.Collect(s.Mesh.Faces()), isShown)
	}
	if len(faces) == 0 {
		return func(p vec) (vec, bool) {
			at, _, found := s.Closest(p, math.MaxFloat64)
			return at, found
		}
	}
	space := edit.SpaceOf(s.World)
	index := New(s.Mesh, &space, faces)
	return func(p vec) (vec, bool) { return space.ToWorld(index.Closest(space.FromWorld(p)).Point), true }
}
