// Package decimate takes triangles out of a mesh by quadric edge collapse (Garland and Heckbert, 1997). In the place of
// a heap it works in rounds: it prices every edge on all cores, and collapses the cheapest that share no vertex.
package decimate

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// To returns the mesh with about some triangles, or as few as it can have.
func To(e *edit.Editor, triangles int, progress func(float64) error) (*mesh.Mesh, error) {
	middle := e.Placed(e.Old.Box().Centre())
	s := newSoup(e, middle)
	began, share := len(s.sources), firstShare
	r := round{soup: s, busy: make([]bool, len(s.points)), scale: 1 / max(e.Old.Area(e.Linear()), 1e-200)}
	for idle := 0; len(s.sources) > triangles && idle < 8; {
		if err := progress(float64(began-len(s.sources)) / float64(began-triangles)); err != nil {
			return nil, err
		}
		before := len(s.sources)
		r.collapseCheapest(share, before-triangles)
		s.index()
		if len(s.sources) == before {
			share = min(1, 2*share)
			idle = idle + 1
		} else {
			share, idle = firstShare, 0
		}
	}
	return s.build(e, middle)
}

// firstShare of the edges, the cheapest, are tried in a round. Fewer would be nearer to the greedy order, and slower.
const firstShare = 0.2

type round struct {
	*soup
	costs []uint16 // per corner, for the edge that leaves it
	order []int32
	scale float64 // of costs, so that the size of the model makes no difference
	busy  []bool  // per vertex: it has taken part in this round
}

const never = math.MaxUint16

// plan says which end of an edge goes, where the other ends up, and at what cost.
func (s *soup) plan(a, b int32) (gone, stays int32, to vec, cost float64) {
	if s.roles[a] > s.roles[b] {
		a, b = b, a
	}
	q, pa, pb := s.quadrics[a], &s.points[a], &s.points[b]
	q.add(&s.quadrics[b])
	way := vec{pb[0] - pa[0], pb[1] - pa[1], pb[2] - pa[2]}
	switch to = *pb; {
	case s.roles[a] == pinned:
		return a, b, to, math.Inf(1)
	case s.roles[b] == free:
		middle := vec{pa[0] + way[0]/2, pa[1] + way[1]/2, pa[2] + way[2]/2}
		to = q.least(&middle)
		if !(to.Sub(middle).LenSqr() <= way.LenSqr()) {
			to = middle
		}
	case s.roles[a] == onLine:
		if line, _ := s.line(a, b); !line {
			return a, b, to, math.Inf(1)
		} else if s.roles[b] == onLine && q.at(pa) < q.at(pb)-1e-9*way.LenSqr() {
			a, b, to = b, a, *pa
		}
	}
	// Where the surface is flat, short edges go first, so that the triangles stay in shape.
	return a, b, to, max(0, q.at(&to)) + 1e-9*way.LenSqr()
}

func (r *round) collapseCheapest(share float64, surplus int) {
	r.costs = slices.Grow(r.costs[:0], len(r.corners))[:len(r.corners)]
	parallel.Ranges(len(r.corners), 1<<14, func(lo, hi int) {
		for c := int32(lo); c < int32(hi); c++ {
			a := r.corners[c]
			b := r.corners[next(c)]
			r.costs[c] = never
			if a < b || r.roles[a] != free && r.roles[b] != free { // a border edge runs only one way
				if _, _, _, cost := r.plan(a, b); cost*r.scale < math.MaxFloat32 {
					r.costs[c] = uint16(math.Float32bits(float32(cost*r.scale)) >> 19) // a logarithm, with 16 steps to a doubling
				}
			}
		}
	})
	clear(r.busy)
	wanted := int(share * float64(min(len(r.sources), 4*surplus)) * 1.5)
	for _, c := range r.cheapestFirst() {
		a := r.corners[c]
		b := r.corners[next(c)]
		if surplus <= 0 || wanted < 0 {
			break
		}
		wanted--
		if !r.alive(c) || r.busy[a] || r.busy[b] {
			continue
		}
		if gone, stays, to, _ := r.plan(a, b); r.keepsTopology(gone, stays) && r.keepsFacing(gone, stays, &to) && r.keepsFacing(stays, gone, &to) {
			surplus -= r.collapse(gone, stays, to)
			r.busy[a], r.busy[b] = true, true
		} else {
			wanted++
		}
	}
}

