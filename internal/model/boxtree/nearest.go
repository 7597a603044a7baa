package boxtree

import (
	"math"

	"github.com/scorp/scorp/internal/base/parallel"
	"github.com/scorp/scorp/mesh"
)

// Measure gives the distance between the items i and j of two trees, or anything larger if that is beyond reach. Any
// goroutine may call it.
type Measure func(i, j int32, reach float64) float64

// Pair is an item of each of two trees. Its distance is infinite if there is none.
type Pair struct {
	I, J     int32
	Distance float64
}

// tie is the share by which a pair must be nearer than the best so far. Parallel faces have many that are as near.
const tie = 1e-9

// Nearest finds the pair that is least far apart, within some reach. The result does not depend on the number of cores.
func Nearest(a, b *Tree, reach float64, measure Measure) Pair {
	const (
		leavesAlone = 2000 // most searches end within these
		taskSize    = 2048 // the most items in each node of a task
	)
	first := pairSearch{a: a, b: b, measure: measure, reach: reach, budget: leavesAlone}
	first.best.Distance = math.Inf(1)
	if a.nodes[0].size() == 0 || b.nodes[0].size() == 0 {
		return first.best
	}
	first.visit(0, 0)
	if first.budget > 0 {
		return first.best
	}

	first.budget = math.MaxInt
	divider := first
	divider.taskSize = taskSize
	divider.visit(0, 0)
	found := make([]Pair, len(divider.tasks))
	parallel.Ranges(len(found), 1, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			search := first
			search.visit(divider.tasks[i][0], divider.tasks[i][1])
			found[i] = search.best
		}
	})
	best := divider.best
	for _, pair := range found {
		if pair.Distance < best.Distance {
			best = pair
		}
	}
	return best
}

type pairSearch struct {
	a, b    *Tree
	measure Measure
	reach   float64
	best    Pair
	budget  int // pairs of leaves

	// Pairs of nodes of no more than taskSize items are listed, and not searched.
	taskSize int32
	tasks    [][2]int32
}

func (s *pairSearch) visit(p, q int32) {
	nodeA, nodeB := &s.a.nodes[p], &s.b.nodes[q]
	switch {
	case s.budget == 0:
	case max(nodeA.size(), nodeB.size()) <= s.taskSize:
		s.tasks = append(s.tasks, [2]int32{p, q})
	case nodeA.leaf() && nodeB.leaf():
		s.budget--
		s.visitLeaves(nodeA, nodeB)
	case nodeB.leaf() || !nodeA.leaf() && nodeA.size() > nodeB.size():
		s.visitNearerFirst([2]int32{p + 1, q}, [2]int32{nodeA.second, q})
	default:
		s.visitNearerFirst([2]int32{p, q + 1}, [2]int32{p, nodeB.second})
	}
}

func (s *pairSearch) visitNearerFirst(near, far [2]int32) {
	toNear := squaredGap(&s.a.nodes[near[0]].box, &s.b.nodes[near[1]].box)
	toFar := squaredGap(&s.a.nodes[far[0]].box, &s.b.nodes[far[1]].box)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear < s.reach*s.reach {
		s.visit(near[0], near[1])
	}
	if toFar < s.reach*s.reach {
		s.visit(far[0], far[1])
	}
}

func (s *pairSearch) visitLeaves(leafA, leafB *node) {
	for i := leafA.lo; i < leafA.hi; i++ {
		box := &s.a.boxes[i]
		if squaredGap(box, &leafB.box) >= s.reach*s.reach {
			continue
		}
		for j := leafB.lo; j < leafB.hi; j++ {
			if squaredGap(box, &s.b.boxes[j]) >= s.reach*s.reach {
				continue
			}
			if distance := s.measure(s.a.items[i], s.b.items[j], s.reach); distance < s.reach {
				s.best = Pair{s.a.items[i], s.b.items[j], distance}
				s.reach = distance * (1 - tie)
			}
		}
	}
}

func squaredGap(a, b *mesh.Box) float64 {
	x := gapBetween(a.Min[0]-b.Max[0], b.Min[0]-a.Max[0])
	y := gapBetween(a.Min[1]-b.Max[1], b.Min[1]-a.Max[1])
	z := gapBetween(a.Min[2]-b.Max[2], b.Min[2]-a.Max[2])
	return x*x + y*y + z*z
}

// gapBetween is whichever is positive, of which there is at most one, or zero. It has no branch to be mispredicted.
func gapBetween(above, below float64) float64 {
	return (above + math.Abs(above) + below + math.Abs(below)) / 2
}
