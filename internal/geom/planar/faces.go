package planar

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// Faces returns the faces that lie to the left of some directed edges, which must not cross. A cut is given both ways.
// Each edge of a closed outline ends up in exactly one face. A face with holes is split so that no piece has one.
func Faces[V ~int32](edges [][2]V, at func(V) Point) [][]V { return new(Tracer[V]).Faces(edges, at) }

// Tracer finds faces, and keeps its memory from one call to the next.
type Tracer[V ~int32] struct {
	// Step, if it is set, is called every so often.
	Step func()

	verts  []V     // by node
	points []Point // likewise
	edges  [][2]node

	firstLeaving []int32 // by node: an edge, or noEdge
	nextLeaving  []int32 // by edge: a later one from the same node
	used         []bool  // by edge
	lastCycle    []int32 // by node: the last cycle that passed it, plus one
	walked       []node  // what cycles are slices of
	cycles       [][]node
}

// node numbers the vertices of one call from zero.
type node int32

const noEdge = -1

// Faces is the function of that name.
func (t *Tracer[V]) Faces(edges [][2]V, at func(V) Point) (faces [][]V) {
	t.number(edges, at)
	t.traceCycles()
	var holes [][]node
	for _, cycle := range t.cycles {
		if t.isClockwise(cycle) {
			holes = append(holes, cycle)
		}
	}
	if holes != nil {
		t.bridgeHoles(holes)
		t.traceCycles()
	}

	faces = make([][]V, 0, len(t.cycles))
	room := make([]V, len(t.walked))
	t.lastCycle = filled(t.lastCycle, len(t.verts), 0)
	for i, cycle := range t.cycles {
		face := room[:len(cycle):len(cycle)]
		room = room[len(cycle):]
		repeatsVertex := false
		for k, v := range cycle {
			face[k] = t.verts[v]
			repeatsVertex = repeatsVertex || t.lastCycle[v] == int32(i+1)
			t.lastCycle[v] = int32(i + 1)
		}
		if repeatsVertex {
			faces = append(faces, splitIntoSimple(face, at)...)
		} else if len(face) >= 3 {
			faces = append(faces, face)
		}
	}
	return faces
}

func (t *Tracer[V]) step() {
	if t.Step != nil {
		t.Step()
	}
}

// filled reuses a slice for n copies of a value.
func filled[T any](s []T, n int, value T) []T {
	s = slices.Grow(s[:0], n)[:n]
	for i := range s {
		s[i] = value
	}
	return s
}

// number gives each vertex a node.
func (t *Tracer[V]) number(edges [][2]V, at func(V) Point) {
	const mostWorthScanning = 64
	var nodes map[V]node
	if len(edges) > mostWorthScanning {
		nodes = make(map[V]node, len(edges)/2)
	}
	t.verts = t.verts[:0]
	t.points = t.points[:0]
	nodeOf := func(v V) node {
		if nodes == nil {
			if i := slices.Index(t.verts, v); i >= 0 {
				return node(i)
			}
		} else if known, ok := nodes[v]; ok {
			return known
		} else {
			nodes[v] = node(len(t.verts))
		}
		t.verts = append(t.verts, v)
		t.points = append(t.points, at(v))
		return node(len(t.verts) - 1)
	}
	t.edges = t.edges[:0]
	for _, e := range edges {
		t.edges = append(t.edges, [2]node{nodeOf(e[0]), nodeOf(e[1])})
	}
}

func (t *Tracer[V]) isClockwise(cycle []node) bool {
	area := 0.0
	first := t.points[cycle[0]]
	for i := 2; i < len(cycle); i++ {
		area += between(first, t.points[cycle[i-1]]).cross(between(first, t.points[cycle[i]]))
	}
	return area < 0
}

// traceCycles walks round each face, by turning as far left as it can at each vertex. It drops a run of edges that
// leads nowhere.
func (t *Tracer[V]) traceCycles() {
	t.firstLeaving = filled(t.firstLeaving, len(t.verts), noEdge)
	t.nextLeaving = filled(t.nextLeaving, len(t.edges), noEdge)
	for i, e := range slices.Backward(t.edges) {
		t.nextLeaving[i] = t.firstLeaving[e[0]]
		t.firstLeaving[e[0]] = int32(i)
	}
	t.used = filled(t.used, len(t.edges), false)
	t.walked = slices.Grow(t.walked[:0], len(t.edges))
	t.cycles = t.cycles[:0]
	for start := range int32(len(t.edges)) {
		if t.used[start] {
			continue
		}
		t.step()
		first := len(t.walked)
		i := start
		for i != noEdge && !t.used[i] {
			t.used[i] = true
			t.walked = append(t.walked, t.edges[i][0])
			i = t.leftmost(i, start)
		}
		if i == start {
			t.cycles = append(t.cycles, t.walked[first:])
		}
	}
}

// leftmost picks the edge to follow the ith. The one that the walk started from is still open, to close it.
func (t *Tracer[V]) leftmost(i, start int32) int32 {
	from, here := t.edges[i][0], t.edges[i][1]
	back := between(t.points[here], t.points[from])
	best := int32(noEdge)
	least := math.Inf(1)
	for j := t.firstLeaving[here]; j != noEdge; j = t.nextLeaving[j] {
		if t.used[j] && j != start {
			continue
		}
		clockwise := float64(wholeTurn) // going back is the last choice
		if to := t.edges[j][1]; to != from {
			clockwise = pseudoAngle(between(t.points[here], t.points[to]), back)
		}
		if clockwise < least {
			best = j
			least = clockwise
		}
	}
	return best
}

const wholeTurn = 4

// pseudoAngle grows with the angle counter-clockwise from a to b. It is above zero, and at most wholeTurn.
func pseudoAngle(a, b xy) float64 {
	x := a.dot(b)
	y := a.cross(b)
	switch rise := y / (math.Abs(x) + math.Abs(y)); {
	case x < 0:
		return wholeTurn/2 - rise
	case y > 0:
		return rise
	case y < 0:
		return wholeTurn + rise
	}
	return wholeTurn
}

// splitIntoSimple splits an outline that touches itself, by triangulating it and merging the triangles again.
func splitIntoSimple[V ~int32](cycle []V, at func(V) Point) [][]V {
	points := make([]mgl64.Vec3, len(cycle))
	outline := map[[2]V]bool{}
	for i, v := range cycle {
		points[i] = at(v).Vec3(0)
		outline[[2]V{v, cycle[(i+1)%len(cycle)]}] = true
	}
	var triangles [][3]V
	for _, t := range geom.Triangulate(nil, points) {
		a, b, c := cycle[t[0]], cycle[t[1]], cycle[t[2]]
		if a != b && b != c && c != a {
			triangles = append(triangles, [3]V{a, b, c})
		}
	}
	return Merge(triangles, func(a, b V) bool { return !outline[[2]V{a, b}] })
}
