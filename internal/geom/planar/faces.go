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
	cycles := trace(edges, at)
	links := slices.Clone(edges)
	for _, cycle := range cycles {
		if Area(pointsOf(cycle, at)) < 0 {
			links = tieHole(links, cycle, at)
		}
	}
	if len(links) > len(edges) {
		cycles = trace(links, at)
	}
	for _, cycle := range cycles {
		if len(sorted.Set(slices.Clone(cycle))) < len(cycle) {
			faces = append(faces, unpinch(cycle, at)...)
		} else if len(cycle) >= 3 {
			faces = append(faces, cycle)
		}
	}
	return faces
}

func pointsOf[V ~int32](cycle []V, at func(V) Point) []Point {
	points := make([]Point, len(cycle))
	for i, v := range cycle {
		points[i] = at(v)
	}
	return points
}

// trace turns as far left as it can at each vertex. It drops a run of edges that leads nowhere.
func trace[V ~int32](edges [][2]V, at func(V) Point) (cycles [][]V) {
	leaving := map[V][]int{}
	used := make([]bool, len(edges))
	for i, e := range edges {
		leaving[e[0]] = append(leaving[e[0]], i)
	}
	for start := range edges {
		var cycle []V
		for i := start; i >= 0 && !used[i]; {
			from, here := edges[i][0], edges[i][1]
			used[i] = true
			cycle = append(cycle, from)
			i = -1
			back := at(from).Sub(at(here))
			least := math.Inf(1)
			for _, j := range leaving[here] {
				if used[j] && j != start {
					continue
				}
				out := at(edges[j][1]).Sub(at(here))
				clockwise := math.Atan2(Cross(out, back), out.Dot(back))
				if clockwise <= 0 || edges[j][1] == from {
					clockwise += 2 * math.Pi
				}
				if clockwise < least {
					i, least = j, clockwise
				}
			}
			if i == start {
				cycles = append(cycles, cycle)
			}
		}
	}
	return cycles
}

// tieHole joins the two far ends of a hole to vertices that are further out still. Every hole then has two ways apart
// to the outline, so no face touches itself.
func tieHole[V ~int32](edges [][2]V, hole []V, at func(V) Point) [][2]V {
	for _, way := range []Point{{0.8, 0.6}, {-0.8, -0.6}} { // aslant, so that a box ties at its corners
		from := slices.MaxFunc(hole, func(a, b V) int { return cmp.Compare(at(a).Dot(way), at(b).Dot(way)) })
		p := at(from)
		costs := make([]float64, len(edges))
		for i, e := range edges {
			reach := at(e[0]).Sub(p)
			costs[i] = math.Inf(1)
			if reach.Dot(way) > 1e-9*reach.Len() {
				costs[i] = reach.Dot(reach) / reach.Dot(way) // short, and straight out
			}
		}
		for best := slices.Min(costs); !math.IsInf(best, 1); best = slices.Min(costs) {
			i := slices.Index(costs, best)
			if to := edges[i][0]; sees(edges, from, to, at) {
				edges = append(edges, [2]V{from, to}, [2]V{to, from})
				break
			}
			costs[i] = math.Inf(1)
		}
	}
	return edges
}

func sees[V ~int32](edges [][2]V, from, to V, at func(V) Point) bool {
	p, q := at(from), at(to)
	margin := 1e-9 * q.Sub(p).Len()
	return !slices.ContainsFunc(edges, func(e [2]V) bool {
		a, b := at(e[0]), at(e[1])
		if e[0] == from && e[1] == to || e[0] == to && e[1] == from || e[0] != from && e[0] != to && near(a, p, q, margin) {
			return true
		}
		_, _, cross := Crossing(p, q, a, b)
		return cross && e[0] != from && e[0] != to && e[1] != from && e[1] != to
	})
}

// unpinch splits an outline that touches itself, by triangulating it and merging the triangles again.
func unpinch[V ~int32](cycle []V, at func(V) Point) [][]V {
	points := make([]mgl64.Vec3, len(cycle))
	outline := map[[2]V]bool{}
	for i, v := range cycle {
		points[i] = at(v).Vec3(0)
		outline[[2]V{v, cycle[(i+1)%len(cycle)]}] = true
	}
	var triangles [][3]V
	for _, t := range geom.Triangulate(nil, points) {
		if a, b, c := cycle[t[0]], cycle[t[1]], cycle[t[2]]; a != b && b != c && c != a {
			triangles = append(triangles, [3]V{a, b, c})
		}
	}
	return Merge(triangles, func(a, b V) bool { return !outline[[2]V{a, b}] })
}

// Merge joins triangles, across the edges that may go, into polygons that pass no vertex twice.
func Merge[V ~int32](triangles [][3]V, mayGo func(a, b V) bool) (polygons [][]V) {
	type side struct {
		triangle int
		apex     V
	}
	sides := map[[2]V]side{}
	taken := make([]bool, len(triangles))
	for i, t := range triangles {
		for k := range t {
			sides[[2]V{t[k], t[(k+1)%3]}] = side{i, t[(k+2)%3]}
		}
	}
	for i, t := range triangles {
		if taken[i] {
			continue
		}
		taken[i] = true
		polygon := []V{t[0]}
		ahead := []V{t[0], t[2], t[1]}
		has := map[V]bool{t[0]: true, t[1]: true, t[2]: true}
		for len(ahead) > 0 {
			a := polygon[len(polygon)-1]
			b := ahead[len(ahead)-1]
			if s, ok := sides[[2]V{b, a}]; ok && !taken[s.triangle] && !has[s.apex] && mayGo(a, b) {
				taken[s.triangle] = true
				has[s.apex] = true
				ahead = append(ahead, s.apex)
			} else {
				polygon = append(polygon, b)
				ahead = ahead[:len(ahead)-1]
			}
		}
		polygons = append(polygons, polygon[:len(polygon)-1])
	}
	return polygons
}

// Chains sorts directed edges into loops that pass no vertex twice, and runs that do not close. It needs no plane.
func Chains[V ~int32](edges [][2]V) (loops, runs [][]V) {
	leaving := map[V][]V{}
	surplus := map[V]int{}
	for _, e := range edges {
		leaving[e[0]] = append(leaving[e[0]], e[1])
		surplus[e[0]]++
		surplus[e[1]]--
	}
	walk := func(v V) {
		path := []V{v}
		place := map[V]int{v: 0}
		for len(leaving[v]) > 0 {
			next := leaving[v][0]
			leaving[v] = leaving[v][1:]
			v = next
			if i, again := place[v]; again {
				loops = append(loops, slices.Clone(path[i:]))
				for _, gone := range path[i:] {
					delete(place, gone)
				}
				path = path[:i]
			}
			place[v] = len(path)
			path = append(path, v)
		}
		if len(path) > 1 {
			runs = append(runs, path)
		}
	}
	for _, e := range edges {
		for ; surplus[e[0]] > 0; surplus[e[0]]-- {
			walk(e[0])
		}
	}
	for _, e := range edges {
		if len(leaving[e[0]]) > 0 {
			walk(e[0])
		}
	}
	return loops, runs
}

// Sides lists the directed edges of some loops.
func Sides[V ~int32](loops ...[]V) (edges [][2]V) {
	for _, loop := range loops {
		for i, v := range loop {
			edges = append(edges, [2]V{v, loop[(i+1)%len(loop)]})
		}
	}
	return edges
}
