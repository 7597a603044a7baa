package offset

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/mesh"
)

// retract draws the vertices that have only buried faces most of the way back to where they came from. Those faces are
// no part of the offset, and out there they would cross each other in countless places.
func (b *builder) retract(raw *mesh.Mesh) *mesh.Mesh {
	const kept = 0.1 // of the move
	faces := slices.Collect(raw.Faces())
	buried := make([]bool, len(faces))
	parallel.Ranges(len(faces), 256, func(lo, hi int) {
		var polygon mesh.Polygon
		for i := lo; i < hi && b.Progress(0.2) == nil; i++ {
			raw.Triangulate(faces[i], &polygon)
			buried[i] = b.isBuried(&polygon)
		}
	})
	shows := make([]bool, raw.VertLimit())
	for i, f := range faces {
		for c := range raw.Corners(f) {
			shows[raw.VertOf(c)] = shows[raw.VertOf(c)] || !buried[i]
		}
	}
	d := raw.Edit()
	for v := range raw.Verts() {
		origin := b.origins[int(v)-b.Mesh.VertLimit()]
		from := b.Mesh.Position(origin)
		if !shows[v] && !b.touchesLid(b.At(origin)) {
			d.SetPosition(v, from.Add(raw.Position(v).Sub(from).Mul(kept)))
		}
	}
	return d.Commit()
}

func (j *job) isBuried(polygon *mesh.Polygon) bool {
	const mostSplits = 6
	for _, t := range polygon.Triangles {
		var corners [3]vec
		for k := range corners {
			corners[k] = j.FromLocal(polygon.Points[t[k]])
		}
		if !j.isTriangleBuried(corners, mostSplits) {
			return false
		}
	}
	return true
}

// isTriangleBuried is true only if all of it is well within the distance of the walls. What is near one triangle of
// those is convex, so it is enough to try the corners.
func (j *job) isTriangleBuried(t [3]vec, splits int) bool {
	hit, found := j.walls.Within(geom.Mean(t[:]), 0.95*math.Abs(j.distance))
	if !found || j.touchesLid(hit.Point) {
		return false
	}
	if j.isNear(t, &hit) {
		return true
	}
	if splits == 0 {
		return false
	}
	for range 2 { // turn it until its first side is the longest
		if side := t[1].Sub(t[0]).Len(); side < t[2].Sub(t[1]).Len() || side < t[0].Sub(t[2]).Len() {
			t = [3]vec{t[1], t[2], t[0]}
		}
	}
	middle := t[0].Add(t[1]).Mul(0.5)
	return j.isTriangleBuried([3]vec{t[0], middle, t[2]}, splits-1) &&
		j.isTriangleBuried([3]vec{middle, t[1], t[2]}, splits-1)
}

func (j *job) isNear(t [3]vec, hit *nearest.Hit) bool {
	reach := math.Abs(j.distance) - 1.5*j.allowance(j.Of(hit.Face))
	a, b, c := j.At(hit.Verts[0]), j.At(hit.Verts[1]), j.At(hit.Verts[2])
	return !slices.ContainsFunc(t[:], func(p vec) bool { return geom.DistanceToTriangle(p, a, b, c) > reach })
}
