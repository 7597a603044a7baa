package repair

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/model/boxtree"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

// mostStripPerCap bounds the area of the strip across a crack, as a share of what would cap one side of it.
const mostStripPerCap = 0.25

// bridgeCracks joins the pairs of holes that are the two sides of one crack, as where two surfaces follow a curve with
// different vertices. It returns the holes that are left.
func (j *Job) bridgeCracks(e *edit.Editor, holes []*hole, beside map[mesh.Vert]mesh.Corner) (left []*hole) {
	boxes := make([]mesh.Box, len(holes))
	for i, h := range holes {
		boxes[i] = boxtree.Grown(h.box, mostStripPerCap*h.box.Size().Len()/4)
	}
	tree := boxtree.New(boxes)
	bridged := make([]bool, len(holes))
	e.SetRole("fill")
	for i, h := range holes {
		if bridged[i] || j.stopped() {
			continue
		}
		var best strip
		partner := int32(-1)
		tree.Near(mesh.Box{Min: h.points[0], Max: h.points[0]}, func(k int32) {
			other := holes[k]
			least := mostStripPerCap * h.vectorArea.Len()
			if partner >= 0 {
				least = best.area
			}
			if int(k) <= i || bridged[k] || h.vectorArea.Add(other.vectorArea).Len() >= least {
				return // no strip between two loops has less area than the sum of their vector areas
			}
			if s := stripBetween(e, h, other); s.area < least && !s.foldsBack(e) {
				best = s
				partner = k
			}
		})
		if partner < 0 {
			left = append(left, h)
			continue
		}
		bridged[partner] = true
		for _, t := range best.triangles {
			e.FillLoop(t[:], beside)
		}
	}
	return left
}

// strip is triangles, the first two vertices of which are a side of a hole.
type strip struct {
	triangles [][3]mesh.Vert
	area      float64
}

// stripBetween walks forward round one hole and backward round the other, and always takes the shorter diagonal.
func stripBetween(e *edit.Editor, a, b *hole) (s strip) {
	start := 0
	for k, p := range b.points {
		if p.Sub(a.points[0]).LenSqr() < b.points[start].Sub(a.points[0]).LenSqr() {
			start = k
		}
	}
	forward := append(slices.Clone(a.loop), a.loop[0])
	backward := slices.Concat(b.loop[start:], b.loop[:start+1])
	slices.Reverse(backward)
	diagonal := func(i, k int) float64 {
		if i == len(forward) || k == len(backward) {
			return math.Inf(1)
		}
		return e.Vector(forward[i], backward[k]).LenSqr()
	}
	for i, k := 0, 0; i+k < len(a.loop)+len(b.loop); {
		var t [3]mesh.Vert
		if diagonal(i+1, k) <= diagonal(i, k+1) {
			t = [3]mesh.Vert{forward[i], forward[i+1], backward[k]}
			i++
		} else {
			t = [3]mesh.Vert{backward[k+1], backward[k], forward[i]}
			k++
		}
		s.triangles = append(s.triangles, t)
		s.area += e.Vector(t[0], t[1]).Cross(e.Vector(t[0], t[2])).Len() / 2
	}
	return s
}

// foldsBack reports a strip that would lie back to back with the faces between the holes, as on the rim of a thin disc
// that has lost both of its sides.
func (s strip) foldsBack(e *edit.Editor) bool {
	agreement := 0.0
	for _, t := range s.triangles {
		vectorArea := e.Vector(t[0], t[1]).Cross(e.Vector(t[0], t[2])).Mul(0.5)
		along := usesOf(e.Old, mesh.EdgeOf(t[0], t[1]))
		agreement += vectorArea.Dot(e.FaceNormal(e.Old.FaceOf(along[0].corner)))
	}
	return agreement < -0.7*s.area
}
