// Package rewire changes which vertices the faces of a mesh join.
package rewire

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

type (
	vec = mgl64.Vec3
	// halfEdge is an edge with a direction: its tail, and then its head.
	halfEdge = [2]mesh.Vert
)

// Dissolve removes the edges that leave the corners which dissolves accepts, and returns the merged faces. A flat group
// with holes becomes as few faces as it can. faces is sorted, and holds all that have such an edge.
func Dissolve(e *edit.Editor, faces []mesh.Face, dissolves func(mesh.Corner) bool) (merged []mesh.Face, err error) {
	e.SetRole("piece")
	for _, group := range Groups(e, faces, dissolves) {
		if len(group) == 1 {
			merged = append(merged, group[0])
			continue
		}
		outline, beside := Outline(e, group)
		polygons, err := mergedPolygons(e, group, outline)
		if err != nil {
			return nil, err
		}
		pieces := make([][]edit.Corner, len(polygons))
		for i, polygon := range polygons {
			for _, v := range polygon {
				pieces[i] = append(pieces[i], e.OldCorner(beside[v]))
			}
		}
		for _, f := range group[1:] {
			e.DeleteFace(f)
		}
		merged = append(merged, e.Replace(group[0], pieces)...)
	}
	return sorted.Set(merged), nil
}

// mergedPolygons returns the polygons that fill the outline of a group of faces.
func mergedPolygons(e *edit.Editor, group []mesh.Face, outline []halfEdge) ([][]mesh.Vert, error) {
	loops, _ := planar.Chains(outline)
	outOfPlane := func(f mesh.Face) bool { return e.NormalAngle(f, group[0]) > edit.CoplanarAngle }
	if len(loops) > 1 && !slices.ContainsFunc(group, outOfPlane) {
		plane := e.Plane(group[0])
		return planar.Faces(outline, func(v mesh.Vert) planar.Point { return plane.Flatten(e.At(v)) }), nil
	}
	if len(loops) != 1 || len(loops[0]) < 3 {
		return nil, errors.New("the faces to merge must be flat, or have a single outline")
	}
	points := e.Points(loops[0])
	if !edit.IsSimplePolygon(points, geom.Unit(geom.VectorArea(points))) {
		return nil, errors.New("the merged face would fold over itself")
	}
	return loops, nil
}

// Groups sorts faces, which are sorted, into those that are joined across the edges that leave some corners.
func Groups(e *edit.Editor, faces []mesh.Face, joins func(mesh.Corner) bool) [][]mesh.Face {
	sets := geom.NewSets(len(faces))
	for i, f := range faces {
		for c := range e.Old.Corners(f) {
			if j, selected := slices.BinarySearch(faces, e.FaceAcross(c)); selected && joins(c) {
				sets.Join(int32(i), int32(j))
			}
		}
	}
	groups := make([][]mesh.Face, len(faces))
	for i, f := range faces {
		set := sets.Find(int32(i))
		groups[set] = append(groups[set], f)
	}
	return slices.DeleteFunc(groups, func(group []mesh.Face) bool { return group == nil })
}

// Always joins across every edge.
func Always(mesh.Corner) bool { return true }

// Outline returns the half-edges round some faces, which are sorted, and a corner of those faces at each vertex.
func Outline(e *edit.Editor, faces []mesh.Face) (outline []halfEdge, beside map[mesh.Vert]mesh.Corner) {
	beside = map[mesh.Vert]mesh.Corner{}
	for _, f := range faces {
		for c := range e.Old.Corners(f) {
			if !sorted.Has(faces, e.FaceAcross(c)) {
				outline = append(outline, e.Ends(c))
				beside[e.Old.VertOf(c)] = c
			}
		}
	}
	return outline, beside
}

// DissolveVerts takes out those of some vertices that join just two edges, where no face would be left with too few.
func DissolveVerts(e *edit.Editor, verts []mesh.Vert) {
	DissolveVertsIf(e, verts, func(_, _, _ mesh.Vert) bool { return true })
}

// DissolveVertsIf asks about each vertex in turn, with the neighbours that it has by then. It rewrites each face once.
func DissolveVertsIf(e *edit.Editor, verts []mesh.Vert, mayGo func(before, v, after mesh.Vert) bool) {
	gone := map[mesh.Vert]bool{}
	joins := map[mesh.Edge]bool{}
	neighbour := func(c mesh.Corner, step func(mesh.Corner) mesh.Corner) mesh.Vert {
		c = step(c)
		for gone[e.VertOf(c)] {
			c = step(c)
		}
		return e.VertOf(c)
	}
	var faces []mesh.Face
	for _, v := range verts {
		if gone[v] {
			continue
		}
		var neighbours []mesh.Vert
		for c := range e.CornersAt(v) {
			neighbours = append(neighbours, neighbour(c, e.Prev), neighbour(c, e.Next))
		}
		neighbours = sorted.Set(neighbours)
		if len(neighbours) != 2 || !mayGo(neighbours[0], v, neighbours[1]) {
			continue
		}
		joined := mesh.EdgeOf(neighbours[0], neighbours[1])
		if joins[joined] || e.HasEdge(joined) {
			continue
		}
		if data := e.EdgeData(mesh.EdgeOf(v, neighbours[0])); data != (mesh.EdgeData{}) {
			e.SetEdgeData(joined, data)
		}
		gone[v] = true
		joins[joined] = true
		for c := range e.CornersAt(v) {
			faces = append(faces, e.FaceOf(c))
		}
	}
	for _, f := range sorted.Set(faces) {
		e.SetCorners(f, slices.DeleteFunc(e.CornersOf(f), func(corner edit.Corner) bool { return gone[corner.Vert] }))
	}
}
