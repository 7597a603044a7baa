package rewire

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

// Openings returns the open ones of some edges, running as a face that closed them would, and a corner at each end.
func Openings(e *edit.Editor, edges []mesh.Edge) (sides []pair, beside map[mesh.Vert]mesh.Corner) {
	beside = map[mesh.Vert]mesh.Corner{}
	for _, edge := range edges {
		if c, open := e.Border(edge); open && edge.A != edge.B {
			ends := e.Ends(c)
			sides, beside[ends[0]], beside[ends[1]] = append(sides, pair{ends[1], ends[0]}), c, e.Old.Next(c)
		}
	}
	return sides, beside
}

// Fill closes each loop of open edges with a face, and each run of them with a face and one new edge. Loops that nest in
// one plane are closed together.
func Fill(e *edit.Editor, edges []mesh.Edge) error {
	sides, beside := Openings(e, edges)
	loops, runs := planar.Chains(sides)
	for _, run := range runs {
		if len(run) < 3 || e.HasEdge(mesh.EdgeOf(run[0], run[len(run)-1])) {
			run = holeOf(e, run, beside)
		}
		if len(run) >= 3 && !slices.ContainsFunc(loops, func(loop []mesh.Vert) bool { return len(loop) == len(run) && slices.Min(loop) == slices.Min(run) }) {
			loops = append(loops, run)
		}
	}
	if loops == nil {
		return errors.New("select the open edges round a hole")
	}
	e.SetRole("fill")
	for len(loops) > 0 {
		var together [][]mesh.Vert
		together, loops = nested(e, loops)
		if len(together) == 1 {
			e.Span(together[0], beside)
		} else {
			e.Cap(together, geom.Unit(geom.VectorArea(e.Points(together[0]))), beside)
		}
	}
	return nil
}

// holeOf follows the open edges on from a run, round the whole hole.
func holeOf(e *edit.Editor, run []mesh.Vert, beside map[mesh.Vert]mesh.Corner) []mesh.Vert {
	hole := []mesh.Vert{run[0]}
	seen := map[mesh.Vert]bool{}
	for v := run[1]; v != run[0]; {
		sides, corners := Openings(e, region.EdgesAt(e.Old, v))
		next := slices.IndexFunc(sides, func(side pair) bool { return side[0] == v })
		if next < 0 || seen[v] {
			return nil
		}
		hole = append(hole, v)
		seen[v] = true
		beside[v] = corners[v]
		v = sides[next][1]
	}
	return hole
}

// nested takes out the largest loop, and those within it in its plane.
func nested(e *edit.Editor, loops [][]mesh.Vert) (together, rest [][]mesh.Vert) {
	area := func(loop []mesh.Vert) vec { return geom.VectorArea(e.Points(loop)) }
	outer := slices.MaxFunc(loops, func(a, b []mesh.Vert) int { return cmp.Compare(area(a).Len(), area(b).Len()) })
	plane := planar.FrameOf(e.At(outer[0]), geom.Unit(area(outer)))
	outline := plane.FlattenAll(e.Points(outer))
	margin := e.Margin() + 1e-6*math.Sqrt(area(outer).Len())
	flat := func(loop []mesh.Vert) bool {
		return !slices.ContainsFunc(loop, func(v mesh.Vert) bool { return math.Abs(e.At(v).Sub(plane.Origin).Dot(plane.Normal)) > margin })
	}
	together = append(together, outer)
	for _, loop := range loops {
		switch {
		case &loop[0] == &outer[0]:
		case flat(loop) && planar.Depth(plane.Flatten(e.At(loop[0])), outline) > margin && flat(outer):
			together = append(together, loop)
		default:
			rest = append(rest, loop)
		}
	}
	return together, rest
}
