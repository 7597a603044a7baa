package repair

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// junction is a vertex that lies on an edge of which it is no end.
type junction struct {
	vert     mesh.Vert
	edge     mesh.Edge
	share    float64 // of the way from A to B
	distance float64
}

// Stitch closes the cracks whose two sides have different vertices, by putting those of each side into the edges of the
// other. Nothing moves.
func (j *Job) Stitch(e *edit.Editor) (stitched int) {
	const mostRounds = 4 // a vertex goes into one edge a round, and several surfaces may meet there
	for range mostRounds {
		open := j.oddUses(e.Old)
		if open == nil {
			break
		}
		junctions := j.findJunctions(e, open)
		if junctions == nil {
			break
		}
		j.splitEdges(e, junctions)
		e.Commit()
		stitched += len(junctions)
	}
	return stitched
}

// findJunctions gives each end of the open edges the nearest other such edge, if it is within a crack's width.
func (j *Job) findJunctions(e *edit.Editor, open uses) []junction {
	width := crackWidth(e, open)
	verts := open.ends()
	boxes := make([]mesh.Box, len(verts))
	for i, v := range verts {
		boxes[i] = mesh.Box{Min: e.At(v), Max: e.At(v)}
	}
	tree := boxtree.New(boxes)

	nearest := make([]junction, len(verts))
	for along := range open.edges {
		if j.stopped() {
			return nil
		}
		edge := along[0].edge
		start := e.At(edge.A)
		span := e.Vector(edge.A, edge.B)
		tree.Along(start, e.At(edge.B), 2*width, func(i int32) {
			offset := boxes[i].Min.Sub(start)
			share := offset.Dot(span) / span.LenSqr()
			distance := offset.Sub(span.Mul(share)).Len()
			isBetween := share > 0 && share < 1 && verts[i] != edge.A && verts[i] != edge.B
			isNearest := distance <= width && (nearest[i].share == 0 || distance < nearest[i].distance)
			if isBetween && isNearest && !isInFaces(e.Old, verts[i], along) {
				nearest[i] = junction{vert: verts[i], edge: edge, share: share, distance: distance}
			}
		})
	}
	junctions := sorted.Where(nearest, func(at junction) bool { return at.share > 0 })
	slices.SortStableFunc(junctions, func(a, b junction) int {
		return cmp.Or(a.edge.Compare(b.edge), cmp.Compare(a.share, b.share))
	})
	if len(junctions) == 0 {
		return nil
	}
	return junctions
}

func isInFaces(m *mesh.Mesh, v mesh.Vert, along uses) bool {
	for c := range m.CornersAt(v) {
		if slices.ContainsFunc(along, func(u use) bool { return m.FaceOf(u.corner) == m.FaceOf(c) }) {
			return true
		}
	}
	return false
}

// splitEdges leaves a polygon whole, and cuts a triangle into triangles.
func (j *Job) splitEdges(e *edit.Editor, junctions []junction) {
	var triangles []mesh.Face
	for _, at := range junctions {
		e.SplitEdge(at.edge, at.share, at.vert)
		for c := range e.Old.CornersAlong(at.edge) {
			if f := e.Old.FaceOf(c); e.Old.FaceSize(f) == 3 {
				triangles = append(triangles, f)
			}
		}
	}
	e.SetRole("piece")
	for _, f := range sorted.Set(triangles) {
		if j.stopped() {
			return
		}
		var sides [3][]mesh.Vert
		verts := e.Old.AppendVerts(nil, f)
		for k, v := range verts {
			sides[k] = e.VertsAlong(v, verts[(k+1)%3])
		}
		e.SplitFace(f, appendPieces(nil, sides))
	}
}

// appendPieces cuts a triangle from the vertices in its sides to the opposite corners, so that no piece lies along a
// side. Each side has both of its ends.
func appendPieces(pieces [][]mesh.Vert, sides [3][]mesh.Vert) [][]mesh.Vert {
	for k, side := range sides {
		if len(side) == 2 {
			continue
		}
		after := sides[(k+1)%3]
		before := sides[(k+2)%3]
		middle := len(side) / 2
		pieces = appendPieces(pieces, [3][]mesh.Vert{side[:middle+1], {side[middle], before[0]}, before})
		return appendPieces(pieces, [3][]mesh.Vert{side[middle:], after, {before[0], side[middle]}})
	}
	return append(pieces, []mesh.Vert{sides[0][0], sides[1][0], sides[2][0]})
}
