package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/geom"
)

type xyz = geom.XYZ

// tracer finds the nearest triangle along a ray. Unlike a box tree's general search, it stops as soon as it can.
type tracer struct {
	nodes     []node // a node's first child follows it
	triangles []traced
}

type node struct {
	bounds [2][3]float32 // the least corner, and the greatest
	// first is that of its triangles, or if it has none its second child.
	first, count int32
}

type traced struct {
	corner, first, second xyz // the last two are sides
	index                 int32
}

const leafSize = 4

func nodesFor(triangles int) int {
	leaves := (triangles + leafSize - 1) / leafSize
	return 2*leaves - 1
}

// newTracer takes at least one triangle, and three points in a row for each.
func newTracer(points []xyz) *tracer {
	t := &tracer{triangles: make([]traced, len(points)/3)}
	keys := make([]centred, len(t.triangles))
	for i := range keys {
		keys[i] = centred{geom.Singles(points[3*i].Add(points[3*i+1]).Add(points[3*i+2]).Vec()), int32(i)}
	}
	t.nodes = make([]node, nodesFor(len(keys)))
	t.build(points, keys, 0, 0)
	return t
}

type centred struct {
	centre [3]float32
	index  int32
}

// build halves some triangles along their longest spread.
func (t *tracer) build(points []xyz, keys []centred, at, first int) {
	n := &t.nodes[at]
	if len(keys) <= leafSize {
		*n = node{bounds: emptyBounds, first: int32(first), count: int32(len(keys))}
		for i, key := range keys {
			corners := points[3*key.index:][:3]
			t.triangles[first+i] = traced{corners[0], corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), key.index}
			for _, p := range corners {
				n.include(geom.Singles(p.Vec()))
			}
		}
		for k := range 3 {
			n.bounds[0][k] -= slack
			n.bounds[1][k] += slack
		}
		return
	}
	spread := node{bounds: emptyBounds}
	for _, key := range keys {
		spread.include(key.centre)
	}
	var size [3]float32
	for k := range size {
		size[k] = spread.bounds[1][k] - spread.bounds[0][k]
	}
	axis := slices.Index(size[:], slices.Max(size[:]))
	slices.SortFunc(keys, func(a, b centred) int { return cmp.Compare(a.centre[axis], b.centre[axis]) })
	half := (len(keys) + leafSize - 1) / leafSize / 2 * leafSize
	second := at + 1 + nodesFor(half)
	lower := func() { t.build(points, keys[:half], at+1, first) }
	upper := func() { t.build(points, keys[half:], second, first+half) }
	if len(keys) > 10_000 {
		parallel.Both(lower, upper)
	} else {
		lower()
		upper()
	}
	*n = node{bounds: t.nodes[at+1].bounds, first: int32(second)}
	n.include(t.nodes[second].bounds[0])
	n.include(t.nodes[second].bounds[1])
}

var emptyBounds = [2][3]float32{
	{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}, {-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

func (n *node) include(p [3]float32) {
	for k, x := range p {
		n.bounds[0][k] = min(n.bounds[0][k], x)
		n.bounds[1][k] = max(n.bounds[1][k], x)
	}
}

// ray has a direction of length one, and meets what lies within its reach.
type ray struct {
	origin, direction xyz
	reach             float64
	// bothWays looks back too, and takes only the triangles that face the way that it points.
	bothWays bool
	anyHit   bool // and not the nearest
}

// hit has the weights of a triangle's second and third corners.
type hit struct {
	triangle int32
	u, v     float64
}

// slack covers the rounding of bounds to single precision, in a scene that is about one across, and of
// rays up to the longest reach.
const slack, longestReach = 2e-6, 8

// slabs is a ray as boxes are tested against it, from as far back as it looks.
type slabs struct {
	origin, inverse [3]float32
	near            [3]int // which of a box's corners it meets first
	behind          float64
	from, to        int32
}

// ordered keeps the order of distances that are not negative, and is negative for the rest. Whole numbers are compared
// without branches, which here halves the time.
func ordered(distance float32) int32 { return int32(math.Float32bits(distance)) }

func slabsOf(r *ray) (s slabs) {
	if r.bothWays {
		s.behind = r.reach
	}
	s.origin = geom.Singles(r.origin.Sub(r.direction.Mul(s.behind)).Vec())
	for k, x := range r.direction.Vec() {
		s.inverse[k] = 1 / cmp.Or(float32(x), 1e-30)
		if s.inverse[k] < 0 {
			s.near[k] = 1
		}
	}
	s.limit(r.reach)
	return s
}

func (s *slabs) limit(reach float64) {
	s.from = ordered(float32(max(0, s.behind-reach)))
	s.to = ordered(float32(s.behind + reach))
}

func (s *slabs) crossing(n *node, corner, axis int) int32 {
	return ordered((n.bounds[corner&1][axis] - s.origin[axis]) * s.inverse[axis])
}

// enters gives where the ray comes into a node's box, if it does.
func (s *slabs) enters(n *node) (from int32, meets bool) {
	x, y, z := s.near[0], s.near[1], s.near[2]
	from = max(s.crossing(n, x, 0), s.crossing(n, y, 1), s.crossing(n, z, 2), s.from)
	return from, from <= min(s.crossing(n, 1-x, 0), s.crossing(n, 1-y, 1), s.crossing(n, 1-z, 2), s.to)
}

// cast tries first the triangle at a hint, which it then sets. That of a neighbouring ray leaves little to search.
func (t *tracer) cast(r ray, hint *int32) (nearest hit, found bool) {
	s := slabsOf(&r)
	try := func(i int32) {
		if h, distance, meets := t.triangles[i].meet(&r); meets {
			nearest = h
			found = true
			r.reach = distance
			s.limit(distance)
			*hint = i
		}
	}
	try(*hint)
	var stack [64]int32
	for depth := 1; depth > 0 && !(found && r.anyHit); {
		depth--
		at := stack[depth]
		for at >= 0 && t.nodes[at].count == 0 {
			first, second := at+1, t.nodes[at].first
			toFirst, meetsFirst := s.enters(&t.nodes[first])
			toSecond, meetsSecond := s.enters(&t.nodes[second])
			switch {
			case meetsFirst && meetsSecond:
				if toSecond < toFirst {
					first, second = second, first
				}
				at = first
				stack[depth] = second
				depth++
			case meetsFirst:
				at = first
			case meetsSecond:
				at = second
			default:
				at = -1
			}
		}
		if at < 0 {
			continue
		}
		for i := range t.nodes[at].count {
			try(t.nodes[at].first + i)
		}
	}
	return nearest, found
}

// meet is Möller and Trumbore's test (1997).
func (t *traced) meet(r *ray) (h hit, distance float64, meets bool) {
	const overlap = 1e-9 // so that no ray slips between two triangles
	across := r.direction.Cross(t.second)
	determinant := t.first.Dot(across)
	if determinant == 0 || r.bothWays && determinant > 0 {
		return h, 0, false
	}
	offset := r.origin.Sub(t.corner)
	u := offset.Dot(across) / determinant
	if u < -overlap || u > 1+overlap {
		return h, 0, false
	}
	up := offset.Cross(t.first)
	v := r.direction.Dot(up) / determinant
	distance = t.second.Dot(up) / determinant
	if r.bothWays {
		distance = math.Abs(distance)
	}
	return hit{t.index, u, v}, distance, v >= -overlap && u+v <= 1+overlap && distance >= 0 && distance < r.reach
}
