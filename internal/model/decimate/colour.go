package decimate

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/mix"
	"github.com/scorp/scorp/mesh"
)

const channels = len(mesh.Colour{})

// colourQuadric sums, over some triangles, the squared difference between a colour s and that which each would have at
// a point p. A channel of a triangle is g·p + d, so a vertex can go anywhere within a patch of one colour, and along
// the patch's border, but not across that.
type colourQuadric struct {
	squares   quadric           // the sum of (g·p + d)²
	gradients [channels]vec     // of g
	offsets   [channels]float64 // of d
	weight    float64
	onSeam    bool // the vertex has several colours, and so no quadric; the seam holds it
}

func (q *colourQuadric) add(r *colourQuadric) {
	q.squares.add(&r.squares)
	for k := range channels {
		q.gradients[k] = q.gradients[k].Add(r.gradients[k])
		q.offsets[k] += r.offsets[k]
	}
	q.weight += r.weight
}

func (q *colourQuadric) at(p *vec, colour mesh.Colour) float64 {
	const rounding = 1e-13 // of the terms that cancel
	squares := q.squares.at(p)
	sum := squares
	for k := range channels {
		s := float64(colour[k])
		sum += s * (q.weight*s - 2*(q.gradients[k].Dot(*p)+q.offsets[k]))
	}
	return max(0, sum-rounding*(squares+q.squares.c))
}

// initColour weighs a full change of one channel like leaving the surface by the length of an average edge.
func (t *triMesh) initColour(v int32, weightPerArea float64) {
	q := &t.colours[v]
	p := t.points[v]
	for _, c := range t.cornersAt(v) {
		colour := t.data[c].Colour
		if colour != t.data[t.cornersAt(v)[0]].Colour {
			*q = colourQuadric{onSeam: true}
			return
		}
		after, before := t.farEnds(c)
		toAfter, toBefore := t.points[after].Sub(p), t.points[before].Sub(p)
		normal := toAfter.Cross(toBefore)
		weight := normal.Len()
		if weight*weightPerArea < 1e-9 {
			continue // a sliver has no gradient to trust
		}
		// These are the gradients of the shares that the other two corners have in the colour.
		ofAfter := toBefore.Cross(normal).Mul(1 / (weight * weight))
		ofBefore := normal.Cross(toAfter).Mul(1 / (weight * weight))
		for k := range channels {
			s := float64(colour[k])
			gradient := ofAfter.Mul(float64(t.data[next(c)].Colour[k]) - s)
			gradient = gradient.Add(ofBefore.Mul(float64(t.data[prev(c)].Colour[k]) - s))
			offset := s - gradient.Dot(p)
			q.squares.addSquare(geom.Of(&gradient), offset, weight)
			q.gradients[k] = q.gradients[k].Add(gradient.Mul(weight))
			q.offsets[k] += offset * weight
		}
		q.weight += weight
	}
}

// planForColour adds the cost in colour to a plan for the edge that leaves c, whose shape has the quadric q. It keeps
// one end as it is if that is cheaper, which is what keeps a border sharp and in its place.
func (t *triMesh) planForColour(c int32, q *quadric, gone, stays int32, to vec) (int32, int32, vec, float64) {
	colours := t.colours[gone]
	colours.add(&t.colours[stays])
	costOf := func(p vec, data mesh.CornerData) float64 { return max(0, q.at(&p)) + colours.at(&p, data.Colour) }
	goneData := t.data[c]
	staysData := t.data[next(c)]
	if t.corners[c] != gone {
		goneData, staysData = staysData, goneData
	}

	atStays := costOf(t.points[stays], staysData)
	atGone := math.Inf(1)
	if t.kinds[gone] == t.kinds[stays] {
		atGone = costOf(t.points[gone], goneData)
	}
	tie := lengthCost * t.points[stays].Sub(t.points[gone]).LenSqr()
	if t.kinds[stays] == free {
		data := mix.Corners(goneData, staysData, t.shareOf(gone, stays, to))
		if between := costOf(to, data); between <= min(atStays, atGone)+tie {
			return gone, stays, to, between
		}
	}
	if atGone < atStays-tie {
		return stays, gone, t.points[gone], atGone
	}
	return gone, stays, t.points[stays], atStays
}
