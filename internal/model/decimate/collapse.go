package decimate

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

// lengthCost is what an edge costs for each square of its length. Where the surface is flat, short edges then go first,
// so that the triangles stay in shape.
const lengthCost = 1e-9

// plan says which end of the edge that leaves c goes, where the other ends up, and at what cost: +Inf if the edge must
// stay.
func (t *triMesh) plan(c int32) (gone, stays int32, to vec, cost float64) {
	gone = t.corners[c]
	stays = t.corners[next(c)]
	if t.kinds[gone] > t.kinds[stays] {
		gone, stays = stays, gone
	}
	from := &t.points[gone]
	end := &t.points[stays]
	q := t.quadrics[gone]
	q.add(&t.quadrics[stays])
	edge := geom.Of(end).Sub(geom.Of(from))
	lengthSquared := edge.Dot(edge)
	to = *end
	switch {
	case t.kinds[gone] == pinned:
		return gone, stays, to, math.Inf(1)
	case t.kinds[stays] == free:
		middle := geom.Of(from).Add(edge.Mul(0.5))
		best := q.minimum(middle)
		off := best.Sub(middle)
		nearEdge := off.Dot(off) <= lengthSquared // false for NaN
		if !nearEdge {
			best = middle
		}
		to = best.Vec()
	case t.kinds[gone] == onFeature:
		if feature, _ := t.classifyEdge(gone, stays); !feature {
			return gone, stays, to, math.Inf(1)
		}
		if t.kinds[stays] == onFeature && q.at(from) < q.at(end)-lengthCost*lengthSquared {
			gone, stays = stays, gone
			to = *from
		}
	}
	cost = max(0, q.at(&to))
	if t.colours != nil {
		gone, stays, to, cost = t.planForColour(c, &q, gone, stays, to)
	}
	return gone, stays, to, cost + lengthCost*lengthSquared
}

// shareOf is the fraction of the way from one vertex to another that is nearest to a point.
func (t *triMesh) shareOf(from, to int32, point vec) float32 {
	edge := t.points[to].Sub(t.points[from])
	return float32(mgl64.Clamp(point.Sub(t.points[from]).Dot(edge)/max(edge.LenSqr(), 1e-300), 0, 1))
}

// keepsTopology is the link condition (Dey, Edelsbrunner, Guha and Nekhayev, 1999): the ends of an edge may share no
// neighbour but the apexes of its own triangles.
func (t *triMesh) keepsTopology(a, b int32) bool {
	// Find the triangles along the edge, and the far ends of the other triangles at a.
	var buffer [32]int32
	neighbours := buffer[:0]
	var apexes [2]int32
	along := 0
	for _, c := range t.cornersAt(a) {
		if !t.alive(c) {
			continue
		}
		after, before := t.farEnds(c)
		if after != b && before != b {
			neighbours = append(neighbours, after, before)
			continue
		}
		if along == len(apexes) {
			return false // the edge is not manifold
		}
		apexes[along] = after
		if after == b {
			apexes[along] = before
		}
		along++
	}
	if along == 0 || len(neighbours) == 0 || len(neighbours) >= 2*highestValence {
		return false
	}
	if along == 1 {
		apexes[1] = apexes[0]
	}

	// Compare the other triangles at b with those.
	isApex := func(v int32) bool { return v == apexes[0] || v == apexes[1] }
	isShared := func(v int32) bool { return !isApex(v) && slices.Contains(neighbours, v) }
	for _, c := range t.cornersAt(b) {
		after, before := t.farEnds(c)
		if !t.alive(c) || after == a || before == a {
			continue
		}
		tetrahedron := isApex(after) && isApex(before) && len(neighbours) == 2
		if tetrahedron || isShared(after) || isShared(before) {
			return false
		}
	}
	return true
}

// keepsNormals reports whether v can go to a point with none of its triangles turning far, or becoming a needle. Those
// that it shares with other are about to go.
func (t *triMesh) keepsNormals(v, other int32, to *vec) bool {
	const (
		leastCosineSquared = 0.26 // a turn of just under 60 degrees
		needleSineSquared  = 1e-10
	)
	for _, c := range t.cornersAt(v) {
		after, before := t.farEnds(c)
		if !t.alive(c) || after == other || before == other {
			continue
		}
		origin := geom.Of(&t.points[after])
		base := geom.Of(&t.points[before]).Sub(origin)
		side := geom.Of(to).Sub(origin)
		oldArea := base.Cross(geom.Of(&t.points[v]).Sub(origin))
		newArea := base.Cross(side)
		dot := oldArea.Dot(newArea)
		oldSquare := oldArea.Dot(oldArea)
		newSquare := newArea.Dot(newArea)
		if dot < 0 || dot*dot < leastCosineSquared*oldSquare*newSquare {
			return false
		}
		if newSquare <= needleSineSquared*base.Dot(base)*side.Dot(side) && newSquare < oldSquare {
			return false
		}
	}
	return true
}

// collapse merges one vertex into another, which moves to a point. It returns how many triangles go: one or two.
func (t *triMesh) collapse(gone, stays int32, to vec) (removed int) {
	share := t.shareOf(gone, stays, to)

	// Remove the triangles along the edge. Each says, for its side of a seam, what the data at gone turns into.
	var oldData, newData [2]mesh.CornerData
	for _, c := range t.cornersAt(gone) {
		for _, far := range [2]int32{next(c), prev(c)} {
			if !t.alive(c) || t.corners[far] != stays {
				continue
			}
			if t.data != nil {
				oldData[removed] = t.data[c]
				newData[removed] = t.data[far]
				if t.kinds[stays] == free && share < 1 {
					newData[removed] = mix.Corners(t.data[c], t.data[far], share)
				}
			}
			t.remove(c)
			removed++
		}
	}

	// Move the other corners over.
	for _, c := range t.cornersAt(gone) {
		if !t.alive(c) {
			continue
		}
		t.corners[c] = stays
		if t.data != nil {
			side := max(0, slices.Index(oldData[:removed], t.data[c]))
			t.data[c] = newData[side]
		}
	}

	// Update the vertex that stays.
	if t.data != nil && t.kinds[stays] == free {
		for _, c := range t.cornersAt(stays) {
			t.data[c] = newData[0]
		}
	}
	if t.weights != nil {
		t.weights[stays] = mix.Weights(t.weights[gone], t.weights[stays], share)
	}
	t.points[stays] = to
	t.quadrics[stays].add(&t.quadrics[gone])
	if t.colours != nil && !t.colours[stays].onSeam {
		t.colours[stays].add(&t.colours[gone])
	}
	return removed
}
