package trimesh

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/exact"
)

// SplitNonManifold makes the welded surface of a solid manifold, without moving anything. Round an edge with more than
// two triangles, the two that bound each wedge of solid stay joined. Each fan of triangles then gets a point of its
// own. It reports false if the triangles round some edge do not face in and out by turns.
func (t *Mesh) SplitNonManifold() bool {
	// A corner is numbered 3*triangle + k, and stands for the edge that leaves it too.
	twins, crowded, ok := t.pairCorners()
	if !ok {
		return false
	}
	fans := geom.NewSets(len(twins))
	for c, twin := range twins {
		fans.Join(int32(c), nextCorner(twin))
	}

	taken := make([]bool, len(t.Points))
	for c := range int32(len(twins)) {
		v := t.pointAt(c)
		switch first := fans.Find(c); {
		case first != c:
			*v = *t.pointAt(first)
		case taken[*v]:
			*v = t.AddPoint(t.Points[*v])
		default:
			taken[*v] = true
		}
	}

	t.splitSharedEdges(crowded, twins)
	return true
}

// IsPinched reports whether some point of a closed mesh has more than one fan of triangles.
func (t *Mesh) IsPinched() bool {
	fans := geom.NewSets(3 * len(t.Triangles))
	count := len(fans)
	for _, corners := range t.AroundEdges {
		if t.AreTwins(corners) {
			count -= fans.Join(corners[0], nextCorner(corners[1]))
			count -= fans.Join(corners[1], nextCorner(corners[0]))
		}
	}
	for _, used := range t.Used() {
		if used {
			count--
		}
	}
	return count > 0
}

func nextCorner(c int32) int32 { return c - c%3 + (c+1)%3 }

func (t *Mesh) pointAt(corner int32) *int32 { return &t.Triangles[corner/3][corner%3] }

func (t *Mesh) edgeAt(corner int32) Edge { return Side(t.Triangles[corner/3], int(corner%3)) }

// AroundEdges yields, for each edge, the corners whose triangles have it. The slice is good until the next.
func (t *Mesh) AroundEdges(yield func(e Edge, corners []int32) bool) {
	in := t.Incidence()
	var corners []int32
	for v := range int32(len(t.Points)) {
		corners = corners[:0]
		for _, i := range in.At(v) {
			for c := 3 * i; c < 3*i+3; c++ {
				if t.edgeAt(c).Undirected()[0] == v {
					corners = append(corners, c)
				}
			}
		}
		farEnd := func(c int32) int32 { return t.edgeAt(c).Undirected()[1] }
		slices.SortFunc(corners, func(a, b int32) int { return cmp.Or(int(farEnd(a)-farEnd(b)), int(a-b)) })
		for lo, hi := 0, 0; lo < len(corners); lo = hi {
			for hi < len(corners) && farEnd(corners[hi]) == farEnd(corners[lo]) {
				hi++
			}
			if !yield(Edge{v, farEnd(corners[lo])}, corners[lo:hi]) {
				return
			}
		}
	}
}

// AreTwins reports whether the edges of some corners are one edge each way.
func (t *Mesh) AreTwins(corners []int32) bool {
	return len(corners) == 2 && t.edgeAt(corners[0]) == t.edgeAt(corners[1]).Reversed()
}

// pairCorners gives each corner its twin. crowded has one corner of each pair whose edge has other pairs.
func (t *Mesh) pairCorners() (twins, crowded []int32, ok bool) {
	twins = make([]int32, 3*len(t.Triangles))
	for e, corners := range t.AroundEdges {
		if len(corners) > 2 {
			t.sortRadially(e, corners)
		}
		// Going counter-clockwise, the solid starts at a triangle that runs back, and ends at one that runs forward.
		paired := 0
		for k, c := range corners {
			next := corners[(k+1)%len(corners)]
			if t.edgeAt(c) == e || t.edgeAt(next) != e {
				continue
			}
			twins[c], twins[next] = next, c
			paired += 2
			if len(corners) > 2 {
				crowded = append(crowded, c)
			}
		}
		if paired != len(corners) {
			return nil, nil, false
		}
	}
	return twins, crowded, true
}

// sortRadially orders corners by their triangles, counter-clockwise about an edge.
func (t *Mesh) sortRadially(e Edge, corners []int32) {
	from, to := &t.Points[e[0]], &t.Points[e[1]]
	apex := func(c int32) *vec { return &t.Points[*t.pointAt(nextCorner(nextCorner(c)))] }
	first := apex(corners[0])
	half := func(p *vec) int {
		if exact.Orient3D(from, to, first, p) > 0 {
			return 0
		}
		return 1 // which starts with what is straight opposite, since no two triangles overlap
	}
	slices.SortFunc(corners[1:], func(a, b int32) int {
		return cmp.Or(half(apex(a))-half(apex(b)), -exact.Orient3D(from, to, apex(a), apex(b)))
	})
}

// splitSharedEdges serves the edges that several pairs still share, because the fans at both of their ends go round and
// meet. Each such pair gets a midpoint.
func (t *Mesh) splitSharedEdges(crowded, twins []int32) {
	type pair struct {
		edge      Edge
		triangles [2]int32
	}
	var pairs []pair
	users := map[Edge]int{}
	for _, c := range crowded {
		pairs = append(pairs, pair{t.edgeAt(c), [2]int32{c / 3, twins[c] / 3}})
		users[t.edgeAt(c).Undirected()]++
	}
	halves := map[int32][]int32{} // that have been cut from a triangle
	for _, p := range pairs {
		if users[p.edge.Undirected()] < 2 {
			continue
		}
		var holders [2]int32
		for k, e := range [2]Edge{p.edge, p.edge.Reversed()} {
			original := p.triangles[k]
			for _, i := range append(halves[original], original) {
				if t.runsAlong(i, e) {
					holders[k] = i
				}
			}
			halves[original] = append(halves[original], int32(len(t.Triangles)+k))
		}
		t.splitEdge(p.edge, holders[:]...)
	}
}
