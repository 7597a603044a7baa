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
	first       int32
	count, axis int16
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
		*n = node{bounds: emptyBounds, first: int32(first), count: int16(len(keys))}
		for i, key := range keys {
			corners := points[3*key.index:][:3]
			t.triangles[first+i] = traced{corners[0], corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), key.index}
			for _, p := range corners {
				n.include(geom.Singles(p.Vec()))
			}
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
	*n = node{bounds: t.nodes[at+1].bounds, first: int32(second), axis: int16(axis)}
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

// slack covers the rounding of bounds to single precision, in a scene that is about one across.
const slack = 1e-6

func (t *tracer) cast(r ray) (nearest hit, found bool) {
	origin := r.origin.Vec()
	var inverse [3]float64
	var isBackward [3]int
	for k, x := range r.direction.Vec() {
		inverse[k] = 1 / cmp.Or(x, 1e-30)
		if x < 0 {
			isBackward[k] = 1
		}
	}
	var stack [64]int32
	for depth := 1; depth > 0; {
		depth--
		at := stack[depth]
		n := &t.nodes[at]
		enters := 0.0
		leaves := r.reach
		if r.bothWays {
			enters = -r.reach
		}
		for k, back := range isBackward {
			margin := slack * math.Abs(inverse[k])
			// Plain comparisons are several times as fast here as min and max, which must mind NaNs.
			if near := (float64(n.bounds[back][k])-origin[k])*inverse[k] - margin; near > enters {
				enters = near
			}
			if far := (float64(n.bounds[1-back][k])-origin[k])*inverse[k] + margin; far < leaves {
				leaves = far
			}
		}
		if enters > leaves {
			continue
		}
		if n.count == 0 {
			back := isBackward[n.axis]
			stack[depth+back] = n.first
			stack[depth+1-back] = at + 1
			depth += 2
			continue
		}
		for i := n.first; i < n.first+int32(n.count); i++ {
			if h, distance, meets := t.triangles[i].meet(&r); meets {
				nearest = h
				found = true
				r.reach = distance
			}
		}
		if found && r.anyHit {
			break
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
