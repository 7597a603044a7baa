package deform

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// Slide moves runs and loops of edges a fraction of the way along the edges beside them: to one side, or if it is
// negative to the other.
func Slide(e *edit.Editor, edges []mesh.Edge, fraction float64) error {
	m := e.Old
	linked := map[mesh.Vert][]mesh.Vert{} // the neighbours of each vertex along the edges
	for _, edge := range edges {
		linked[edge.A] = append(linked[edge.A], edge.B)
		linked[edge.B] = append(linked[edge.B], edge.A)
		if len(linked[edge.A]) > 2 || len(linked[edge.B]) > 2 {
			return errors.New("select loops or runs of edges that do not branch")
		}
	}

	// A vertex slides along the side edges of the faces on the chosen side.
	sideEdges := map[mesh.Vert][]vec{}
	addSideEdge := func(from, to mesh.Corner) {
		v, far := m.VertOf(from), m.VertOf(to)
		if !slices.Contains(linked[v], far) {
			sideEdges[v] = append(sideEdges[v], e.Vector(v, far))
		}
	}
	toLeft := fraction >= 0
	for _, h := range orient(edges, linked) {
		for c := range m.CornersAlong(mesh.EdgeOf(h.from, h.to)) {
			if onLeft := m.VertOf(c) == h.from; onLeft == toLeft {
				next := m.Next(c)
				addSideEdge(c, m.Prev(c))
				addSideEdge(next, m.Next(next))
			}
		}
	}
	if len(sideEdges) == 0 {
		return errors.New("there are no edges to slide along on that side")
	}

	for _, v := range slices.Sorted(maps.Keys(sideEdges)) {
		e.Move(v, geom.Mean(sideEdges[v]).Mul(math.Abs(fraction)))
		for c := range m.CornersAt(v) {
			e.SetCornerData(c, e.InterpolateCorner(m.FaceOf(c), v).Data) // the texture stays where it is
		}
	}
	return nil
}

type halfEdge struct{ from, to mesh.Vert }

// orient directs the edges of each run or loop as the first of them goes from A to B.
func orient(edges []mesh.Edge, linked map[mesh.Vert][]mesh.Vert) (oriented []halfEdge) {
	seen := map[mesh.Edge]bool{}
	for _, seed := range edges {
		for queue := []halfEdge{{seed.A, seed.B}}; len(queue) > 0; queue = queue[1:] {
			h := queue[0]
			edge := mesh.EdgeOf(h.from, h.to)
			if seen[edge] {
				continue
			}
			seen[edge] = true
			oriented = append(oriented, h)
			for _, before := range linked[h.from] {
				queue = append(queue, halfEdge{before, h.from})
			}
			for _, after := range linked[h.to] {
				queue = append(queue, halfEdge{h.to, after})
			}
		}
	}
	return oriented
}
