package vk

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// cone holds the normals of a chunk's triangles. The zero one never faces away.
type cone struct {
	axis [3]float32
	sine float32 // of its half angle
}

func (v *vertex) at() geom.XYZ {
	return geom.XYZ{X: float64(v.position[0]), Y: float64(v.position[1]), Z: float64(v.position[2])}
}

func coneOf(vertices []vertex, lists ...[]uint32) cone {
	eachNormal := func(visit func(geom.XYZ)) {
		for _, indices := range lists {
			for t := range slices.Chunk(indices, 3) {
				a, b, c := vertices[t[0]].at(), vertices[t[1]].at(), vertices[t[2]].at()
				if n := b.Sub(a).Cross(c.Sub(a)); n != (geom.XYZ{}) {
					visit(n)
				}
			}
		}
	}
	var axis geom.XYZ
	eachNormal(func(n geom.XYZ) { axis = axis.Add(n) })
	axis = axis.Mul(1 / axis.Len())
	cosine := 1.0
	eachNormal(func(n geom.XYZ) { cosine = min(cosine, n.Dot(axis)/n.Len()) })
	if !(cosine > 0.1 && axis.Len() > 0) {
		return cone{}
	}
	const margin = 0.01 // for rounding
	return cone{geom.Singles(axis.Vec()), float32(math.Sqrt(max(0, 1-cosine*cosine)) + margin)}
}

// facesAway reports that every triangle in a box shows its back. The eye is homogeneous, so it may be infinitely far.
func (c *cone) facesAway(box *mesh.Box, eye *mgl64.Vec4) bool {
	if c.sine == 0 {
		return false
	}
	low, high := geom.Of(&box.Min), geom.Of(&box.Max)
	sight := low.Add(high).Mul(eye[3] / 2).Sub(geom.XYZ{X: eye[0], Y: eye[1], Z: eye[2]})
	radius := eye[3] * high.Sub(low).Len() / 2
	axis := geom.XYZ{X: float64(c.axis[0]), Y: float64(c.axis[1]), Z: float64(c.axis[2])}
	return sight.Dot(axis) > float64(c.sine)*(sight.Len()+radius)+radius
}
