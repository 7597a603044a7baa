package fit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

// triangle may have no area.
type triangle [3]vec

// piercedAt finds where a segment passes through t or its outline.
func (t triangle) piercedAt(from, to vec) (at vec, pierces bool) {
	normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
	above, below := from.Sub(t[0]).Dot(normal), to.Sub(t[0]).Dot(normal)
	if above*below >= 0 {
		return at, false
	}
	at = from.Add(to.Sub(from).Mul(above / (above - below)))
	for k, corner := range t {
		if t[(k+1)%3].Sub(corner).Cross(at.Sub(corner)).Dot(normal) < 0 {
			return at, false
		}
	}
	return at, true
}

// between is the least gap of two triangles. It is between two edges, or a corner and a face, unless they cross.
func between(t, u triangle) Gap {
	least := Gap{Distance: math.Inf(1)}
	try := func(from, to vec) {
		if distance := to.Sub(from).Len(); distance < least.Distance {
			least = Gap{distance, from, to}
		}
	}
	for i := range 3 {
		next := (i + 1) % 3
		try(t[i], geom.ClosestOnTriangle(t[i], u[0], u[1], u[2]))
		try(geom.ClosestOnTriangle(u[i], t[0], t[1], t[2]), u[i])
		if at, pierces := u.piercedAt(t[i], t[next]); pierces {
			try(at, at)
		}
		if at, pierces := t.piercedAt(u[i], u[next]); pierces {
			try(at, at)
		}
		for j := range 3 {
			try(closestOnSegments(t[i], t[next], u[j], u[(j+1)%3]))
		}
	}
	return least
}

// closestOnSegments gives the nearest points of ab and cd, if those are inside both, and else some others.
func closestOnSegments(a, b, c, d vec) (onFirst, onSecond vec) {
	along, other := b.Sub(a), d.Sub(c)
	across := along.Cross(other)
	onFirst = a
	if size := across.Dot(across); size > 0 {
		share := c.Sub(a).Cross(other).Dot(across) / size
		onFirst = a.Add(along.Mul(mgl64.Clamp(share, 0, 1)))
	}
	return onFirst, geom.ClosestOnSegment(onFirst, c, d)
}
