package planar

// SelfIntersects reports a path that crosses itself, or comes within margin of itself.
func SelfIntersects(path []Point, closed bool, margin float64) bool {
	segments := len(path) - 1
	if closed {
		segments++
	}
	return segments > 0 && newStretches(path, segments, margin).meetWithin(0)
}

// stretches is a tree of boxes round a path, its halves, their halves and so on. A segment is known by the index of its
// first point.
type stretches struct {
	path   []Point
	margin float64
	nodes  []stretch
	tests  int // of one box against another, as a measure of the work
}

// stretch is the segments from first up to end. Its first half follows it in the tree, and then its second.
type stretch struct {
	low, high  Point
	first, end int
}

func (s *stretch) segments() int { return s.end - s.first }

func newStretches(path []Point, segments int, margin float64) *stretches {
	t := &stretches{path: path, margin: margin, nodes: make([]stretch, 2*segments-1)}
	t.build(0, 0, segments)
	return t
}

func (t *stretches) halves(at int) (int, int) { return at + 1, at + 2*(t.nodes[at].segments()/2) }

func (t *stretches) build(at, first, end int) {
	s := &t.nodes[at]
	s.first, s.end = first, end
	if s.segments() == 1 {
		a := t.path[first]
		b := t.path[end%len(t.path)]
		s.low = lowest(a, b)
		s.high = highest(a, b)
		return
	}
	i, j := t.halves(at)
	middle := first + s.segments()/2
	t.build(i, first, middle)
	t.build(j, middle, end)
	s.low = lowest(t.nodes[i].low, t.nodes[j].low)
	s.high = highest(t.nodes[i].high, t.nodes[j].high)
}

func lowest(a, b Point) Point  { return Point{min(a[0], b[0]), min(a[1], b[1])} }
func highest(a, b Point) Point { return Point{max(a[0], b[0]), max(a[1], b[1])} }

func (t *stretches) meetWithin(at int) bool {
	if t.nodes[at].segments() == 1 {
		return false
	}
	i, j := t.halves(at)
	return t.meet(i, j) || t.meetWithin(i) || t.meetWithin(j)
}

func (t *stretches) meet(i, j int) bool {
	t.tests++
	a, b := &t.nodes[i], &t.nodes[j]
	for axis := range 2 {
		if a.low[axis] > b.high[axis]+t.margin || b.low[axis] > a.high[axis]+t.margin {
			return false
		}
	}
	if a.segments() == 1 && b.segments() == 1 {
		return segmentsMeet(t.path, a.first, b.first, t.margin)
	}
	if a.segments() < b.segments() {
		i, j = j, i
	}
	first, second := t.halves(i)
	return t.meet(first, j) || t.meet(second, j)
}

// segmentsMeet reports whether two segments of a path meet other than at a point where one follows the other.
func segmentsMeet(path []Point, i, j int, margin float64) bool {
	n := len(path)
	a, b := path[i], path[(i+1)%n]
	c, d := path[j], path[(j+1)%n]
	bIsC := j == (i+1)%n
	dIsA := i == (j+1)%n
	if !bIsC && (Near(c, a, b, margin) || Near(b, c, d, margin)) {
		return true
	}
	if !dIsA && (Near(d, a, b, margin) || Near(a, c, d, margin)) {
		return true
	}
	_, _, cross := Crossing(a, b, c, d)
	return cross && !bIsC && !dIsA
}
