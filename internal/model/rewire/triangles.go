package rewire

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Triangulate splits faces into the triangles that they are drawn with, and returns those. Where a diagonal is an edge
// elsewhere already, it gets a vertex in its middle.
func Triangulate(e *edit.Editor, faces []mesh.Face) (triangles []mesh.Face) {
	var p mesh.Polygon
	e.SetRole("piece")
	for _, f := range faces {
		n := int32(e.Old.FaceSize(f))
		if n == 3 {
			triangles = append(triangles, f)
			continue
		}
		e.Old.Triangulate(f, &p)
		own := e.Outline(f)
		pieces := [][]edit.Spot(nil)
		var taken []mesh.Edge
		for _, t := range p.Triangles {
			pieces = append(pieces, []edit.Spot{own[t[0]], own[t[1]], own[t[2]]})
			for k, i := range t {
				if j := t[(k+1)%3]; i < j && j != i+1 && e.HasEdge(mesh.EdgeOf(own[i].Vert, own[j].Vert)) {
					taken = append(taken, mesh.EdgeOf(own[i].Vert, own[j].Vert))
				}
			}
		}
		for _, edge := range taken {
			pieces = halve(pieces, edge, e.On(f, e.Between(edge.A, edge.B, 0.5)))
		}
		triangles = append(triangles, e.Replace(f, pieces)...)
	}
	return triangles
}

func halve(triangles [][]edit.Spot, edge mesh.Edge, middle edit.Spot) [][]edit.Spot {
	for _, t := range triangles {
		for k := range t {
			if next := (k + 1) % 3; mesh.EdgeOf(t[k].Vert, t[next].Vert) == edge {
				triangles = append(triangles, []edit.Spot{middle, t[next], t[(k+2)%3]})
				t[next] = middle
				break
			}
		}
	}
	return triangles
}

// Quads joins pairs of triangles, the squarest first, and returns the faces that are left. It crosses no seam, crease
// or change of material, nor an edge that bends more than limit, in radians.
func Quads(e *edit.Editor, faces []mesh.Face, limit float64) []mesh.Face {
	type candidate struct {
		c, twin mesh.Corner
		skew    float64
	}
	m := e.Old
	quad := func(c, twin mesh.Corner) []edit.Spot {
		return []edit.Spot{e.Spot(m.Next(c)), e.Spot(m.Prev(c)), e.Spot(c), e.Spot(m.Prev(twin))}
	}
	var candidates []candidate
	for _, f := range faces {
		for c := range m.Corners(f) {
			twin, ok := m.Twin(c)
			g := m.FaceOf(twin)
			if !ok || g <= f || m.FaceSize(f) != 3 || m.FaceSize(g) != 3 || !sorted.Has(faces, g) || e.Bend(f, g) > limit+1e-6 ||
				m.FaceData(f) != m.FaceData(g) || m.EdgeData(m.EdgeAt(c)) != (mesh.EdgeData{}) ||
				!alike(m.CornerData(c), m.CornerData(m.Next(twin))) || !alike(m.CornerData(twin), m.CornerData(m.Next(c))) {
				continue
			}
			if skew, convex := skewOf(e.Points(edit.Verts(quad(c, twin)))); convex {
				candidates = append(candidates, candidate{c, twin, math.Round((skew + e.Bend(f, g)) * 1e4)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.skew, b.skew) })
	for _, pair := range candidates {
		if f, g := m.FaceOf(pair.c), m.FaceOf(pair.twin); e.FaceSize(f) == 3 && e.FaceSize(g) == 3 {
			e.Put(f, quad(pair.c, pair.twin)) // from an end of the old edge, so that it is drawn as it was
			e.DeleteFace(g)
		}
	}
	return slices.DeleteFunc(slices.Clone(faces), func(f mesh.Face) bool { return !e.HasFace(f) })
}

func alike(a, b mesh.CornerData) bool { return a.UV == b.UV && a.Colour == b.Colour }

// skewOf sums how far a quad's corners are from square.
func skewOf(quad []vec) (skew float64, convex bool) {
	normal := geom.Unit(geom.VectorArea(quad))
	for i, p := range quad {
		in, out := geom.Unit(p.Sub(quad[(i+3)%4])), geom.Unit(quad[(i+1)%4].Sub(p))
		if in.Cross(out).Dot(normal) < 0.01 {
			return 0, false
		}
		skew += math.Abs(in.Dot(out))
	}
	return skew, true
}
