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
	b := bisection{editor: e, normal: normal, isSplit: map[mesh.Edge]bool{}}
	b.measureHeights(point)
	e.SetRole("piece")
	var verts []mesh.Vert
	for f := range e.Old.Faces() {
		verts = e.Old.AppendVerts(verts[:0], f)
		below, over := b.extent(verts)
		switch {
		case below > 0 && over > 0:
			above = append(above, b.cutFace(f)...)
		case over > 0:
			above = append(above, f)
		case below == 0 && e.FaceNormal(f).Dot(normal) < 0:
			above = append(above, f)
		}
	}
	return sorted.Set(above)
}

// bisection is the state of one call of Bisect.
type bisection struct {
	editor  *edit.Editor
	normal  vec
	heights []float64 // of each old vertex above the plane; exactly zero for one that is within the margin of it
	isSplit map[mesh.Edge]bool
}

func (b *bisection) measureHeights(point vec) {
	e := b.editor
	margin := e.Tolerance()
	b.heights = make([]float64, e.Old.VertLimit())
	for v := range e.Old.Verts() {
		if height := e.At(v).Sub(point).Dot(b.normal); math.Abs(height) > margin {
			b.heights[v] = height
		}
	}
}

func (b *bisection) height(v mesh.Vert) float64 {
	if int(v) >= len(b.heights) {
		return 0 // new vertices are made in the plane
	}
	return b.heights[v]
}

// extent returns how far some vertices reach below the plane and over it. Neither is negative.
func (b *bisection) extent(verts []mesh.Vert) (below, over float64) {
	for _, v := range verts {
		below = max(below, -b.height(v))
		over = max(over, b.height(v))
	}
	return below, over
}

// cutFace cuts a face that the plane crosses, and returns the pieces above it.
func (b *bisection) cutFace(f mesh.Face) (above []mesh.Face) {
	e := b.editor
	for c := range e.Old.Corners(f) {
		b.splitIfCrossed(e.Old.EdgeAt(c))
	}
	pieces := divide(e, f, b.cutsIn(f))
	for i, piece := range e.SplitFace(f, pieces) {
		if below, over := b.extent(pieces[i]); over > below {
			above = append(above, piece)
		}
	}
	return above
}

func (b *bisection) splitIfCrossed(edge mesh.Edge) {
	from, to := b.heights[edge.A], b.heights[edge.B]
	if from*to < 0 && !b.isSplit[edge] {
		t := from / (from - to)
		b.editor.SplitEdge(edge, t, b.editor.AddVertBetween(edge.A, edge.B, t))
		b.isSplit[edge] = true
	}
}

// cutsIn joins the vertices of a face that are in the plane, in their order along the line where the two meet.
func (b *bisection) cutsIn(f mesh.Face) []segment {
	e := b.editor
	inPlane := slices.DeleteFunc(edit.Verts(e.Outline(f)), func(v mesh.Vert) bool { return b.height(v) != 0 })
	line := b.normal.Cross(e.FaceNormal(f))
	slices.SortStableFunc(inPlane, func(u, v mesh.Vert) int { return cmp.Compare(e.Vector(v, u).Dot(line), 0) })
	cuts := planar.Sides(inPlane)[:len(inPlane)-1]
	if len(cuts) > 1 { // the face is concave, and the line may leave it
		return keepDiagonals(e, f, cuts)
	}
	return cuts
}

// Remove deletes some faces, which are sorted, and if capped closes the openings that this makes in a plane. Outlines
// may nest. normal points at the side that goes.
func Remove(e *edit.Editor, faces []mesh.Face, normal vec, capped bool) {
	var opening []segment
	beside := map[mesh.Vert]mesh.Corner{}
	for _, f := range faces {
		for c := range e.Old.Corners(f) {
			if twin, ok := e.Old.Twin(c); ok && !sorted.Has(faces, e.Old.FaceOf(twin)) {
				opening = append(opening, e.Ends(c))
				beside[e.Old.VertOf(c)] = e.Old.Next(twin)
			}
		}
		e.DeleteFace(f)
	}
	if !capped {
		return
	}
	if loops, _ := planar.Chains(opening); loops != nil {
		e.SetRole("cap")
		e.Cap(loops, normal, beside)
	}
}
