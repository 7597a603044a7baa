package planar

import "slices"

// The functions of this file work on vertex numbers alone, and need no plane.

// Merge joins triangles, across the edges that may go, into polygons that pass no vertex twice.
func Merge[V ~int32](triangles [][3]V, mayGo func(a, b V) bool) (polygons [][]V) {
	type halfEdge struct {
		triangle int
		apex     V // the corner opposite
	}
	halfEdges := map[[2]V]halfEdge{}
	for i, t := range triangles {
		for k := range t {
			halfEdges[[2]V{t[k], t[(k+1)%3]}] = halfEdge{triangle: i, apex: t[(k+2)%3]}
		}
	}
	taken := make([]bool, len(triangles))
	for i, t := range triangles {
		if taken[i] {
			continue
		}
		taken[i] = true
		// Walk round the outline, and at each edge either step out round the triangle beyond it or go along it.
		polygon := []V{t[0]}
		stack := []V{t[0], t[2], t[1]} // the rest of the outline, with the next vertex last
		inPolygon := map[V]bool{t[0]: true, t[1]: true, t[2]: true}
		for len(stack) > 0 {
			a := polygon[len(polygon)-1]
			b := stack[len(stack)-1]
			twin, ok := halfEdges[[2]V{b, a}]
			if ok && !taken[twin.triangle] && !inPolygon[twin.apex] && mayGo(a, b) {
				taken[twin.triangle] = true
				inPolygon[twin.apex] = true
				stack = append(stack, twin.apex)
			} else {
				polygon = append(polygon, b)
				stack = stack[:len(stack)-1]
			}
		}
		polygons = append(polygons, polygon[:len(polygon)-1]) // the walk ends on its first vertex
	}
	return polygons
}

// Chains sorts directed edges into loops that pass no vertex twice, and runs that do not close.
func Chains[V ~int32](edges [][2]V) (loops, runs [][]V) {
	leaving := map[V][]V{}
	surplus := map[V]int{} // how many more edges leave a vertex than reach it
	for _, e := range edges {
		leaving[e[0]] = append(leaving[e[0]], e[1])
		surplus[e[0]]++
		surplus[e[1]]--
	}

	// walk uses up edges from v until it is stuck, and cuts off a loop whenever it meets its own path.
	walk := func(v V) {
		path := []V{v}
		indexInPath := map[V]int{v: 0}
		for len(leaving[v]) > 0 {
			next := leaving[v][0]
			leaving[v] = leaving[v][1:]
			v = next
			if i, again := indexInPath[v]; again {
				loops = append(loops, slices.Clone(path[i:]))
				for _, looped := range path[i:] {
					delete(indexInPath, looped)
				}
				path = path[:i]
			}
			indexInPath[v] = len(path)
			path = append(path, v)
		}
		if len(path) > 1 {
			runs = append(runs, path)
		}
	}

	// Runs go first, each from its start, so that none is broken in two.
	for _, e := range edges {
		for surplus[e[0]] > 0 {
			walk(e[0])
			surplus[e[0]]--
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
