package cut

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Bisect cuts every face that a plane crosses, and returns those that are then above it. A face in the plane is above
// if it looks down, since that is where its solid is.
func Bisect(e *edit.Editor, point, normal vec) (above []mesh.Face) {
	m := e.Old
	margin := e.Margin()
	heights := make([]float64, m.VertLimit())
	seen := map[mesh.Edge]bool{}
	for v := range m.Verts() {
		if h := e.At(v).Sub(point).Dot(normal); math.Abs(h) > margin {
			heights[v] = h
		}
	}
	height := func(v mesh.Vert) float64 {
		if int(v) < len(heights) {
			return heights[v]
		}
		return 0
	}
	span := func(verts []mesh.Vert) (low, high float64) {
		for _, v := range verts {
			low, high = min(low, height(v)), max(high, height(v))
		}
		return low, high
	}
	e.SetRole("piece")
	var verts []mesh.Vert
	for f := range m.Faces() {
		verts = m.AppendVerts(verts[:0], f)
		if low, high := span(verts); low == 0 || high == 0 {
			if high > 0 || low == 0 && e.Facing(f).Dot(normal) < 0 {
				above = append(above, f)
			}
			continue
		}
		for c := range m.Corners(f) {
			if edge := m.EdgeAt(c); heights[edge.A]*heights[edge.B] < 0 && !seen[edge] {
				t := heights[edge.A] / (heights[edge.A] - heights[edge.B])
				e.Split(edge, t, e.Between(edge.A, edge.B, t))
				seen[edge] = true
			}
		}
		pieces := acrossLevel(e, f, normal, height)
		for i, piece := range e.Replace(f, e.Dress(f, pieces)) {
			if low, high := span(pieces[i]); high > -low {
				above = append(above, piece)
			}
		}
	}
	return sorted.Set(above)
}

// acrossLevel parts a face where it has no height.
func acrossLevel(e *edit.Editor, f mesh.Face, normal vec, height func(mesh.Vert) float64) [][]mesh.Vert {
	level := slices.DeleteFunc(edit.Verts(e.Outline(f)), func(v mesh.Vert) bool { return height(v) != 0 })
	along := normal.Cross(e.Facing(f))
	slices.SortStableFunc(level, func(a, b mesh.Vert) int { return cmp.Compare(e.Reach(b, a).Dot(along), 0) })
	cuts := planar.Sides(level)[:len(level)-1]
	if len(cuts) > 1 {
		cuts = inside(e, f, cuts)
	}
	return divide(e, f, cuts)
}

// Remove deletes some faces, and if capped closes the openings that this makes in a plane. Outlines may nest. normal
// points at the side that goes.
func Remove(e *edit.Editor, faces []mesh.Face, normal vec, capped bool) {
	var rim []pair
	beside := map[mesh.Vert]mesh.Corner{}
	for _, f := range faces {
		for c := range e.Old.Corners(f) {
			if twin, ok := e.Old.Twin(c); ok && !sorted.Has(faces, e.Old.FaceOf(twin)) {
				rim = append(rim, e.Ends(c))
				beside[e.Old.VertOf(c)] = e.Old.Next(twin)
			}
		}
		e.DeleteFace(f)
	}
	if loops, _ := planar.Chains(rim); capped && loops != nil {
		e.SetRole("cap")
		e.Cap(loops, normal, beside)
	}
}
