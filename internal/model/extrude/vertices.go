package extrude

import (
	"cmp"
	"errors"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

// Vertex draws a new vertex out of one, and returns it. One on an open border gains faces on its two open edges. Any
// other becomes a spike, whose foot is a third of the way along its edges. With no direction, the first goes on in the
// plane of its faces, and the second along its normal.
func Vertex(e *edit.Editor, v mesh.Vert, distance float64, direction vec) (mesh.Vert, error) {
	var normal vec
	var arriving, leaving []mesh.Corner
	for c := range e.Old.CornersAt(v) {
		normal = normal.Add(e.FaceNormal(e.Old.FaceOf(c)))
		if e.IsBoundary(e.Old.EdgeAt(c)) {
			leaving = append(leaving, c)
		}
		if before := e.Old.Prev(c); e.IsBoundary(e.Old.EdgeAt(before)) {
			arriving = append(arriving, before)
		}
	}
	way := e.Direction(direction)
	switch {
	case arriving == nil && leaving == nil:
		return spike(e, v, geom.Unit(cmp.Or(way, normal)).Mul(distance))
	case len(arriving) != 1 || len(leaving) != 1:
		return 0, errors.New("more than two open edges meet at a vertex")
	}
	sides := [2]mesh.Corner{arriving[0], leaving[0]}
	var outward vec
	for _, c := range sides {
		outward = outward.Add(geom.Unit(e.EdgeVector(c).Cross(e.FaceNormal(e.Old.FaceOf(c)))))
	}
	tip := e.AddVertAtOffset(v, geom.Unit(cmp.Or(way, outward)).Mul(distance))
	e.SetRole("side")
	for _, c := range sides {
		from, to := e.OldCorner(c), e.OldCorner(e.Old.Next(c))
		far := edit.Corner{Vert: tip, Data: from.Data}
		far.Data.UV = unfolded(e, c, c, e.Vector(from.Vert, tip))
		e.AddInNewPlane(e.Old.FaceOf(c), to, from, far)
	}
	return tip, nil
}

func spike(e *edit.Editor, v mesh.Vert, offset vec) (mesh.Vert, error) {
	const footShare = 1.0 / 3
	if offset == (vec{}) {
		return 0, errNoDirection
	}
	var faces []mesh.Face
	for c := range e.Old.CornersAt(v) {
		faces = append(faces, e.Old.FaceOf(c))
	}
	for _, edge := range region.EdgesAt(e.Old, v) {
		share := footShare
		if edge.B == v {
			share = 1 - footShare
		}
		e.SplitEdge(edge, share, e.AddVertBetween(edge.A, edge.B, share))
	}
	e.Restart(e.Commit())
	e.SetRole("side")
	for _, f := range sorted.Set(faces) {
		verts := e.AppendVerts(nil, f)
		at := slices.Index(verts, v)
		rest := slices.Concat(verts[at+1:], verts[:at])
		e.SplitFace(f, [][]mesh.Vert{rest, {rest[len(rest)-1], v, rest[0]}})
	}
	e.Move(v, offset)
	return v, nil
}
