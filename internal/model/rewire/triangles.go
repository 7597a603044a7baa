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
	var polygon mesh.Polygon
	e.SetRole("piece")
	for _, f := range faces {
		if e.Old.FaceSize(f) == 3 {
			triangles = append(triangles, f)
			continue
		}
		e.Old.Triangulate(f, &polygon)
		corners := e.Outline(f)
		var pieces [][]edit.Corner
		var taken []mesh.Edge
		for _, t := range polygon.Triangles {
			pieces = append(pieces, []edit.Corner{corners[t[0]], corners[t[1]], corners[t[2]]})
			for k, from := range t {
				to := t[(k+1)%3]
				isDiagonal := to > from+1 // each is met both ways, and counts one way
				if edge := mesh.EdgeOf(corners[from].Vert, corners[to].Vert); isDiagonal && e.HasEdge(edge) {
					taken = append(taken, edge)
				}
			}
		}
		for _, edge := range taken {
			midpoint := e.InterpolateCorner(f, e.AddVertBetween(edge.A, edge.B, 0.5))
			pieces = splitTriangles(pieces, edge, midpoint)
		}
		triangles = append(triangles, e.Replace(f, pieces)...)
	}
	return triangles
}

// splitTriangles cuts each triangle along an edge in two, at its midpoint.
func splitTriangles(triangles [][]edit.Corner, edge mesh.Edge, midpoint edit.Corner) [][]edit.Corner {
	for _, t := range triangles {
		for k := range t {
			next, opposite := (k+1)%3, (k+2)%3
			if mesh.EdgeOf(t[k].Vert, t[next].Vert) == edge {
				triangles = append(triangles, []edit.Corner{midpoint, t[next], t[opposite]})
				t[next] = midpoint
				break
			}
		}
	}
	return triangles
}

// Quads joins pairs of triangles, the squarest first, and returns the faces that are left. It crosses no seam, crease
// or change of material, nor an edge that bends more than limit, in radians. faces is sorted.
func Quads(e *edit.Editor, faces []mesh.Face, limit float64) []mesh.Face {
	m := e.Old
	for _, pair := range rankTrianglePairs(e, faces, limit) {
		f, g := m.FaceOf(pair.corner), m.FaceOf(pair.twin)
		if e.FaceSize(f) == 3 && e.FaceSize(g) == 3 { // neither has been joined yet
			e.SetCorners(f, pair.quad(e))
			e.DeleteFace(g)
		}
	}
	return slices.DeleteFunc(slices.Clone(faces), func(f mesh.Face) bool { return !e.HasFace(f) })
}

// trianglePair is the two triangles along an edge.
type trianglePair struct {
	corner, twin mesh.Corner
	cost         float64
}

// quad starts at an end of the old edge, so that it is drawn as the triangles were.
func (p trianglePair) quad(e *edit.Editor) []edit.Corner {
	m := e.Old
	return []edit.Corner{
		e.OldCorner(m.Next(p.corner)), e.OldCorner(m.Prev(p.corner)),
		e.OldCorner(p.corner), e.OldCorner(m.Prev(p.twin)),
	}
}

// rankTrianglePairs lists the pairs that may be joined, the best first.
func rankTrianglePairs(e *edit.Editor, faces []mesh.Face, limit float64) (pairs []trianglePair) {
	const (
		angleTolerance = 1e-6
		costSteps      = 1e4 // costs are rounded, so that equal ones stay in the order of their faces
	)
	m := e.Old
	for _, f := range faces {
		if m.FaceSize(f) != 3 {
			continue
		}
		for c := range m.Corners(f) {
			twin, ok := m.Twin(c)
			if !ok {
				continue
			}
			g := m.FaceOf(twin)
			if g <= f || m.FaceSize(g) != 3 || !sorted.Has(faces, g) {
				continue
			}
			bend := e.NormalAngle(f, g)
			if bend > limit+angleTolerance || !isSeamless(m, c, twin) {
				continue
			}
			pair := trianglePair{corner: c, twin: twin}
			if skew, convex := skewOf(e.Points(edit.Verts(pair.quad(e)))); convex {
				pair.cost = math.Round((skew + bend) * costSteps)
				pairs = append(pairs, pair)
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b trianglePair) int { return cmp.Compare(a.cost, b.cost) })
	return pairs
}

// isSeamless reports whether the edge between two corners is unmarked, and nothing but normals changes across it.
func isSeamless(m *mesh.Mesh, c, twin mesh.Corner) bool {
	match := func(p, q mesh.Corner) bool {
		a, b := m.CornerData(p), m.CornerData(q)
		return a.UV == b.UV && a.Colour == b.Colour
	}
	return m.FaceData(m.FaceOf(c)) == m.FaceData(m.FaceOf(twin)) &&
		m.EdgeData(m.EdgeAt(c)) == mesh.EdgeData{} &&
		match(c, m.Next(twin)) &&
		match(twin, m.Next(c))
}

// skewOf sums how far a quad's corners are from square.
func skewOf(quad []vec) (skew float64, convex bool) {
	const leastTurn = 0.01 // as a sine
	normal := geom.Unit(geom.VectorArea(quad))
	for i, p := range quad {
		arriving := geom.Unit(p.Sub(quad[(i+3)%4]))
		leaving := geom.Unit(quad[(i+1)%4].Sub(p))
		if arriving.Cross(leaving).Dot(normal) < leastTurn {
			return 0, false
		}
		skew += math.Abs(arriving.Dot(leaving))
	}
	return skew, true
}
