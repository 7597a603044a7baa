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
	vec  = mgl64.Vec3
	pair = [2]mesh.Vert
)

// Dissolve makes one face of each group of faces that the edges which go hold together, and returns those. A flat group
// with holes becomes as few faces as it can. faces is sorted, and holds all that have such an edge.
func Dissolve(e *edit.Editor, faces []mesh.Face, goes func(mesh.Corner) bool) (merged []mesh.Face, err error) {
	e.SetRole("piece")
	for _, group := range Groups(e, faces, goes) {
		if len(group) == 1 {
			merged = append(merged, group[0])
			continue
		}
		rim, beside := Rim(e, group)
		loops, _ := planar.Chains(rim)
		if len(loops) > 1 && !slices.ContainsFunc(group, func(f mesh.Face) bool { return e.Bend(f, group[0]) > edit.Flat }) {
			plane := e.Plane(group[0])
			loops = planar.Faces(rim, func(v mesh.Vert) planar.Point { return plane.Flatten(e.At(v)) })
		} else if len(loops) != 1 || len(loops[0]) < 3 {
			return nil, errors.New("the faces to merge must be flat, or have a single outline")
		} else if points := e.Points(loops[0]); !edit.Sound(points, geom.Unit(geom.VectorArea(points))) {
			return nil, errors.New("the merged face would fold over itself")
		}
		pieces := make([][]edit.Spot, len(loops))
		for i, loop := range loops {
			for _, v := range loop {
				pieces[i] = append(pieces[i], e.Spot(beside[v]))
			}
		}
		for _, f := range group[1:] {
			e.DeleteFace(f)
		}
		merged = append(merged, e.Replace(group[0], pieces)...)
	}
	return sorted.Set(merged), nil
}

// Groups sorts faces, which are sorted, into those that are joined across the edges that leave some corners.
func Groups(e *edit.Editor, faces []mesh.Face, joins func(mesh.Corner) bool) [][]mesh.Face {
	sets := geom.NewSets(len(faces))
	groups := make([][]mesh.Face, len(faces))
	for i, f := range faces {
		for c := range e.Old.Corners(f) {
			if j, chosen := slices.BinarySearch(faces, e.Across(c)); chosen && joins(c) {
				sets.Join(int32(i), int32(j))
			}
		}
	}
	for i, f := range faces {
		groups[sets.Find(int32(i))] = append(groups[sets.Find(int32(i))], f)
	}
	return slices.DeleteFunc(groups, func(group []mesh.Face) bool { return group == nil })
}

// Always joins across every edge.
func Always(mesh.Corner) bool { return true }

// Rim returns the edges round some faces, which are sorted, as those run along them, and a corner at each vertex.
func Rim(e *edit.Editor, faces []mesh.Face) (rim []pair, beside map[mesh.Vert]mesh.Corner) {
	beside = map[mesh.Vert]mesh.Corner{}
	for _, f := range faces {
		for c := range e.Old.Corners(f) {
			if !sorted.Has(faces, e.Across(c)) {
				rim = append(rim, e.Ends(c))
				beside[e.Old.VertOf(c)] = c
			}
		}
	}
	return rim, beside
}

// Straighten takes out those of some vertices that join just two edges, where no face would be left with too few.
func Straighten(e *edit.Editor, verts []mesh.Vert) {
	for _, v := range verts {
		corners := slices.Collect(e.CornersAt(v))
		var ends []mesh.Vert
		for _, c := range corners {
			ends = append(ends, e.VertOf(e.Prev(c)), e.VertOf(e.Next(c)))
		}
		ends = sorted.Set(ends)
		if len(ends) != 2 || e.HasEdge(mesh.EdgeOf(ends[0], ends[1])) {
			continue
		}
		if data := e.EdgeData(mesh.EdgeOf(v, ends[0])); data != (mesh.EdgeData{}) {
			e.SetEdgeData(mesh.EdgeOf(ends[0], ends[1]), data)
		}
		for _, gone := range corners {
			f := e.FaceOf(gone)
			e.Put(f, slices.DeleteFunc(e.Spots(f), func(s edit.Spot) bool { return s.Vert == v }))
		}
	}
}

// Turn joins the next two vertices of an edge's faces in its place, and returns the new edge.
func Turn(e *edit.Editor, edge mesh.Edge) (mesh.Edge, error) {
	corners := slices.Collect(e.CornersAlong(edge))
	if len(corners) != 2 || e.VertOf(corners[0]) == e.VertOf(corners[1]) || e.FaceOf(corners[0]) == e.FaceOf(corners[1]) {
		return edge, errors.New("only an edge between two faces can be turned")
	}
	var outline []edit.Spot
	normal := e.VectorArea(e.FaceOf(corners[0])).Add(e.VectorArea(e.FaceOf(corners[1])))
	for _, c := range corners {
		spots := e.Spots(e.FaceOf(c))
		after := int(c-e.FirstCorner(e.FaceOf(c))) + 1
		outline = append(outline, slices.Concat(spots[after:], spots[:after-1])...)
	}
	split := e.FaceSize(e.FaceOf(corners[0]))
	turned := mesh.EdgeOf(outline[1].Vert, outline[split].Vert)
	if turned.A == turned.B || e.HasEdge(turned) {
		return edge, errors.New("the vertices that the edge would join are joined already")
	}
	for i, spots := range [][]edit.Spot{outline[1 : split+1], slices.Concat(outline[split:], outline[:2])} {
		f := e.FaceOf(corners[i])
		e.Put(f, spots)
		if e.VectorArea(f).Dot(normal) <= 1e-9*normal.Dot(normal) {
			return edge, errors.New("the turned edge would lie outside its faces")
		}
	}
	return turned, nil
}
