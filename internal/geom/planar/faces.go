package planar

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
)

// Faces returns the faces that lie to the left of some directed edges, which must not cross. A cut is given both ways.
// Each edge of a closed outline ends up in exactly one face. A face with holes is split so that no piece has one.
func Faces[V ~int32](edges [][2]V, at func(V) Point) (faces [][]V) {
	cycles := traceCycles(edges, at)
	bridged := slices.Clone(edges)
	for _, cycle := range cycles {
		if Area(pointsOf(cycle, at)) < 0 { // a hole runs clockwise
			bridged = bridgeHole(bridged, cycle, at)
		}
	}
	if len(bridged) > len(edges) {
		cycles = traceCycles(bridged, at)
	}
	for _, cycle := range cycles {
		if repeatsVertex(cycle) {
			faces = append(faces, splitIntoSimple(cycle, at)...)
		} else if len(cycle) >= 3 {
			faces = append(faces, cycle)
		}
	}
	return faces
}

func repeatsVertex[V ~int32](cycle []V) bool {
	return len(sorted.Set(slices.Clone(cycle))) < len(cycle)
}

func pointsOf[V ~int32](cycle []V, at func(V) Point) []Point {
	points := make([]Point, len(cycle))
	for i, v := range cycle {
		points[i] = at(v)
	}
	return points
}

// traceCycles walks round each face, by turning as far left as it can at each vertex. It drops a run of edges that
// leads nowhere.
func traceCycles[V ~int32](edges [][2]V, at func(V) Point) (cycles [][]V) {
	const deadEnd = -1
	leaving := map[V][]int{}
	for i, e := range edges {
		leaving[e[0]] = append(leaving[e[0]], i)
	}
	used := make([]bool, len(edges))

	// leftmost picks the edge to follow the ith. The one that the walk started from is still open, to close it.
	leftmost := func(i, start int) int {
		from, here := edges[i][0], edges[i][1]
		back := at(from).Sub(at(here))
		best := deadEnd
		least := math.Inf(1)
		for _, j := range leaving[here] {
			if used[j] && j != start {
				continue
			}
			to := edges[j][1]
			out := at(to).Sub(at(here))
			clockwise := math.Atan2(Cross(out, back), out.Dot(back))
			if clockwise <= 0 || to == from { // going back is the last choice
				clockwise += 2 * math.Pi
			}
			if clockwise < least {
				best = j
				least = clockwise
			}
		}
		return best
	}

	for start := range edges {
		var cycle []V
		i := start
		for i != deadEnd && !used[i] {
			used[i] = true
			cycle = append(cycle, edges[i][0])
			i = leftmost(i, start)
		}
		if i == start && cycle != nil {
			cycles = append(cycles, cycle)
		}
	}
	return cycles
}

// bridgeDirections are aslant, so that a box is bridged at its corners.
var bridgeDirections = [2]Point{{0.8, 0.6}, {-0.8, -0.6}}

// bridgeHole joins the two far ends of a hole to vertices that are further out still. Every hole then has two separate
// ways to the outline, so no face touches itself.
func bridgeHole[V ~int32](edges [][2]V, hole []V, at func(V) Point) [][2]V {
	for _, direction := range bridgeDirections {
		from := slices.MaxFunc(hole, func(a, b V) int {
			return cmp.Compare(at(a).Dot(direction), at(b).Dot(direction))
		})
		if to, ok := bridgeEnd(edges, from, direction, at); ok {
			edges = append(edges, [2]V{from, to}, [2]V{to, from})
		}
	}
	return edges
}

// bridgeEnd finds a visible vertex that is near to from, and nearly straight out from it in a direction.
func bridgeEnd[V ~int32](edges [][2]V, from V, direction Point, at func(V) Point) (to V, ok bool) {
	origin := at(from)
	costs := make([]float64, len(edges)) // of the first vertex of each
	for i, e := range edges {
		offset := at(e[0]).Sub(origin)
		costs[i] = math.Inf(1)
		if ahead := offset.Dot(direction); ahead > 1e-9*offset.Len() {
			costs[i] = offset.Dot(offset) / ahead
		}
	}
	for {
		least := slices.Min(costs)
		if math.IsInf(least, 1) {
			return 0, false
		}
		i := slices.Index(costs, least)
		if visible(edges, from, edges[i][0], at) {
			return edges[i][0], true
		}
		costs[i] = math.Inf(1)
	}
}

// visible reports whether a new edge can join two vertices, with no edge or vertex in its way.
func visible[V ~int32](edges [][2]V, from, to V, at func(V) Point) bool {
	p, q := at(from), at(to)
	margin := 1e-9 * q.Sub(p).Len()
	isEnd := func(v V) bool { return v == from || v == to }
	for _, e := range edges {
		if e == [2]V{from, to} || e == [2]V{to, from} {
			return false
		}
		if isEnd(e[0]) {
			continue
		}
		a, b := at(e[0]), at(e[1])
		if Near(a, p, q, margin) {
			return false
		}
		if _, _, cross := Crossing(p, q, a, b); cross && !isEnd(e[1]) {
			return false
		}
	}
	return true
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
