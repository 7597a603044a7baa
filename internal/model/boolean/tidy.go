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

// Tidy merges those of some faces that lie in one plane and look alike, and takes out the vertices that are then in the
// middle of their edges. sources gives the faces, each with the one that it is a piece of.
func Tidy(m *mesh.Mesh, sources map[mesh.Face]mesh.Face, margin float64) *mesh.Mesh {
	e := edit.Begin(m, mgl64.Ident4())
	faces := slices.Sorted(maps.Keys(sources))
	painted := m.HasUVs() || m.HasColours()
	flat := func(faces ...mesh.Face) bool {
		plane := e.Plane(slices.MaxFunc(faces, func(f, g mesh.Face) int { return cmp.Compare(e.Area(f).Len(), e.Area(g).Len()) }))
		return !slices.ContainsFunc(faces, func(f mesh.Face) bool {
			return e.Facing(f).Dot(plane.Normal) < 0 ||
				slices.ContainsFunc(m.AppendPoints(nil, f), func(p vec) bool { return math.Abs(p.Sub(plane.Origin).Dot(plane.Normal)) > margin/2 })
		})
	}
	known := map[[2]mesh.Face]bool{}
	goes := func(c mesh.Corner) bool {
		f, g := min(m.FaceOf(c), e.Across(c)), max(m.FaceOf(c), e.Across(c))
		if _, ok := known[[2]mesh.Face{f, g}]; !ok {
			known[[2]mesh.Face{f, g}] = m.FaceData(f) == m.FaceData(g) && (!painted || sources[f] == sources[g]) && flat(f, g)
		}
		return known[[2]mesh.Face{f, g}] && m.EdgeData(m.EdgeAt(c)) == mesh.EdgeData{}
	}
	var verts []mesh.Vert
	for _, group := range rewire.Groups(e, faces, goes) {
		if len(group) > 1 && flat(group...) {
			rewire.Dissolve(e, group, rewire.Always) // a group that cannot be merged stays as it is
		}
		for _, f := range group {
			verts = m.AppendVerts(verts, f)
		}
	}
	for _, v := range sorted.Set(verts) {
		straight := e.HasVert(v)
		for c := range e.CornersAt(v) {
			_, cut := sources[e.FaceOf(c)]
			p := e.Position(v)
			straight = straight && (cut || int(e.FaceOf(c)) >= m.FaceLimit()) &&
				geom.ClosestOnSegment(p, e.Position(e.VertOf(e.Prev(c))), e.Position(e.VertOf(e.Next(c)))).Sub(p).Len() <= margin/2
		}
		if straight {
			rewire.Straighten(e, []mesh.Vert{v})
		}
	}
	tidied := e.Commit()
	same := mgl64.Ident4()
	sliver := func(f mesh.Face) bool {
		return tidied.HasFace(f) && edit.Sliver(tidied, f) && !(m.HasFace(f) && edit.Sliver(m, f))
	}
	changed, _ := tidied.ChangedFaces(m)
	if !tidied.Counts().Closed() || slices.ContainsFunc(changed, sliver) || math.Abs(tidied.Area(same)-m.Area(same)) > 1e-12*m.Area(same)+10*margin*m.Box().Size().Len() {
		return m
	}
	return tidied
}
