package shape

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Cone stands along y, and comes to a tip if topRadius is zero. Its base is face 0.
func Cone(sides int, radius, topRadius, height float64) mesh.Data {
	return lathe(sides, []mgl64.Vec2{{radius, -height / 2}, {topRadius, height / 2}})
}

// Globe is a sphere of quads, with a fan of triangles at each pole.
func Globe(radius float64, sides, rings int) mesh.Data {
	profile := make([]mgl64.Vec2, rings+1)
	for i := range profile {
		sin, cos := geom.SinCos(180 * float64(i) / float64(rings))
		profile[i] = mgl64.Vec2{radius * sin, 0 - radius*cos}
	}
	return lathe(sides, profile)
}

// lathe turns radii and heights, from the bottom up, about y, and closes each end.
func lathe(sides int, profile []mgl64.Vec2) (d mesh.Data) {
	rings := make([][]mesh.Vert, len(profile))
	for j, p := range profile {
		for i := range sides {
			if sin, cos := geom.SinCos(360 * float64(i) / float64(sides)); i == 0 || p[0] > 0 {
				d.Positions = append(d.Positions, mgl64.Vec3{p[0] * cos, p[1], 0 - p[0]*sin})
			}
			rings[j] = append(rings[j], mesh.Vert(len(d.Positions)-1))
		}
	}
	add := func(verts ...mesh.Vert) {
		verts = slices.Compact(verts)
		if len(verts) >= 3 {
			d.AddFace(verts...)
		}
	}
	bottom := slices.Clone(rings[0])
	slices.Reverse(bottom)
	add(bottom...)
	add(slices.Clone(rings[len(rings)-1])...)
	for j, above := range rings[1:] {
		for i := range sides {
			add(rings[j][i], rings[j][(i+1)%sides], above[(i+1)%sides], above[i])
		}
	}
	return d
}

// Icosahedron is a sphere of 20 triangles: subdividing it makes it rounder.
func Icosahedron(radius float64) mesh.Data {
	d := mesh.Data{SphereRadius: radius}
	for i := range 10 {
		sin, cos := geom.SinCos(36 * float64(i))
		d.Positions = append(d.Positions, mgl64.Vec3{2 * cos, float64(1 - 2*(i%2)), 0 - 2*sin}.Mul(radius/math.Sqrt(5)))
	}
	d.Positions = append(d.Positions, mgl64.Vec3{0, radius, 0}, mgl64.Vec3{0, -radius, 0})
	for i := mesh.Vert(0); i < 10; i += 2 {
		d.AddFace(i, (i+2)%10, 10)
		d.AddFace(i, i+1, (i+2)%10)
		d.AddFace(i+1, (i+3)%10, (i+2)%10)
		d.AddFace((i+3)%10, i+1, 11)
	}
	return d
}
