// Package nearest finds the closest point of some faces of a mesh.
package nearest

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

// Index never changes, so any goroutine may search it.
type Index struct {
	triangles []triangle
	tree      *boxtree.Tree
	tie       float64
}

type triangle struct {
	a, ab, ac geom.XYZ
	verts     [3]mesh.Vert
	face      mesh.Face
}

// Hit is a point of a face.
type Hit struct {
	Point    vec
	Distance float64
	Face     mesh.Face
	Verts    [3]mesh.Vert // of the triangle that it is in
	Weights  vec          // of those vertices
}

// New takes at least one face. Points and distances are in a space.
func New(m *mesh.Mesh, space *edit.Space, faces []mesh.Face) *Index {
	x := &Index{triangles: make([]triangle, 0, len(faces))}
	boxes := make([]mesh.Box, 0, len(faces))
	var polygon mesh.Polygon
	for _, f := range faces {
		m.Triangulate(f, &polygon)
		for _, corners := range polygon.Triangles {
			t := triangle{face: f}
			box := mesh.EmptyBox()
			var points [3]vec
			for k, i := range corners {
				points[k] = space.FromLocal(polygon.Points[i])
				t.verts[k] = m.VertOf(m.FirstCorner(f) + mesh.Corner(i))
				box.Add(points[k])
			}
			t.a = geom.Of(&points[0])
			t.ab = geom.Of(&points[1]).Sub(t.a)
			t.ac = geom.Of(&points[2]).Sub(t.a)
			x.triangles = append(x.triangles, t)
			boxes = append(boxes, box)
		}
	}
	x.tree = boxtree.New(boxes)
	x.tie = 1e-9 * x.tree.Box().Size().Len()
	return x
}

// Closest takes the first of the faces that tie, as all round a vertex do, so that rounding has no say.
func (x *Index) Closest(p vec) Hit {
	hit, _ := x.Within(p, math.Inf(1))
	return hit
}

// Within is Closest, if that is no further than some reach.
func (x *Index) Within(p vec, reach float64) (hit Hit, found bool) {
	from := geom.Of(&p)
	best := int32(-1)
	var u, v float64
	x.tree.Closest(p, reach, func(i int32) float64 {
		t := &x.triangles[i]
		s, r := t.closest(from)
		distance := t.at(s, r).Sub(from).Len()
		if distance < reach-x.tie || distance <= reach+x.tie && (best < 0 || i < best) {
			best, reach = i, distance
			u, v = s, r
		}
		return reach + x.tie
	})
	if best < 0 {
		return Hit{}, false
	}
	t := &x.triangles[best]
	weights := vec{1 - u - v, u, v}
	return Hit{Point: t.at(u, v).Vec(), Distance: reach, Face: t.face, Verts: t.verts, Weights: weights}, true
}

func (t *triangle) at(u, v float64) geom.XYZ { return t.a.Add(t.ab.Mul(u)).Add(t.ac.Mul(v)) }

// closest gives the shares of ab and ac that lead to the point nearest to p. It finds which vertex, edge or inside has
// p in its Voronoi region.
func (t *triangle) closest(p geom.XYZ) (u, v float64) {
	ap := p.Sub(t.a)
	fromA := [2]float64{t.ab.Dot(ap), t.ac.Dot(ap)}
	if fromA[0] <= 0 && fromA[1] <= 0 {
		return 0, 0
	}
	across := t.ab.Dot(t.ac)
	fromB := [2]float64{fromA[0] - t.ab.Dot(t.ab), fromA[1] - across}
	if fromB[0] >= 0 && fromB[1] <= fromB[0] {
		return 1, 0
	}
	fromC := [2]float64{fromA[0] - across, fromA[1] - t.ac.Dot(t.ac)}
	if fromC[1] >= 0 && fromC[0] <= fromC[1] {
		return 0, 1
	}
	ofC := fromA[0]*fromB[1] - fromB[0]*fromA[1]
	if ofC <= 0 && fromA[0] > 0 && fromB[0] < 0 {
		return fromA[0] / (fromA[0] - fromB[0]), 0
	}
	ofB := fromC[0]*fromA[1] - fromA[0]*fromC[1]
	if ofB <= 0 && fromA[1] > 0 && fromC[1] < 0 {
		return 0, fromA[1] / (fromA[1] - fromC[1])
	}
	ofA := fromB[0]*fromC[1] - fromC[0]*fromB[1]
	pastB, pastC := fromB[1]-fromB[0], fromC[0]-fromC[1]
	if ofA <= 0 && pastB > 0 && pastC > 0 {
		return pastC / (pastB + pastC), pastB / (pastB + pastC)
	}
	whole := ofA + ofB + ofC
	if whole <= 0 { // it has no area
		return 0, 0
	}
	return ofB / whole, ofC / whole
}
