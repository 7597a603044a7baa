package rewire

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

var errTwo = errors.New("select two separate patches of faces, or two loops or runs of open edges")

// BridgeFaces puts a tube in the place of two patches of faces. A patch that is a loose sheet stays, as its end.
func BridgeFaces(e *edit.Editor, faces []mesh.Face) error {
	groups := Groups(e, faces, Always)
	if len(groups) != 2 {
		return errTwo
	}
	var loops [2][]mesh.Vert
	var sheet [2]bool
	beside := map[mesh.Vert]mesh.Corner{}
	for i, group := range groups {
		rim, corners := Rim(e, group)
		found, _ := planar.Chains(rim)
		maps.Copy(beside, corners)
		if len(found) != 1 {
			return errors.New("each patch must have a single outline")
		}
		loops[i] = found[0]
		sheet[i] = !slices.ContainsFunc(rim, func(side pair) bool { return region.FacesAlong(e.Old, mesh.EdgeOf(side[0], side[1])) > 1 })
	}
	for i, group := range groups {
		toOther := geom.Mean(e.Points(loops[1-i])).Sub(geom.Mean(e.Points(loops[i])))
		facesOther := geom.VectorArea(e.Points(loops[i])).Dot(toOther) > 0
		if sheet[i] && !facesOther {
			slices.Reverse(loops[i])
		}
		for _, f := range group {
			if !sheet[i] {
				e.DeleteFace(f)
			} else if facesOther {
				e.FlipFace(f)
			}
		}
	}
	return bridge(e, loops[0], loops[1], true, beside)
}

// BridgeEdges joins two loops, or two runs, of open edges.
func BridgeEdges(e *edit.Editor, edges []mesh.Edge) error {
	sides, beside := Openings(e, edges)
	loops, runs := planar.Chains(sides)
	if both := slices.Concat(loops, runs); len(sides) == len(edges) && len(both) == 2 && len(loops) != 1 {
		return bridge(e, both[0], both[1], runs == nil, beside)
	}
	return errTwo
}

// bridge takes two chains that run as the new faces will along them. Where their lengths differ it adds triangles.
func bridge(e *edit.Editor, a, b []mesh.Vert, closed bool, beside map[mesh.Vert]mesh.Corner) error {
	if len(sorted.Set(slices.Concat(a, b))) < len(a)+len(b) {
		return errors.New("the two ends must not touch")
	}
	slices.Reverse(b)
	if len(a) < len(b) {
		slices.Reverse(a)
		slices.Reverse(b)
		a, b = b, a
	}
	if closed {
		start := alignment(e.Points(a), e.Points(b))
		a = slices.Concat(a[start:], a[:start+1])
		b = append(b, b[0])
	}
	partners := pairUp(e.Points(a), e.Points(b))
	for i, j := range partners {
		if e.HasEdge(mesh.EdgeOf(a[i], b[j])) {
			return errors.New("the two ends are joined already; inset them first")
		}
	}
	e.SetRole("bridge")
	for i := range a[1:] {
		e.Span([]mesh.Vert{a[i], a[i+1], b[partners[i+1]], b[partners[i]]}, beside)
	}
	return nil
}

// alignment finds the point of the loop a that, paired with the first of the loop b, twists the tube least.
func alignment(a, b []vec) (best int) {
	const samples = 64
	middleA := geom.Mean(a)
	middleB := geom.Mean(b)
	least := math.Inf(1)
	for start := range a {
		cost := 0.0
		for j := 0; j < len(b); j += 1 + len(b)/samples {
			cost += a[(start+(j*len(a)+len(b)/2)/len(b))%len(a)].Sub(middleA).Sub(b[j].Sub(middleB)).LenSqr()
		}
		if cost < least*(1-1e-6) {
			best, least = start, cost
		}
	}
	return best
}

// pairUp gives each point of a one of b, which has no more, by how far along they are. None of b is passed over.
func pairUp(a, b []vec) []int {
	shares := func(points []vec) []float64 {
		sums := make([]float64, len(points))
		for i := range points[1:] {
			sums[i+1] = sums[i] + points[i+1].Sub(points[i]).Len()
		}
		for i := range sums {
			sums[i] /= sums[len(sums)-1]
		}
		return sums
	}
	alongA := shares(a)
	alongB := shares(b)
	partners := make([]int, len(a))
	for i := 1; i < len(a); i++ {
		j := partners[i-1]
		if j+1 < len(b) && (len(b)-j > len(a)-i || alongA[i] > (alongB[j]+alongB[j+1])/2+1e-6) {
			j++
		}
		partners[i] = j
	}
	return partners
}
