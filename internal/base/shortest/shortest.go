// Package shortest is Dijkstra's search, on a graph that is given as a function.
package shortest

import "container/heap"

// Step is how a node is best reached.
type Step[N comparable] struct {
	From     N // itself, for a start
	Distance float64
}

// From searches outward until isGoal holds, or everywhere if that is nil. links visits the neighbours of a node.
func From[N comparable](
	starts []N, links func(from N, visit func(to N, length float64)), isGoal func(N) bool,
) (steps map[N]Step[N], goal N, found bool) {
	steps = map[N]Step[N]{}
	var queue frontier[N]
	for _, node := range starts {
		steps[node] = Step[N]{From: node}
		heap.Push(&queue, Step[N]{From: node})
	}
	for len(queue) > 0 {
		at := heap.Pop(&queue).(Step[N])
		if at.Distance > steps[at.From].Distance {
			continue
		}
		if isGoal != nil && isGoal(at.From) {
			return steps, at.From, true
		}
		links(at.From, func(to N, length float64) {
			if known, isKnown := steps[to]; !isKnown || at.Distance+length < known.Distance {
				steps[to] = Step[N]{at.From, at.Distance + length}
				heap.Push(&queue, Step[N]{to, at.Distance + length})
			}
		})
	}
	return steps, goal, false
}

// Path lists the nodes of the shortest from one of some starts to a goal, the goal first. It is nil if there is none.
func Path[N comparable](starts []N, links func(from N, visit func(to N, length float64)), isGoal func(N) bool) []N {
	steps, node, found := From(starts, links, isGoal)
	if !found {
		return nil
	}
	path := []N{node}
	for steps[node].From != node {
		node = steps[node].From
		path = append(path, node)
	}
	return path
}

// frontier is a heap of nodes, with the nearest first.
type frontier[N comparable] []Step[N]

func (f frontier[N]) Len() int           { return len(f) }
func (f frontier[N]) Less(i, j int) bool { return f[i].Distance < f[j].Distance }
func (f frontier[N]) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier[N]) Push(x any)        { *f = append(*f, x.(Step[N])) }

func (f *frontier[N]) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
