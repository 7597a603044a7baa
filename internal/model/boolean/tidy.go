package boolean

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/mesh"
)

// MergeCoplanar merges those of some faces that lie in one plane and look alike, and takes out the vertices that are
// then in the middle of their edges. sources gives the faces, each with the one that it is a piece of. If that would
// harm m, which must be closed, it returns m.
func MergeCoplanar(m *mesh.Mesh, sources map[mesh.Face]mesh.Face, margin float64) *mesh.Mesh {
	t := tidier{e: edit.Begin(m, mgl64.Ident4()), m: m, sources: sources, margin: margin}
	for _, v := range t.mergeCoplanarFaces() {
		if t.isRedundant(v) {
			rewire.DissolveVerts(t.e, []mesh.Vert{v})
		}
	}
	tidied := t.e.Commit()
	if !tidied.Counts().Closed() || hasNewSliver(tidied, m) || areasDiffer(tidied, m, margin) {
		return m
	}
	return tidied
}

type tidier struct {
	e       *edit.Editor
	m       *mesh.Mesh
	sources map[mesh.Face]mesh.Face
	margin  float64
}

// mergeCoplanarFaces returns the vertices that the faces had, sorted.
func (t *tidier) mergeCoplanarFaces() (verts []mesh.Vert) {
	// Two large faces can share many edges, so the answer for a pair is kept.
	mergeable := map[[2]mesh.Face]bool{}
	mayDissolve := func(c mesh.Corner) bool {
		f := t.m.FaceOf(c)
		g := t.e.FaceAcross(c)
		pair := [2]mesh.Face{min(f, g), max(f, g)}
		if _, known := mergeable[pair]; !known {
			mergeable[pair] = t.lookAlike(pair[0], pair[1]) && t.coplanar(pair[0], pair[1])
		}
		return mergeable[pair] && t.m.EdgeData(t.m.EdgeAt(c)) == mesh.EdgeData{}
	}
	for _, group := range rewire.Groups(t.e, slices.Sorted(maps.Keys(t.sources)), mayDissolve) {
		if len(group) > 1 && t.coplanar(group...) {
			rewire.Dissolve(t.e, group, rewire.Always) // a group that cannot be merged stays as it is
		}
		for _, f := range group {
			verts = t.m.AppendVerts(verts, f)
		}
	}
	return sorted.Set(verts)
}

// lookAlike trusts UVs and colours to be continuous only between pieces of one face.
func (t *tidier) lookAlike(f, g mesh.Face) bool {
	if t.m.FaceData(f) != t.m.FaceData(g) {
		return false
	}
	hasCornerData := t.m.HasUVs() || t.m.HasColours()
	return !hasCornerData || t.sources[f] == t.sources[g]
}

// coplanar reports whether some faces all lie in the plane of the largest, and look the same way.
func (t *tidier) coplanar(faces ...mesh.Face) bool {
	byArea := func(f, g mesh.Face) int { return cmp.Compare(t.e.Area(f).Len(), t.e.Area(g).Len()) }
	plane := t.e.Plane(slices.MaxFunc(faces, byArea))
	for _, f := range faces {
		if t.e.FaceNormal(f).Dot(plane.Normal) < 0 {
			return false
		}
		for _, p := range t.m.AppendPoints(nil, f) {
			if math.Abs(p.Sub(plane.Origin).Dot(plane.Normal)) > t.margin/2 {
				return false
			}
		}
	}
	return true
}

// isRedundant reports a vertex that only the faces being tidied use, each in the middle of a straight edge.
func (t *tidier) isRedundant(v mesh.Vert) bool {
	e := t.e
	if !e.HasVert(v) {
		return false
	}
	p := e.Position(v)
	for c := range e.CornersAt(v) {
		_, isPiece := t.sources[e.FaceOf(c)]
		isMerged := int(e.FaceOf(c)) >= t.m.FaceLimit()
		if !isPiece && !isMerged {
			return false
		}
		before := e.Position(e.VertOf(e.Prev(c)))
		after := e.Position(e.VertOf(e.Next(c)))
		if geom.ClosestOnSegment(p, before, after).Sub(p).Len() > t.margin/2 {
			return false
		}
	}
	return true
}

func hasNewSliver(tidied, old *mesh.Mesh) bool {
	isSliver := func(m *mesh.Mesh, f mesh.Face) bool { return m.HasFace(f) && edit.IsSliver(m, f) }
	changed, _ := tidied.ChangedFaces(old)
	return slices.ContainsFunc(changed, func(f mesh.Face) bool { return isSliver(tidied, f) && !isSliver(old, f) })
}

// areasDiffer allows for rounding, and for edges that have moved by the margin.
func areasDiffer(tidied, old *mesh.Mesh, margin float64) bool {
	area := old.Area(mgl64.Ident4())
	tolerance := 1e-12*area + 10*margin*old.Box().Size().Len()
	return math.Abs(tidied.Area(mgl64.Ident4())-area) > tolerance
}
