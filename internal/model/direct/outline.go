package direct

import (
	"cmp"
	"slices"

	"github.com/scorp/scorp/mesh"
)

// edgeSum counts half-edges, so that one cancels its reverse. The outline of any faces is the sum of their sides.
type edgeSum map[mesh.Edge]int // from A to B

func (s edgeSum) add(from, to mesh.Vert) {
	e := mesh.EdgeOf(from, to)
	s[e] += cmp.Compare(to, from)
	if s[e] == 0 {
		delete(s, e)
	}
}

func (s edgeSum) addPath(path []mesh.Vert) {
	for i := 1; i < len(path); i++ {
		s.add(path[i-1], path[i])
	}
}

func (s edgeSum) addFace(m *mesh.Mesh, f mesh.Face) {
	for c := range m.Corners(f) {
		s.add(m.VertOf(c), m.VertOf(m.Next(c)))
	}
}

// halfEdges lists, in order, those that are left.
func (s edgeSum) halfEdges() (edges []halfEdge) {
	for e, count := range s {
		for range count {
			edges = append(edges, halfEdge{e.A, e.B})
		}
		for range -count {
			edges = append(edges, halfEdge{e.B, e.A})
		}
	}
	slices.SortFunc(edges, func(a, b halfEdge) int { return slices.Compare(a[:], b[:]) })
	return edges
}

// outline is how that of a surface changes.
type outline struct {
	members []*surface  // that become one
	change  edgeSum     // the new less the old
	touched []mesh.Vert // the old vertices of the borders that were found again
	// splits gives the new vertices within old edges. If nothing else happens, the old faces can be kept.
	splits     map[halfEdge][]mesh.Vert
	isRerouted bool
}

func (j *job) leaderOf(s *surface) *surface { return cmp.Or(j.leaders[s], s) }

func (j *job) outlineOf(s *surface) *outline {
	leader := j.leaderOf(s)
	if j.outlines[leader] == nil {
		j.outlines[leader] = &outline{
			members: []*surface{leader}, change: edgeSum{}, splits: map[halfEdge][]mesh.Vert{},
		}
	}
	o := j.outlines[leader]
	if !slices.Contains(o.members, s) {
		o.members = append(o.members, s)
	}
	return o
}

// replace puts a path in the place of an old one with the same ends.
func (o *outline) replace(old, path []mesh.Vert) {
	o.change.addPath(reversed(old))
	o.change.addPath(path)
	o.touched = append(o.touched, old...)
	start, next := 0, 1
	for i := 1; i < len(path); i++ {
		if path[i] != old[next] {
			continue
		}
		if i > start+1 {
			o.splits[halfEdge{old[next-1], old[next]}] = path[start+1 : i]
		}
		start = i
		next++
	}
	o.isRerouted = o.isRerouted || next < len(old)
}

// extend adds a path, which cancels the old edges that it runs back along.
func (o *outline) extend(path []mesh.Vert) {
	o.change.addPath(path)
	o.isRerouted = true
}
