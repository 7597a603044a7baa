package edit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// edgeSplit is a vertex that is to go into an old edge.
type edgeSplit struct {
	t    float64 // the fraction of the way along the edge
	vert mesh.Vert
}

// SplitEdge puts v into an old edge, the fraction t of the way from A. At the commit every face along the edge gains v,
// unless it has been rewritten.
func (e *Editor) SplitEdge(edge mesh.Edge, t float64, v mesh.Vert) {
	splits := e.splits[edge]
	at, found := slices.BinarySearchFunc(splits, t, func(s edgeSplit, t float64) int { return cmp.Compare(s.t, t) })
	if !found {
		e.splits[edge] = slices.Insert(splits, at, edgeSplit{t, v})
	}
}

// splitsFrom lists the splits of an old edge as they are met on the way from a to b.
func (e *Editor) splitsFrom(a, b mesh.Vert) []edgeSplit {
	splits := e.splits[mesh.EdgeOf(a, b)]
	if a <= b {
		return splits
	}
	reversed := slices.Clone(splits)
	slices.Reverse(reversed)
	for i := range reversed {
		reversed[i].t = 1 - reversed[i].t
	}
	return reversed
}

// VertsAlong lists a, the vertices that split the old edge from there to b, and b.
func (e *Editor) VertsAlong(a, b mesh.Vert) []mesh.Vert {
	verts := []mesh.Vert{a}
	for _, split := range e.splitsFrom(a, b) {
		verts = append(verts, split.vert)
	}
	return append(verts, b)
}

// Outline is the corners of an old face, with the splits of its edges.
func (e *Editor) Outline(f mesh.Face) (outline []Corner) {
	for c := range e.Old.Corners(f) {
		from, to := e.OldCorner(c), e.OldCorner(e.Old.Next(c))
		outline = append(outline, from)
		for _, split := range e.splitsFrom(from.Vert, to.Vert) {
			outline = append(outline, Corner{split.vert, mix.Corners(from.Data, to.Data, float32(split.t))})
		}
	}
	return outline
}

// applySplits gives the parts of each split edge its data, and the faces along it their new corners.
func (e *Editor) applySplits() {
	var faces []mesh.Face
	for _, edge := range slices.SortedFunc(maps.Keys(e.splits), mesh.Edge.Compare) {
		for c := range e.Old.CornersAlong(edge) {
			faces = append(faces, e.Old.FaceOf(c))
		}
		verts := e.VertsAlong(edge.A, edge.B)
		for i := range len(verts) - 1 {
			e.CopyEdgeData(edge, verts[i], verts[i+1])
		}
	}
	for _, f := range sorted.Set(faces) {
		untouched := e.HasFace(f) && e.FirstCorner(f) == e.Old.FirstCorner(f)
		if untouched {
			e.SetCorners(f, e.Outline(f))
		}
	}
}
