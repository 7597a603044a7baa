package fit

import (
	"math"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/boolean"
	"github.com/scorp/scorp/internal/model/boxtree"
)

// Gap is the least distance between two things, and a point of each that are so far apart.
type Gap struct {
	Distance float64
	From, To vec
}

// Between is zero for bodies that touch or overlap, and infinite if one has no faces.
func Between(a, b *Body) Gap { return within(a, b, math.Inf(1)) }

// within is Between, but infinite too beyond some reach.
func within(a, b *Body, reach float64) Gap {
	pair := boxtree.Nearest(a.tree, b.tree, reach, func(i, j int32, reach float64) float64 {
		if a.isClearOf(i, b, j, reach) || b.isClearOf(j, a, i, reach) {
			return reach
		}
		return between(a.triangle(i), b.triangle(j)).Distance
	})
	gap := Gap{Distance: math.Inf(1)}
	if !math.IsInf(pair.Distance, 1) {
		gap = between(a.triangle(pair.I), b.triangle(pair.J))
	}
	if gap.Distance <= margin(a, b) {
		return Gap{0, gap.From, gap.From}
	}
	if p, isInside := a.pointInside(b); isInside {
		return Gap{0, p, p}
	}
	if p, isInside := b.pointInside(a); isInside {
		return Gap{0, p, p}
	}
	return gap
}

// margin is the gap under which faces count as flush.
func margin(a, b *Body) float64 {
	if a.Box().Empty() || b.Box().Empty() {
		return 0
	}
	return boolean.Margin(a.Box(), b.Box())
}

// isClearOf reports that the triangle j of another body is all beyond some reach, on one side of the plane of i.
func (b *Body) isClearOf(i int32, other *Body, j int32, reach float64) bool {
	normal := b.normals[i]
	origin := geom.Of(&b.triangles.Points[b.triangles.Triangles[i][0]])
	corners := other.triangles.Corners(j)
	p := geom.Of(corners[0]).Sub(origin).Dot(normal)
	q := geom.Of(corners[1]).Sub(origin).Dot(normal)
	r := geom.Of(corners[2]).Sub(origin).Dot(normal)
	return p >= reach && q >= reach && r >= reach || p <= -reach && q <= -reach && r <= -reach
}

// pointInside finds a shell of b that is buried in another body, given that their faces do not meet.
func (b *Body) pointInside(other *Body) (p vec, found bool) {
	if !boxtree.Touch(new(b.Box()), new(other.Box())) {
		return p, false
	}
	for _, p := range b.shellPoints() {
		if other.Contains(p) {
			return p, true
		}
	}
	return p, false
}
