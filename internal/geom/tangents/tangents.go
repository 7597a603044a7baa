// Package tangents works out the tangents that bakers and engines agree on: MikkTSpace (Mikkelsen, 2008).
package tangents

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
)

type vec = mgl64.Vec3

// Vertex has a normal of length one, and a UV whose v runs up.
type Vertex struct {
	Position, Normal [3]float32
	UV               [2]float32
}

// triangle is how u runs across one. Its handedness is zero if its UVs have no area, or two of its points are equal.
type triangle struct {
	along      vec
	handedness float64
}

func triangleOf(corners []Vertex) (t triangle) {
	var sides [2]vec
	var du, dv [2]float64
	for k, c := range corners[1:] {
		sides[k] = geom.Doubles(c.Position).Sub(geom.Doubles(corners[0].Position))
		du[k] = float64(c.UV[0] - corners[0].UV[0])
		dv[k] = float64(c.UV[1] - corners[0].UV[1])
	}
	area := du[0]*dv[1] - dv[0]*du[1]
	along := sides[0].Mul(dv[1]).Sub(sides[1].Mul(dv[0]))
	hasEqualPoints := sides[0] == vec{} || sides[1] == vec{} || sides[0] == sides[1]
	if area == 0 || along == (vec{}) || hasEqualPoints {
		return t
	}
	t.handedness = math.Copysign(1, area)
	t.along = geom.Unit(along).Mul(t.handedness)
	return t
}

func next(c int) int     { return c - c%3 + (c+1)%3 }
func previous(c int) int { return c - c%3 + (c+2)%3 }

// Of gives a tangent and its handedness for each corner. Three corners in a row are a triangle.
func Of(corners []Vertex) [][4]float32 {
	triangles := make([]triangle, len(corners)/3)
	for i := range triangles {
		triangles[i] = triangleOf(corners[3*i:][:3])
	}
	groups := groupCorners(corners, triangles)
	sums := make([]vec, len(corners))
	for c, v := range corners {
		normal := geom.Doubles(v.Normal)
		flatten := func(x vec) vec { return geom.Unit(x.Sub(normal.Mul(x.Dot(normal)))) }
		toward := func(other int) vec {
			return flatten(geom.Doubles(corners[other].Position).Sub(geom.Doubles(v.Position)))
		}
		angle := math.Acos(mgl64.Clamp(toward(next(c)).Dot(toward(previous(c))), -1, 1))
		sums[groups[c]] = sums[groups[c]].Add(flatten(triangles[c/3].along).Mul(angle))
	}
	all := make([][4]float32, len(corners))
	for c, v := range corners {
		t := geom.Unit(sums[groups[c]])
		if t == (vec{}) || !geom.Finite(t) {
			t = geom.Perpendicular(geom.Doubles(v.Normal))
		}
		all[c] = [4]float32{float32(t[0]), float32(t[1]), float32(t[2]), float32(cmp.Or(triangles[c/3].handedness, 1))}
	}
	return all
}

// groupCorners gives each corner one that stands for all those which are at an equal vertex, and are joined to it
// across edges by triangles of one handedness. A triangle with none takes that of a neighbour.
func groupCorners(corners []Vertex, triangles []triangle) []int {
	numbers := map[Vertex]int32{}
	verts := make([]int32, len(corners))
	groups := make([]int, len(corners))
	for c, v := range corners {
		numbers[v] = cmp.Or(numbers[v], int32(len(numbers)+1))
		verts[c] = numbers[v]
		groups[c] = c
	}
	root := func(c int) int {
		for groups[c] != c {
			groups[c] = groups[groups[c]]
			c = groups[c]
		}
		return c
	}
	unpaired := map[[2]int32]int{}
	for c := range corners {
		back := [2]int32{verts[next(c)], verts[c]}
		twin, paired := unpaired[back]
		if !paired {
			unpaired[[2]int32{back[1], back[0]}] = c
			continue
		}
		delete(unpaired, back)
		a, b := &triangles[c/3], &triangles[twin/3]
		a.handedness = cmp.Or(a.handedness, b.handedness)
		b.handedness = cmp.Or(b.handedness, a.handedness)
		if a.handedness == b.handedness {
			groups[root(c)] = root(next(twin))
			groups[root(next(c))] = root(twin)
		}
	}
	for c := range groups {
		groups[c] = root(c)
	}
	return groups
}