func (r *round) cheapestFirst() []int32 {
	var starts [1<<12 + 1]int32
	for _, cost := range r.costs {
		if cost != never {
			starts[cost+1]++
		}
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	r.order = slices.Grow(r.order[:0], int(starts[1<<12]))[:starts[1<<12]]
	for c, cost := range r.costs {
		if cost != never {
			r.order[starts[cost]] = int32(c)
			starts[cost]++
		}
	}
	return r.order
}

// keepsTopology is the link condition (Dey, Edelsbrunner, Guha and Nekhayev, 1999): the ends of an edge may share no
// neighbour but the tips of its own triangles.
func (s *soup) keepsTopology(a, b int32) bool {
	var room [32]int32
	var tips [2]int32
	beside, along := room[:0], 0
	for _, c := range s.cornersAt(a) {
		switch after, before := s.corners[next(c)], s.corners[prev(c)]; {
		case !s.alive(c):
		case after == b || before == b:
			tips[along%2], along = after+before-b, along+1
		default:
			beside = append(beside, after, before)
		}
	}
	if along == 1 {
		tips[1] = tips[0]
	}
	for _, c := range s.cornersAt(b) {
		after := s.corners[next(c)]
		before := s.corners[prev(c)]
		if !s.alive(c) || after == a || before == a {
			continue
		}
		isTip := func(v int32) bool { return v == tips[0] || v == tips[1] }
		if !isTip(after) && slices.Contains(beside, after) || !isTip(before) && slices.Contains(beside, before) ||
			isTip(after) && isTip(before) && len(beside) == 2 {
			return false
		}
	}
	return along > 0 && along <= 2 && len(beside) > 0 && len(beside) < 2*busiest
}

// keepsFacing reports whether v can go to a point with none of its triangles turning far, or becoming a needle.
func (s *soup) keepsFacing(v, other int32, to *vec) bool {
	for _, c := range s.cornersAt(v) {
		if after, before := s.corners[next(c)], s.corners[prev(c)]; s.alive(c) && after != other && before != other {
			p := &s.points[after]
			far := s.points[before].Sub(*p)
			reach := to.Sub(*p)
			was, now := far.Cross(s.points[v].Sub(*p)), far.Cross(reach)
			agreement := was.Dot(now)
			square := now.LenSqr()
			if agreement < 0 || agreement*agreement < 0.26*was.LenSqr()*square || square <= 1e-10*far.LenSqr()*reach.LenSqr() && square < was.LenSqr() {
				return false
			}
		}
	}
	return true
}

// collapse returns how many triangles go.
func (s *soup) collapse(gone, stays int32, to vec) (removed int) {
	way := s.points[stays].Sub(s.points[gone])
	t := float32(mgl64.Clamp(to.Sub(s.points[gone]).Dot(way)/max(way.LenSqr(), 1e-300), 0, 1))
	// On each side of a seam, corners take what the triangle that goes there has at its two ends.
	var was, now [2]mesh.CornerData
	for _, c := range s.cornersAt(gone) {
		for _, far := range [2]int32{next(c), prev(c)} {
			if s.alive(c) && s.corners[far] == stays {
				if s.data != nil {
					was[removed], now[removed] = s.data[c], s.data[far]
					if s.roles[stays] == free {
						now[removed] = mix.Corners(s.data[c], s.data[far], t)
					}
				}
				s.corners[c-c%3], removed = -1, removed+1
			}
		}
	}
	for _, c := range s.cornersAt(gone) {
		if !s.alive(c) {
			continue
		}
		s.corners[c] = stays
		if s.data != nil {
			s.data[c] = now[max(0, slices.Index(was[:removed], s.data[c]))]
		}
	}
	for i := 0; s.data != nil && s.roles[stays] == free && i < len(s.cornersAt(stays)); i++ {
		s.data[s.cornersAt(stays)[i]] = now[0]
	}
	if s.weights != nil {
		s.weights[stays] = mix.Weights(s.weights[gone], s.weights[stays], t)
	}
	s.points[stays] = to
	s.quadrics[stays].add(&s.quadrics[gone])
	return removed
}
