package repair

import (
	"cmp"
	"maps"
	"slices"

	"github.com/scorp/scorp/mesh"
)

// use is one face's use of an edge.
type use struct {
	edge    mesh.Edge
	corner  mesh.Corner // from which the face runs along it
	forward bool        // from A to B
}

func (u use) compare(other use) int {
	return cmp.Or(u.edge.Compare(other.edge), cmp.Compare(u.corner, other.corner))
}

// uses are all those of one edge, or of several in order.
type uses []use

// surplus is how many more faces run forward along an edge than backward. A surface wraps a volume if that is always
// zero, however many faces an edge has.
func (us uses) surplus() (n int) {
	for _, u := range us {
		if u.forward {
			n++
		} else {
			n--
		}
	}
	return n
}

// edges yields the uses of each edge in turn.
func (us uses) edges(yield func(uses) bool) {
	for len(us) > 0 {
		n := 1
		for n < len(us) && us[n].edge == us[0].edge {
			n++
		}
		if !yield(us[:n]) {
			return
		}
		us = us[n:]
	}
}

// usesAt lists those of the edges at a vertex, in a buffer. With lowest, only of the edges of which it is A.
func usesAt(m *mesh.Mesh, v mesh.Vert, lowest bool, buffer uses) uses {
	found := buffer[:0]
	for c := range m.CornersAt(v) {
		if next := m.VertOf(m.Next(c)); next > v || (next < v && !lowest) {
			found = append(found, use{edge: mesh.EdgeOf(v, next), corner: c, forward: v < next})
		}
		if prev := m.VertOf(m.Prev(c)); prev > v || (prev < v && !lowest) {
			found = append(found, use{edge: mesh.EdgeOf(v, prev), corner: m.Prev(c), forward: prev < v})
		}
	}
	slices.SortFunc(found, use.compare)
	return found
}

// usesWhere lists, in order, those of the edges that pass a test, which runs on all cores.
func (j *Job) usesWhere(m *mesh.Mesh, passes func(uses) bool) uses {
	return gather(j, m.VertLimit(), func(lo, hi int) (found []use) {
		var buffer uses
		for v := lo; v < hi; v++ {
			buffer = usesAt(m, mesh.Vert(v), true, buffer)
			for along := range buffer.edges {
				if passes(along) {
					found = append(found, along...)
				}
			}
		}
		return found
	})
}

func (us uses) edgeList() (edges []mesh.Edge) {
	for along := range us.edges {
		edges = append(edges, along[0].edge)
	}
	return edges
}

// NonManifoldEdges lists those with more than two faces.
func (j *Job) NonManifoldEdges(m *mesh.Mesh) []mesh.Edge {
	if m.Counts().NonManifoldEdges == 0 {
		return nil
	}
	return j.usesWhere(m, func(along uses) bool { return len(along) > 2 }).edgeList()
}

// OpenEdges lists those with one face.
func (j *Job) OpenEdges(m *mesh.Mesh) []mesh.Edge { return j.openUses(m).edgeList() }

func (j *Job) openUses(m *mesh.Mesh) uses {
	if m.Counts().BoundaryEdges == 0 {
		return nil
	}
	if found := j.openUsesNearEdits(m); len(found) == m.Counts().BoundaryEdges {
		return found
	}
	return j.usesWhere(m, func(along uses) bool { return len(along) == 1 })
}

// openUsesNearEdits follows the open edges from where faces were deleted or rewritten, if those places are few. The
// corners of such faces can still be read, and lie between those of the faces that remain.
func (j *Job) openUsesNearEdits(m *mesh.Mesh) uses {
	mostPlaces := m.VertLimit() / 8
	var places []mesh.Vert
	visit := func(from, to mesh.Corner) {
		for c := from; c < to && len(places) <= mostPlaces; c++ {
			places = append(places, m.VertOf(c))
		}
	}
	end := mesh.Corner(0) // of the corners that are accounted for
	for f := range mesh.Face(m.FaceLimit()) {
		first := m.FirstCorner(f)
		size := m.FaceSize(f)
		if size > 0 && first >= end && int(first-end) <= mostPlaces { // a rewritten face has its corners farther on
			visit(end, first)
			end = first + mesh.Corner(size)
		}
	}
	visit(end, mesh.Corner(m.CornerLimit()))
	if len(places) > mostPlaces {
		return nil
	}

	seen := map[mesh.Vert]bool{}
	open := map[mesh.Edge]use{}
	var buffer uses
	for i := 0; i < len(places) && !j.stopped(); i++ {
		if seen[places[i]] {
			continue
		}
		seen[places[i]] = true
		buffer = usesAt(m, places[i], false, buffer)
		for along := range buffer.edges {
			if len(along) == 1 {
				edge := along[0].edge
				open[edge] = along[0]
				places = append(places, edge.A, edge.B)
			}
		}
	}
	return slices.SortedFunc(maps.Values(open), use.compare)
}

// boundary lists the uses that are left once those that run opposite ways along an edge have cancelled. They always
// form loops.
func (j *Job) boundary(m *mesh.Mesh) (left uses) {
	if counts := m.Counts(); counts.NonManifoldEdges == 0 && counts.FlippedEdges == 0 {
		return j.openUses(m)
	}
	for along := range j.usesWhere(m, func(along uses) bool { return along.surplus() != 0 }).edges {
		surplus := along.surplus()
		for _, u := range along {
			if u.forward && surplus > 0 {
				surplus--
				left = append(left, u)
			} else if !u.forward && surplus < 0 {
				surplus++
				left = append(left, u)
			}
		}
	}
	return left
}

// oddUses lists those of the edges with an odd number of faces, which no turning of faces can close.
func (j *Job) oddUses(m *mesh.Mesh) uses {
	if m.Counts().NonManifoldEdges == 0 {
		return j.openUses(m)
	}
	return j.usesWhere(m, func(along uses) bool { return len(along)%2 == 1 })
}

// usesOf lists those of an edge.
func usesOf(m *mesh.Mesh, edge mesh.Edge) (along uses) {
	for c := range m.CornersAlong(edge) {
		along = append(along, use{edge: edge, corner: c, forward: m.VertOf(c) == edge.A})
	}
	return along
}
