package direct

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

// patchOver closes a loop that the neighbours cannot be extended over. Where another hole came in from the side, it
// does that on the shape that was there.
func (j *job) patchOver(l loop) ([]triangle, bool) {
	was := j.Of(j.Mesh.FaceOf(l.start))
	isOff := func(v mesh.Vert) bool { return math.Abs(was.Distance(j.At(v))) > 2*was.Sag+j.Slack }
	if was.Kind.IsCurved() && !slices.ContainsFunc(l.verts(), isOff) {
		wall := was.Shape
		wall.Concave = !wall.Concave
		if triangles, ok := j.fill(wall, j.toleranceOf(was), planar.Sides(l.verts()), nil); ok {
			return triangles, true
		}
	}
	if triangles, ok := j.leastPatch(l); ok {
		return triangles, true
	}
	return j.fill(analytic.Shape{}, 0, planar.Sides(l.verts()), nil)
}

// leastPatch finds the triangles of least area between the vertices of a loop, by dynamic programming (Barequet and
// Sharir, 1995). One that lies in the plane of a neighbour counts for little, so what can be extended is.
func (j *job) leastPatch(l loop) (triangles []triangle, ok bool) {
	const mostVerts, discount = 400, 0.1
	verts := l.verts()
	n := len(verts)
	if n > mostVerts {
		return nil, false
	}
	points := j.editor.Points(verts)
	planes := make([]uint64, n) // a bit for each neighbour whose plane has the vertex
	for k, r := range l.runs[:min(len(l.runs), 64)] {
		for i, p := range points {
			if r.on.Kind == analytic.Plane && math.Abs(r.on.Distance(p)) < 2*j.Slack {
				planes[i] |= 1 << k
			}
		}
	}
	costOf := func(a, b, c int) float64 {
		corners := [3]vec{points[a], points[b], points[c]}
		if isThin(corners[:]) {
			return math.Inf(1)
		}
		area := geom.VectorArea(corners[:]).Len()
		if planes[a]&planes[b]&planes[c] != 0 {
			return discount * area
		}
		return area
	}
	costs := make([]float64, n*n)
	apexes := make([]int, n*n)
	for span := 2; span < n; span++ {
		j.editor.Worked(n * span)
		for from := range n - span {
			to := from + span
			costs[from*n+to] = math.Inf(1)
			for apex := from + 1; apex < to; apex++ {
				sides := costs[from*n+apex] + costs[apex*n+to]
				if sides >= costs[from*n+to] {
					continue
				}
				if cost := sides + costOf(from, apex, to); cost < costs[from*n+to] {
					costs[from*n+to], apexes[from*n+to] = cost, apex
				}
			}
		}
	}
	if math.IsInf(costs[n-1], 1) {
		return nil, false
	}
	for chords := [][2]int{{0, n - 1}}; len(chords) > 0; chords = chords[1:] {
		if from, to := chords[0][0], chords[0][1]; to > from+1 {
			apex := apexes[from*n+to]
			triangles = append(triangles, triangle{verts[from], verts[apex], verts[to]})
			chords = append(chords, [2]int{from, apex}, [2]int{apex, to})
		}
	}
	return triangles, true
}
