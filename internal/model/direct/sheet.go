package direct

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/analytic"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/mesh"
)

type triangle = [3]mesh.Vert

// sheet is triangles on a curved shape, within an outline that stays as it is.
type sheet struct {
	*job
	shape     *analytic.Shape
	chart     chart // nil if the triangles are small enough to be judged by their normals
	triangles []triangle
	holder    map[halfEdge]int
}

func (j *job) newSheet(shape *analytic.Shape, c chart, triangles []triangle) *sheet {
	s := &sheet{job: j, shape: shape, chart: c, triangles: triangles, holder: make(map[halfEdge]int, 3*len(triangles))}
	for i, t := range triangles {
		s.set(i, t)
	}
	return s
}

func sidesOfTriangle(t triangle) [3]halfEdge {
	return [3]halfEdge{{t[0], t[1]}, {t[1], t[2]}, {t[2], t[0]}}
}

// set appends a triangle if i is the next index.
func (s *sheet) set(i int, t triangle) {
	if i == len(s.triangles) {
		s.triangles = append(s.triangles, t)
	}
	s.triangles[i] = t
	for _, e := range sidesOfTriangle(t) {
		s.holder[e] = i
	}
}

// quad is the two triangles along an edge.
type quad struct {
	from, to, left, right mesh.Vert
	onLeft, onRight       int
}

func (s *sheet) quadAt(e halfEdge) (q quad, inner bool) {
	onLeft, hasLeft := s.holder[e]
	onRight, hasRight := s.holder[halfEdge{e[1], e[0]}]
	if !hasLeft || !hasRight {
		return q, false
	}
	third := func(t triangle) mesh.Vert { return t[0] ^ t[1] ^ t[2] ^ e[0] ^ e[1] }
	return quad{e[0], e[1], third(s.triangles[onLeft]), third(s.triangles[onRight]), onLeft, onRight}, true
}

func (q quad) rim() []halfEdge {
	return []halfEdge{{q.from, q.right}, {q.right, q.to}, {q.to, q.left}, {q.left, q.from}}
}

func (s *sheet) remove(q quad) {
	delete(s.holder, halfEdge{q.from, q.to})
	delete(s.holder, halfEdge{q.to, q.from})
}

func (s *sheet) edges() (edges []halfEdge) {
	for _, t := range s.triangles {
		for _, e := range sidesOfTriangle(t) {
			if e[0] < e[1] {
				edges = append(edges, e)
			}
		}
	}
	return edges
}

