package shape

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Cone stands along y. It is a frustum, or comes to a tip if topRadius is zero. Its base is face 0.
func Cone(sides int, radius, topRadius, height float64) mesh.Data {
	return lathe(sides, []circle{{radius, -height / 2}, {topRadius, height / 2}})
}

// UVSphere is a sphere of quads, with a fan of triangles at each pole.
func UVSphere(radius float64, sides, rings int) mesh.Data {
	profile := make([]circle, rings+1)
	for i := range profile {
		sin, cos := geom.SinCos(180 * float64(i) / float64(rings))
		profile[i] = circle{radius: radius * sin, y: negate(radius * cos)}
	}
	return lathe(sides, profile)
}

// circle lies flat, with its centre on the y axis.
type circle struct{ radius, y float64 }

// at returns the point that is some steps round it, counter-clockwise from +x as seen from above.
func (c circle) at(step, steps int) mgl64.Vec3 {
	sin, cos := geom.SinCos(360 * float64(step) / float64(steps))
	return mgl64.Vec3{c.radius * cos, c.y, negate(c.radius * sin)}
}

// negate is -x, but never gives the negative zero that a file would show as "-0".
func negate(x float64) float64 { return 0 - x }

// lathe joins circles, from the bottom up, and closes each end. One with no radius is a single vertex.
func lathe(sides int, profile []circle) (d mesh.Data) {
	rings := make([][]mesh.Vert, len(profile))
	for j, c := range profile {
		for i := range sides {
			if i == 0 || c.radius > 0 {
				d.Positions = append(d.Positions, c.at(i, sides))
			}
			rings[j] = append(rings[j], mesh.Vert(len(d.Positions)-1))
		}
	}
	addFace := func(verts ...mesh.Vert) {
		verts = slices.Compact(verts)
		if len(verts) >= 3 {
			d.AddFace(verts...)
		}
	}
	bottom := slices.Clone(rings[0])
	slices.Reverse(bottom)
	top := slices.Clone(rings[len(rings)-1])
	addFace(bottom...)
	addFace(top...)
	for j := range len(rings) - 1 {
		lower, upper := rings[j], rings[j+1]
		for i := range sides {
			next := (i + 1) % sides
			addFace(lower[i], lower[next], upper[next], upper[i])
		}
	}
	return d
}

// Icosahedron is a sphere of 20 triangles: subdividing it makes it rounder.
func Icosahedron(radius float64) mesh.Data {
	// A belt of ten vertices zigzags between an upper circle and a lower. The poles come after them.
	const (
		belt  = 10
		north = belt
		south = belt + 1
	)
	d := mesh.Data{SphereRadius: radius}
	for i := range belt {
		c := circle{radius: 2, y: 1}
		if i%2 == 1 {
			c.y = -1
		}
		d.Positions = append(d.Positions, c.at(i, belt).Mul(radius/math.Sqrt(5)))
	}
	d.Positions = append(d.Positions, mgl64.Vec3{0, radius, 0}, mgl64.Vec3{0, -radius, 0})
	for upper := mesh.Vert(0); upper < belt; upper += 2 {
		lower := upper + 1
		nextUpper := (upper + 2) % belt
		nextLower := (lower + 2) % belt
		d.AddFace(upper, nextUpper, north)
		d.AddFace(upper, lower, nextUpper)
		d.AddFace(lower, nextLower, nextUpper)
		d.AddFace(nextLower, lower, south)
	}
	return d
}
