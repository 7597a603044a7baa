// Package fit measures how parts lie to each other: the gap between two, and what they have in common.
package fit

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/trimesh"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Body is a mesh as it stands in the world, ready to be searched. It never changes.
type Body struct {
	Mesh  *mesh.Mesh
	World mgl64.Mat4

	triangles *trimesh.Mesh
	normals   []geom.XYZ // of length one, or zero
	tree      *boxtree.Tree
}

// NewBody takes a pass over the mesh.
func NewBody(m *mesh.Mesh, world mgl64.Mat4) *Body {
	count := m.Counts().Triangles
	t := &trimesh.Mesh{
		Points:    make([]vec, m.VertLimit()),
		Triangles: make([]trimesh.Triangle, 0, count),
		Faces:     make([]mesh.Face, 0, count),
	}
	for v := range m.Verts() {
		t.Points[v] = geom.Point(&world, m.Position(v))
	}
	var polygon mesh.Polygon
	var verts []mesh.Vert
	for f := range m.Faces() {
		verts = m.AppendVerts(verts[:0], f)
		if len(verts) == 3 {
			t.Add(trimesh.Triangle{int32(verts[0]), int32(verts[1]), int32(verts[2])}, f)
			continue
		}
		m.Triangulate(f, &polygon)
		for _, k := range polygon.Triangles {
			t.Add(trimesh.Triangle{int32(verts[k[0]]), int32(verts[k[1]]), int32(verts[k[2]])}, f)
		}
	}

	b := &Body{Mesh: m, World: world, triangles: t, normals: make([]geom.XYZ, len(t.Triangles)), tree: t.Tree(0)}
	for i := range b.normals {
		corners := t.Corners(int32(i))
		first := geom.Of(corners[0])
		area := geom.Of(corners[1]).Sub(first).Cross(geom.Of(corners[2]).Sub(first))
		if size := area.Len(); size > 0 {
			b.normals[i] = area.Mul(1 / size)
		}
	}
	return b
}

// Box is that round the body.
func (b *Body) Box() mesh.Box { return b.tree.Box() }

func (b *Body) triangle(i int32) triangle {
	corners := b.triangles.Corners(i)
	return triangle{*corners[0], *corners[1], *corners[2]}
}

// Span is a stretch of a line, by distances along it.
type Span struct{ From, To float64 }

// Spans lists, in order, where the whole line through a point is inside a closed body. The direction has length one.
func (b *Body) Spans(through, direction vec) (spans []Span) {
	// The line is moved by next to nothing, off the edges that round numbers would put it on.
	size := b.Box().Size().Len()
	across := geom.Perpendicular(direction)
	through = through.Add(across.Mul(math.Pi * 1e-9 * size)).Add(direction.Cross(across).Mul(math.E * 1e-9 * size))
	reach := size + through.Sub(b.Box().Centre()).Len()
	from := through.Sub(direction.Mul(reach))
	to := through.Add(direction.Mul(reach))

	type crossing struct {
		at   float64
		turn int
	}
	var crossings []crossing
	b.tree.Along(from, to, 1e-12*size, func(i int32) {
		if at, pierces := b.triangle(i).piercedAt(from, to); pierces {
			turn := int(math.Copysign(1, b.normals[i].Vec().Dot(direction)))
			crossings = append(crossings, crossing{at.Sub(through).Dot(direction), turn})
		}
	})
	slices.SortFunc(crossings, func(p, q crossing) int { return cmp.Compare(p.at, q.at) })
	winding := 0
	for _, c := range crossings {
		if winding == 0 {
			spans = append(spans, Span{From: c.at})
		}
		spans[len(spans)-1].To = c.at
		winding += c.turn
	}
	return spans
}

// Contains reports whether a point is inside a closed body.
func (b *Body) Contains(p vec) bool {
	if b.Box().Distance(p) > 0 || !b.Mesh.Counts().Closed() {
		return false
	}
	spans := b.Spans(p, geom.Unit(vec{1, math.Sqrt2, math.Pi}))
	return slices.ContainsFunc(spans, func(s Span) bool { return s.From < 0 && 0 < s.To })
}

// Room is the distance from a point to the body's faces, or reach if that is less.
func (b *Body) Room(at vec, reach float64) float64 {
	b.tree.Closest(at, reach, func(i int32) float64 {
		corners := b.triangles.Corners(i)
		reach = min(reach, geom.DistanceToTriangle(at, *corners[0], *corners[1], *corners[2]))
		return reach
	})
	return reach
}

// Clears reports that a segment keeps some room from all the body's faces.
func (b *Body) Clears(from, to vec, room float64) bool {
	isClear := true
	mayReach := func(box *mesh.Box) bool {
		centre := box.Centre()
		return isClear && geom.ClosestOnSegment(centre, from, to).Sub(centre).Len() < room+box.Size().Len()/2
	}
	b.tree.Search(mayReach, func(i int32) { isClear = between(triangle{from, to, to}, b.triangle(i)).Distance >= room })
	return isClear
}

// shellPoints gives a point of each connected part.
func (b *Body) shellPoints() (points []vec) {
	t := b.triangles
	shells := geom.NewSets(len(t.Points))
	for _, corners := range t.Triangles {
		shells.Join(corners[0], corners[1])
		shells.Join(corners[0], corners[2])
	}
	for v, used := range t.Used() {
		if used && shells.Find(int32(v)) == int32(v) {
			points = append(points, t.Points[v])
		}
	}
	return points
}