// improve flips edges, starting with some, until each is the better diagonal of its quad.
func (s *sheet) improve(stack []halfEdge) {
	for budget := 1000 + 400*len(stack); len(stack) > 0 && budget > 0; budget-- { // a torus's measure may go in circles
		s.editor.Worked(1)
		q, inner := s.quadAt(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		if !inner || !s.wantsFlip(q) {
			continue
		}
		_, isTaken := s.holder[halfEdge{q.left, q.right}]
		first := triangle{q.right, q.to, q.left}
		second := triangle{q.left, q.from, q.right}
		if isTaken || !s.isValid(first) || !s.isValid(second) {
			continue
		}
		s.remove(q)
		s.set(q.onLeft, first)
		s.set(q.onRight, second)
		stack = append(stack, q.rim()...)
	}
}

// wantsFlip makes for the convex hull of points on a convex shape, which is the closest to it. On a torus it is
// Delaunay's test, with lengths weighed by curvature.
func (s *sheet) wantsFlip(q quad) bool {
	at := s.editor.At
	from := at(q.from)
	to, left, right := at(q.to).Sub(from), at(q.left).Sub(from), at(q.right).Sub(from)
	if s.shape.Kind != analytic.Torus {
		areas := to.Cross(left).Len() + to.Cross(right).Len()
		return s.shape.Outward()*to.Cross(left).Dot(right) > areas*s.Slack/50
	}
	weigh := s.curvatureAt(from.Add(to.Mul(0.5)))
	cotangent := func(apex vec) float64 {
		a, b := weigh(apex), weigh(apex.Sub(to))
		return a.Dot(b) / math.Abs(planar.Cross(a, b))
	}
	return cotangent(left)+cotangent(right) < -0.05
}

// curvatureAt maps a vector along a torus so that its square is eight times the sag of such a chord, or more.
func (s *sheet) curvatureAt(p vec) func(vec) planar.Point {
	const leastLean = 0.3 // a ring on top of a torus is flat, but still has to go round
	normal := s.shape.Normal(p)
	_, radius, radial := s.shape.About(p)
	around := s.shape.Axis.Cross(radial)
	across := normal.Cross(around).Mul(1 / math.Sqrt(s.shape.Radius))
	around = around.Mul(math.Sqrt(max(leastLean, math.Abs(normal.Dot(radial))) / max(radius, s.shape.Radius/100)))
	return func(v vec) planar.Point { return planar.Point{v.Dot(around), v.Dot(across)} }
}

func (s *sheet) isValid(t triangle) bool {
	points := s.editor.Points(t[:])
	if s.chart == nil {
		return isUpright(points, s.shape.Normal(geom.Mean(points)), 0)
	}
	a, b, c := s.chart(points[0]), s.chart(points[1]), s.chart(points[2])
	return planar.Cross(b.Sub(a), c.Sub(a)) > 0 && !isThin(points)
}

func isUpright(points []vec, normal vec, leastCosine float64) bool {
	return geom.Unit(geom.VectorArea(points)).Dot(normal) > leastCosine && !isThin(points)
}

// isThin is a good deal stricter than edit.IsSliver.
func isThin(points []vec) bool {
	const leastAspect = 1e-9
	length := 0.0
	for _, p := range points {
		length = max(length, p.Sub(points[0]).Len())
	}
	return geom.VectorArea(points).Len() <= length*(leastAspect*length+4e-16*points[0].Len())
}

func (s *sheet) sagOf(e halfEdge) float64 {
	from, to := s.editor.At(e[0]), s.editor.At(e[1])
	middle := from.Add(to).Mul(0.5)
	if s.shape.Kind == analytic.Torus {
		return s.curvatureAt(middle)(to.Sub(from)).LenSqr() / 8
	}
	return math.Abs(s.shape.Distance(middle) - (s.shape.Distance(from)+s.shape.Distance(to))/2)
}

// refine splits the inner edges that stray from the shape, the worst first.
func (s *sheet) refine(tolerance float64) {
	const mostRounds = 40
	limit := 1.05 * tolerance
	if !s.shape.Kind.IsRuled() {
		limit = 0.75 * tolerance // the middle of a triangle strays a third further than its sides
	}
	s.improve(s.edges())
	for range mostRounds {
		var straying []halfEdge
		worst := 0.0
		for _, e := range s.edges() {
			if _, inner := s.quadAt(e); inner && s.sagOf(e) > limit {
				straying = append(straying, e)
				worst = max(worst, s.sagOf(e))
			}
		}
		count := len(s.triangles)
		for _, share := range []float64{0.5, 0} {
			for _, e := range straying {
				if len(s.triangles) > count && share == 0 {
					break
				}
				if q, inner := s.quadAt(e); inner && s.sagOf(e) >= share*worst {
					s.split(q)
				}
			}
		}
		if len(s.triangles) == count {
			return
		}
	}
}

func (s *sheet) split(q quad) {
	middle := s.addVert(s.shape.Closest(s.editor.At(q.from).Add(s.editor.At(q.to)).Mul(0.5)), q.from)
	var pieces []triangle
	for _, e := range q.rim() {
		pieces = append(pieces, triangle{e[0], e[1], middle})
	}
	if slices.ContainsFunc(pieces, func(t triangle) bool { return !s.isValid(t) }) {
		return
	}
	s.remove(q)
	s.set(q.onLeft, pieces[0])
	s.set(q.onRight, pieces[1])
	s.set(len(s.triangles), pieces[2])
	s.set(len(s.triangles), pieces[3])
	s.improve(q.rim())
}
