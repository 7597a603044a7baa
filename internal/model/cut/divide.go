// Package cut adds edges to a mesh: between vertices, across rings of quads, along a path or in a plane.
package cut

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

type (
	vec = mgl64.Vec3
	// segment runs from one vertex to another, and need not be an edge yet.
	segment = [2]mesh.Vert
)

// divide returns the pieces into which some cuts part an old face. Every cut must lead on at both ends.
func divide(e *edit.Editor, f mesh.Face, cuts []segment) [][]mesh.Vert {
	outline := edit.Verts(e.Outline(f))
	if len(cuts) == 1 { // this needs no plane, so it serves a warped face too
		from := slices.Index(outline, cuts[0][0])
		to := slices.Index(outline, cuts[0][1])
		low, high := min(from, to), max(from, to)
		return [][]mesh.Vert{slices.Concat(outline[:low+1], outline[high:]), outline[low : high+1]}
	}
	halfEdges := planar.Sides(outline)
	for _, cut := range cuts {
		halfEdges = append(halfEdges, cut, segment{cut[1], cut[0]})
	}
	plane := e.Plane(f)
	return planar.Faces(halfEdges, func(v mesh.Vert) planar.Point { return plane.Flatten(e.At(v)) })
}

// keepDiagonals keeps, in place, those cuts between corners of an old face that run within it and are no edge yet.
func keepDiagonals(e *edit.Editor, f mesh.Face, cuts []segment) []segment {
	plane := e.Plane(f)
	margin := e.Tolerance()
	verts := edit.Verts(e.Outline(f))
	outline := plane.FlattenAll(e.Points(verts))
	isDiagonal := func(cut segment) bool {
		a, b := plane.Flatten(e.At(cut[0])), plane.Flatten(e.At(cut[1]))
		isEnd := func(i int) bool { return verts[i] == cut[0] || verts[i] == cut[1] }
		for i, p := range outline {
			if isEnd(i) {
				continue
			}
			if _, distance := planar.Along(p, a, b); distance <= margin {
				return false
			}
			next := (i + 1) % len(outline)
			if _, _, crosses := planar.Crossing(a, b, p, outline[next]); crosses && !isEnd(next) {
				return false
			}
		}
		middle := a.Add(b).Mul(0.5)
		outside := planar.SignedDistance(middle, outline) <= margin
		return !outside && !e.HasEdge(mesh.EdgeOf(cut[0], cut[1]))
	}
	return slices.DeleteFunc(cuts, func(cut segment) bool { return !isDiagonal(cut) })
}

// Connect cuts each face between those of some vertices, which are sorted, that follow each other round it. It returns
// the new edges.
func Connect(e *edit.Editor, verts []mesh.Vert) (made []mesh.Edge) {
	var faces []mesh.Face
	for _, v := range verts {
		for c := range e.Old.CornersAt(v) {
			faces = append(faces, e.Old.FaceOf(c))
		}
	}
	unselected := func(v mesh.Vert) bool { return !sorted.Has(verts, v) }
	e.SetRole("piece")
	for _, f := range sorted.Set(faces) {
		selected := slices.DeleteFunc(e.Old.AppendVerts(nil, f), unselected)
		cuts := planar.Sides(selected)
		if len(selected) < 3 { // too few to make a loop
			cuts = cuts[:len(selected)-1]
		}
		cuts = keepDiagonals(e, f, cuts)
		if len(cuts) > 0 {
			e.SplitFace(f, divide(e, f, cuts))
			made = append(made, edgesOf(cuts)...)
		}
	}
	return made
}

func edgesOf(cuts []segment) []mesh.Edge {
	edges := make([]mesh.Edge, len(cuts))
	for i, cut := range cuts {
		edges[i] = mesh.EdgeOf(cut[0], cut[1])
	}
	return edges
}
