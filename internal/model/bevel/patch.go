package bevel

import (
	"math"
	"slices"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/geom/planar"
)

// patch returns the polygons that close the hole at a hub: one, or a rounded grid if every side has several segments.
func (h *hub) patch() [][]*point {
	if len(h.ring) < 3 {
		return nil
	}
	var rim []*point
	for _, side := range h.ring {
		rim = append(rim, (*side)[:len(*side)-1]...)
	}
	sides := len(h.ring)
	segments := len(*h.ring[0]) - 1
	if segments == 1 || slices.ContainsFunc(h.ring, func(side *[]*point) bool { return len(*side)-1 != segments }) {
		return [][]*point{rim}
	}
	g := grid{rim: rim, sides: sides, segments: segments, made: map[[3]int]*point{}}
	var polygons [][]*point
	var middle []*point
	half := segments / 2
	for i := range sides {
		for k := range half {
			for j := range half {
				polygons = append(polygons, []*point{g.at(i, j, k), g.at(i, j+1, k), g.at(i, j+1, k+1), g.at(i, j, k+1)})
			}
			if segments%2 == 1 {
				polygons = append(polygons, []*point{g.at(i, half, k), g.at(i+1, k, half), g.at(i+1, k+1, half), g.at(i, half, k+1)})
			}
		}
		middle = append(middle, g.at(i, half, half))
	}
	if segments%2 == 1 {
		polygons = append(polygons, middle)
	}
	return polygons
}

// grid lays a patch out on a regular polygon, with a kite of quads at each corner.
type grid struct {
	rim             []*point
	sides, segments int
	made            map[[3]int]*point
}

func (g *grid) corner(i int) planar.Point {
	sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(g.sides))
	return planar.Point{cos, sin}
}

// at is the point j steps on from corner i, and k steps back.
func (g *grid) at(i, j, k int) *point {
	switch i %= g.sides; {
	case j == 0 || k == 0:
		return g.rim[(i*g.segments+j-k+len(g.rim))%len(g.rim)]
	case 2*j == g.segments && j == k:
		i = 0
	case 2*j == g.segments:
		i, j, k = (i+1)%g.sides, k, j
	}
	key := [3]int{i, j, k}
	if g.made[key] == nil {
		u := 2 * float64(j) / float64(g.segments)
		v := 2 * float64(k) / float64(g.segments)
		here := g.corner(i)
		on, back := here.Add(g.corner(i+1)).Mul(0.5), here.Add(g.corner(i-1)).Mul(0.5)
		g.made[key] = g.surface(here.Mul((1 - u) * (1 - v)).Add(on.Mul(u * (1 - v))).Add(back.Mul(v * (1 - u))))
	}
	return g.made[key]
}

// surface spans the rim by mean value coordinates (Floater, 2003), and then bulges toward the rim's tangent planes
// (Boubekeur and Alexa, "Phong tessellation", 2008).
func (g *grid) surface(at planar.Point) *point {
	const bulge = 0.6 // brings the corner of a cube nearest to a sphere
	toRim := func(n int) planar.Point {
		i := n / g.segments
		t := float64(n%g.segments) / float64(g.segments)
		return g.corner(i).Mul(1 - t).Add(g.corner(i + 1).Mul(t)).Sub(at)
	}
	weights := make([]float64, len(g.rim))
	total := 0.0
	for n := range g.rim {
		a, b := toRim(n), toRim(n+1)
		halfTan := planar.Cross(a, b) / (a.Len()*b.Len() + a.Dot(b))
		weights[n] += halfTan / a.Len()
		weights[(n+1)%len(weights)] += halfTan / b.Len()
		total += halfTan/a.Len() + halfTan/b.Len()
	}
	var flat, lift vec
	for n, p := range g.rim {
		flat = flat.Add(p.offset.Mul(weights[n] / total))
	}
	for n, p := range g.rim {
		normal := geom.Unit(p.normal)
		lift = lift.Add(normal.Mul(p.offset.Sub(flat).Dot(normal) * weights[n] / total))
	}
	return pointAt(flat.Add(lift.Mul(bulge)))
}
