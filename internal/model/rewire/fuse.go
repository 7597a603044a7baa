package rewire

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Fuse puts other vertices in the place of some. A face that is pinched parts in two, one that is left with no width
// goes, and so do two that end up back to back.
func Fuse(e *edit.Editor, into map[mesh.Vert]mesh.Vert) {
	var faces, left []mesh.Face
	for v := range into {
		for c := range e.Old.CornersAt(v) {
			faces = append(faces, e.Old.FaceOf(c))
		}
	}
	target := func(v mesh.Vert) mesh.Vert {
		if to, ok := into[v]; ok {
			return to
		}
		return v
	}
	e.SetRole("piece")
	for _, f := range sorted.Set(faces) {
		var pieces [][]edit.Spot
		var path []edit.Spot
		place := map[mesh.Vert]int{}
		for c := range e.Old.Corners(f) {
			s := e.Spot(c)
			edge := e.Old.EdgeAt(c)
			s.Vert = target(s.Vert)
			e.Carry(edge, target(edge.A), target(edge.B))
			if i, again := place[s.Vert]; again && i < len(path) && path[i].Vert == s.Vert {
				pieces = append(pieces, slices.Clone(path[i:]))
				path = path[:i+1]
			} else {
				place[s.Vert] = len(path)
				path = append(path, s)
			}
		}
		left = append(left, e.Replace(f, slices.DeleteFunc(append(pieces, path), func(p []edit.Spot) bool { return len(p) < 3 }))...)
	}
	for _, f := range left {
		if !e.HasFace(f) {
			continue
		}
		if back := backOf(e, f); back != mesh.NoFace {
			e.DeleteFace(f)
			e.DeleteFace(back)
		}
	}
}

// backOf returns a face with the vertices of f in the opposite order, or NoFace.
func backOf(e *edit.Editor, f mesh.Face) mesh.Face {
	first := e.FirstCorner(f)
	for c := range e.CornersAlong(e.EdgeAt(first)) {
		same := e.FaceOf(c) != f && e.FaceSize(e.FaceOf(c)) == e.FaceSize(f)
		back := e.Next(c)
		for i := 0; same && i < e.FaceSize(f); i, back = i+1, e.Prev(back) {
			same = e.VertOf(first+mesh.Corner(i)) == e.VertOf(back)
		}
		if same {
			return e.FaceOf(c)
		}
	}
	return mesh.NoFace
}
