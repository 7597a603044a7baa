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

var errNeedsTwoEnds = errors.New("select two separate patches of faces, or two loops or runs of open edges")

// patch is the faces at one end of a bridge.
type patch struct {
	faces   []mesh.Face
	loop    []mesh.Vert
	isSheet bool // its outline is all open edges
}

// BridgeFaces puts a tube in the place of two patches of faces. A patch that is a loose sheet stays, as its end.
func BridgeFaces(e *edit.Editor, faces []mesh.Face) error {
	groups := Groups(e, faces, Always)
	if len(groups) != 2 {
		return errNeedsTwoEnds
	}
	isAttached := func(h halfEdge) bool { return region.FacesAlong(e.Old, mesh.EdgeOf(h[0], h[1])) > 1 }
	var ends [2]patch
	beside := map[mesh.Vert]mesh.Corner{}
	for i, group := range groups {
		outline, corners := Outline(e, group)
		loops, _ := planar.Chains(outline)
		if len(loops) != 1 {
			return errors.New("each patch must have a single outline")
		}
		maps.Copy(beside, corners)
		ends[i] = patch{faces: group, loop: loops[0], isSheet: !slices.ContainsFunc(outline, isAttached)}
	}
	ends[0].openToward(e, &ends[1])
	ends[1].openToward(e, &ends[0])
	return bridge(e, ends[0].loop, ends[1].loop, true, beside)
}

// openToward deletes a patch, or turns a sheet to look away from the other end. Its loop then runs as the tube will.
func (p *patch) openToward(e *edit.Editor, other *patch) {
	if !p.isSheet {
		for _, f := range p.faces {
			e.DeleteFace(f)
		}
		return
	}
	points := e.Points(p.loop)
	toOther := geom.Mean(e.Points(other.loop)).Sub(geom.Mean(points))
	if geom.VectorArea(points).Dot(toOther) > 0 {
		for _, f := range p.faces {
			e.FlipFace(f)
		}
	} else {
		slices.Reverse(p.loop)
	}
}

// BridgeEdges joins two loops, or two runs, of open edges.
func BridgeEdges(e *edit.Editor, edges []mesh.Edge) error {
	open, beside := BoundaryHalfEdges(e, edges)
	if len(open) != len(edges) {
		return errNeedsTwoEnds
	}
	loops, runs := planar.Chains(open)
	switch {
	case len(loops) == 2 && len(runs) == 0:
		return bridge(e, loops[0], loops[1], true, beside)
	case len(loops) == 0 && len(runs) == 2:
		return bridge(e, runs[0], runs[1], false, beside)
	}
	return errNeedsTwoEnds
}

// bridge takes two chains that run as the new faces will along them. Where their lengths differ it adds triangles.
func bridge(e *edit.Editor, a, b []mesh.Vert, closed bool, beside map[mesh.Vert]mesh.Corner) error {
	if distinct := sorted.Set(slices.Concat(a, b)); len(distinct) < len(a)+len(b) {
		return errors.New("the two ends must not touch")
	}

	// Make a the longer, and b run alongside it.
	if len(a) < len(b) {
		a, b = b, a
	}
	slices.Reverse(b)
	if closed {
		start := leastTwistedStart(e.Points(a), e.Points(b))
		a = slices.Concat(a[start:], a[:start+1])
		b = append(b, b[0])
	}

	partners := matchByArcLength(e.Points(a), e.Points(b))
	for i, j := range partners {
		if e.HasEdge(mesh.EdgeOf(a[i], b[j])) {
			return errors.New("the two ends are joined already; inset them first")
		}
	}
	e.SetRole("bridge")
	for i := range len(a) - 1 {
		e.FillLoop([]mesh.Vert{a[i], a[i+1], b[partners[i+1]], b[partners[i]]}, beside)
	}
	return nil
}

// leastTwistedStart finds the point of the loop a that, paired with the first of the loop b, twists the tube least.
func leastTwistedStart(a, b []vec) (best int) {
	const (
		samples = 64
		tie     = 1e-6
	)
	middleA, middleB := geom.Mean(a), geom.Mean(b)
	stride := 1 + len(b)/samples
	least := math.Inf(1)
	for start := range a {
		cost := 0.0
		for j := 0; j < len(b); j += stride {
			steps := (j*len(a) + len(b)/2) / len(b) // as far round a as j is round b, rounded
			i := (start + steps) % len(a)
			cost += a[i].Sub(middleA).Sub(b[j].Sub(middleB)).LenSqr()
		}
		if cost < least*(1-tie) {
			best = start
			least = cost
		}
	}
	return best
}

// matchByArcLength gives each point of a one of b, which has no more. None of b is passed over.
func matchByArcLength(a, b []vec) []int {
	const tie = 1e-6
	alongA, alongB := arcFractions(a), arcFractions(b)
	partners := make([]int, len(a))
	j := 0
	for i := 1; i < len(a); i++ {
		if j+1 < len(b) {
			mustAdvance := len(b)-j > len(a)-i // or a would end before b does
			nextIsNearer := alongA[i] > (alongB[j]+alongB[j+1])/2+tie
			if mustAdvance || nextIsNearer {
				j++
			}
		}
		partners[i] = j
	}
	return partners
}

// arcFractions says how far along a polyline each of its points is, from 0 to 1.
func arcFractions(points []vec) []float64 {
	along := make([]float64, len(points))
	for i := 1; i < len(points); i++ {
		along[i] = along[i-1] + points[i].Sub(points[i-1]).Len()
	}
	length := along[len(along)-1]
	for i := range along {
		along[i] /= length
	}
	return along
}
