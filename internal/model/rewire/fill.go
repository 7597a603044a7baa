package rewire

import (
	"errors"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

// BoundaryHalfEdges returns the open ones of some edges, running as a face that closed them would, and a corner at each
// end.
func BoundaryHalfEdges(e *edit.Editor, edges []mesh.Edge) (open []halfEdge, beside map[mesh.Vert]mesh.Corner) {
	beside = map[mesh.Vert]mesh.Corner{}
	for _, edge := range edges {
		c, ok := e.BoundaryCorner(edge)
		if !ok || edge.A == edge.B {
			continue
		}
		next := e.Old.Next(c)
		tail, head := e.Old.VertOf(c), e.Old.VertOf(next)
		open = append(open, halfEdge{head, tail})
		beside[tail] = c
		beside[head] = next
	}
	return open, beside
}

// Fill closes each loop of open edges with a face, and each run of them with a face and one new edge. Loops that nest
// in one plane are closed together.
func Fill(e *edit.Editor, edges []mesh.Edge) error {
	open, beside := BoundaryHalfEdges(e, edges)
	loops, runs := planar.Chains(open)
	for _, run := range runs {
		// A run that one new edge cannot close stands for its whole hole.
		if len(run) < 3 || e.HasEdge(mesh.EdgeOf(run[0], run[len(run)-1])) {
			run = traceHole(e, run, beside)
		}
		if len(run) >= 3 && !containsLoop(loops, run) {
			loops = append(loops, run)
		}
	}
	if loops == nil {
		return errors.New("select the open edges round a hole")
	}
	e.SetRole("fill")
	for len(loops) > 0 {
		outer, inner, rest := takeLargest(e, loops)
		if len(inner) == 0 {
			e.FillLoop(outer, beside)
		} else {
			e.Cap(slices.Insert(inner, 0, outer), geom.Unit(loopArea(e, outer)), beside)
		}
		loops = rest
	}
	return nil
}

// containsLoop knows a loop by its length and its least vertex, wherever it starts.
func containsLoop(loops [][]mesh.Vert, loop []mesh.Vert) bool {
	return slices.ContainsFunc(loops, func(other []mesh.Vert) bool {
		return len(other) == len(loop) && slices.Min(other) == slices.Min(loop)
	})
}

// traceHole follows the open edges on from a run, round the whole hole, and adds its corners to beside. It returns nil
// if they do not lead back.
func traceHole(e *edit.Editor, run []mesh.Vert, beside map[mesh.Vert]mesh.Corner) []mesh.Vert {
	hole := []mesh.Vert{run[0]}
	seen := map[mesh.Vert]bool{}
	for v := run[1]; v != run[0]; {
		open, corners := BoundaryHalfEdges(e, region.EdgesAt(e.Old, v))
		leaving := slices.IndexFunc(open, func(h halfEdge) bool { return h[0] == v })
		if leaving < 0 || seen[v] {
			return nil
		}
		hole = append(hole, v)
		seen[v] = true
		beside[v] = corners[v]
		v = open[leaving][1]
	}
	return hole
}

func loopArea(e *edit.Editor, loop []mesh.Vert) vec { return geom.VectorArea(e.Points(loop)) }

// takeLargest parts loops into the largest, those within it in its plane, and the rest.
func takeLargest(e *edit.Editor, loops [][]mesh.Vert) (outer []mesh.Vert, inner, rest [][]mesh.Vert) {
	const flatness = 1e-6 // as a fraction of the loop's size

	largest := 0
	area := loopArea(e, loops[0])
	for i, loop := range loops {
		if other := loopArea(e, loop); other.Len() > area.Len() {
			largest = i
			area = other
		}
	}
	outer = loops[largest]
	plane := planar.FrameOf(e.At(outer[0]), geom.Unit(area))
	outline := plane.FlattenAll(e.Points(outer))
	margin := e.Tolerance() + flatness*math.Sqrt(area.Len())
	offPlane := func(v mesh.Vert) bool { return math.Abs(e.At(v).Sub(plane.Origin).Dot(plane.Normal)) > margin }
	outerIsFlat := !slices.ContainsFunc(outer, offPlane)
	for i, loop := range loops {
		if i == largest {
			continue
		}
		coplanar := outerIsFlat && !slices.ContainsFunc(loop, offPlane)
		if coplanar && planar.SignedDistance(plane.Flatten(e.At(loop[0])), outline) > margin {
			inner = append(inner, loop)
		} else {
			rest = append(rest, loop)
		}
	}
	return outer, inner, rest
}
