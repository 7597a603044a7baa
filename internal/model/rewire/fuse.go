package rewire

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// MergeVerts puts other vertices in the place of some. A face that is pinched parts in two, one that is left with no
// width goes, and so do two that end up back to back.
func MergeVerts(e *edit.Editor, into map[mesh.Vert]mesh.Vert) {
	var touched []mesh.Face
	for v := range into {
		for c := range e.Old.CornersAt(v) {
			touched = append(touched, e.Old.FaceOf(c))
		}
	}
	target := func(v mesh.Vert) mesh.Vert {
		if to, ok := into[v]; ok {
			return to
		}
		return v
	}

	e.SetRole("piece")
	var rewritten []mesh.Face
	for _, f := range sorted.Set(touched) {
		var corners []edit.Corner
		for c := range e.Old.Corners(f) {
			corners = append(corners, edit.Corner{Vert: target(e.Old.VertOf(c)), Data: e.Old.CornerData(c)})
			edge := e.Old.EdgeAt(c)
			e.CopyEdgeData(edge, target(edge.A), target(edge.B))
		}
		rewritten = append(rewritten, e.Replace(f, simpleLoops(corners))...)
	}

	for _, f := range rewritten {
		if !e.HasFace(f) {
			continue
		}
		if back := findReverse(e, f); back != mesh.NoFace {
			e.DeleteFace(f)
			e.DeleteFace(back)
		}
	}
}

// simpleLoops parts the corners of a face wherever a vertex comes again, and keeps the loops of three or more.
func simpleLoops(corners []edit.Corner) (loops [][]edit.Corner) {
	var path []edit.Corner
	indexOf := map[mesh.Vert]int{} // stale for a vertex that has left the path
	for _, corner := range corners {
		i, seen := indexOf[corner.Vert]
		if seen && i < len(path) && path[i].Vert == corner.Vert {
			loops = append(loops, slices.Clone(path[i:]))
			path = path[:i+1]
		} else {
			indexOf[corner.Vert] = len(path)
			path = append(path, corner)
		}
	}
	loops = append(loops, path)
	return slices.DeleteFunc(loops, func(loop []edit.Corner) bool { return len(loop) < 3 })
}

// findReverse returns a face with the vertices of f in the opposite order, or NoFace.
func findReverse(e *edit.Editor, f mesh.Face) mesh.Face {
	for c := range e.CornersAlong(e.EdgeAt(e.FirstCorner(f))) {
		other := e.FaceOf(c)
		if other != f && e.FaceSize(other) == e.FaceSize(f) && matchesBackwards(e, f, e.Next(c)) {
			return other
		}
	}
	return mesh.NoFace
}

// matchesBackwards reports whether walking backwards from a corner meets the vertices of f in order.
func matchesBackwards(e *edit.Editor, f mesh.Face, back mesh.Corner) bool {
	for c := range e.Corners(f) {
		if e.VertOf(c) != e.VertOf(back) {
			return false
		}
		back = e.Prev(back)
	}
	return true
}
