package cdt

// Insert adds a point, which must lie in the triangulation or on its outline, and not on another point. The outline
// must be convex. Insert all the points before any constraint; it is quickest if each is near the one before.
func (t *Triangulation) Insert(p int32) {
	corners, sides := t.locate(p)
	t.latest = p
	var rim []edge // of the triangles that p falls in
	for k, a := range corners {
		e := edge{a, corners[(k+1)%3]}
		if sides[k] != 0 {
			rim = append(rim, e)
			continue
		}
		if across, inner := t.apex[e.reversed()]; inner {
			rim = append(rim, edge{e[0], across}, edge{across, e[1]})
		}
		delete(t.apex, e)
		delete(t.apex, e.reversed())
	}
	for _, e := range rim {
		t.add(e[0], e[1], p)
	}
	t.legalise(rim)
}

// locate walks to the triangle that holds p, and says on which side of each of its edges p is. Trying the edges in a
// random order keeps it from going round in a circle.
func (t *Triangulation) locate(p int32) (corners [3]int32, sides [3]int) {
	e := edge{t.latest, t.out[t.latest]}
walk:
	for {
		corners = [3]int32{e[0], e[1], t.apex[e]}
		first := int(t.random.Uint64() % 3)
		for i := range 3 {
			k := (first + i) % 3
			side := edge{corners[k], corners[(k+1)%3]}
			sides[k] = t.orient(side[0], side[1], p)
			if sides[k] >= 0 {
				continue
			}
			e = side.reversed()
			if _, inner := t.apex[e]; !inner {
				panic("cdt: a point lies outside the triangulation")
			}
			continue walk
		}
		return corners, sides
	}
}

// Constrain makes the segment between two points a run of edges. It may pass through points, but must not cross another
// constraint between them.
func (t *Triangulation) Constrain(a, b int32) {
	for a != b {
		next, crossed := t.trace(a, b)
		made := t.flipAway(edge{a, next}, crossed)
		t.fixed[edge{a, next}] = true
		t.fixed[edge{next, a}] = true
		t.legalise(made)
		a = next
	}
}

// trace follows a segment as far as the next point on it, and lists the edges that it crosses, from right to left.
func (t *Triangulation) trace(a, b int32) (next int32, crossed []edge) {
	_, joined := t.apex[edge{a, b}]
	_, joinedBack := t.apex[edge{b, a}]
	if joined || joinedBack {
		return b, nil
	}
	e := t.wedgeToward(a, b)
	switch {
	case t.orient(a, b, e[0]) == 0:
		return e[0], nil
	case t.orient(a, b, e[1]) == 0:
		return e[1], nil
	}
	for {
		crossed = append(crossed, e)
		across := t.apex[e.reversed()]
		switch t.orient(a, b, across) {
		case 0:
			return across, crossed
		case 1:
			e[1] = across
		default:
			e[0] = across
		}
	}
}

// wedgeToward finds the triangle at a whose corner there holds the way to b, and returns its far edge.
func (t *Triangulation) wedgeToward(a, b int32) edge {
	// Round a point of the outline the fan is open, so start from its clockwise end.
	right := t.out[a]
	for {
		before, inner := t.apex[edge{right, a}]
		if !inner || before == t.out[a] {
			break
		}
		right = before
	}
	for range len(t.places) {
		left := t.apex[edge{a, right}]
		if t.orient(a, right, b) >= 0 && t.orient(a, left, b) <= 0 {
			return edge{right, left}
		}
		right = left
	}
	panic("cdt: a constraint leaves the triangulation")
}

// flipAway flips the edges that cross a segment until none does, and returns those that it made. Among them there is
// always one that can be flipped.
func (t *Triangulation) flipAway(segment edge, queue []edge) (made []edge) {
	for len(queue) > 0 {
		e := queue[0]
		queue = queue[1:]
		if t.fixed[e] {
			panic("cdt: two constraints cross")
		}
		left, right, _ := t.quad(e)
		if !t.canFlip(e, left, right) {
			queue = append(queue, e)
			continue
		}
		t.flip(e, left, right)
		if t.orient(segment[0], segment[1], left)*t.orient(segment[0], segment[1], right) < 0 {
			queue = append(queue, edge{right, left})
		} else {
			made = append(made, edge{right, left})
		}
	}
	return made
}
