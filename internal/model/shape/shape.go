// Package shape makes the primitive solids, each centred on the origin.
package shape

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Box has the given size along each axis.
func Box(size mgl64.Vec3) mesh.Data {
	var d mesh.Data
	for i := range 8 {
		side := func(axis int) float64 { return size[axis] * (float64(i>>axis&1) - 0.5) }
		d.Positions = append(d.Positions, mgl64.Vec3{side(0), side(1), side(2)})
	}
	for _, f := range [][]mesh.Vert{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		d.AddFace(f...)
	}
	return d
}

// Prism stands along y on a regular polygon whose corners lie at radius. Its top and bottom are faces 0 and 1, so that
// they keep their names when the number of sides changes.
func Prism(sides int, radius, height float64) mesh.Data {
	var d mesh.Data
	n := mesh.Vert(sides)
	top, bottom := make([]mesh.Vert, n), make([]mesh.Vert, n)
	for i := range n {
		sin, cos := geom.SinCos(360 * float64(i) / float64(n))
		x, z := radius*cos, 0-radius*sin
		d.Positions = append(d.Positions, mgl64.Vec3{x, -height / 2, z}, mgl64.Vec3{x, height / 2, z})
		top[i], bottom[n-1-i] = 2*i+1, 2*i
	}
	d.AddFace(top...)
	d.AddFace(bottom...)
	for i := range n {
		next := (i + 1) % n
		d.AddFace(2*i, 2*next, 2*next+1, 2*i+1)
	}
	return d
}

// Octahedron is the coarsest sphere: subdividing it makes it rounder.
func Octahedron(radius float64) mesh.Data {
	r := radius
	d := mesh.Data{SphereRadius: r, Positions: []mgl64.Vec3{{r, 0, 0}, {0, 0, -r}, {-r, 0, 0}, {0, 0, r}, {0, r, 0}, {0, -r, 0}}}
	for i := range mesh.Vert(4) {
		d.AddFace(i, (i+1)%4, 4)
		d.AddFace((i+1)%4, i, 5)
	}
	return d
}

// Torus lies flat, with rings × sides quads. radius runs to the middle of the tube.
func Torus(radius, tube float64, rings, sides int) mesh.Data {
	quads := rings * sides
	d := mesh.Data{Positions: make([]mgl64.Vec3, 0, quads), FaceSizes: make([]int32, 0, quads), Corners: make([]mesh.Vert, 0, 4*quads)}
	at := func(ring, side int) mesh.Vert { return mesh.Vert(ring%rings*sides + side%sides) }
	for ring := range rings {
		sin, cos := geom.SinCos(360 * float64(ring) / float64(rings))
		for side := range sides {
			up, out := geom.SinCos(360 * float64(side) / float64(sides))
			reach := radius + tube*out
			d.Positions = append(d.Positions, mgl64.Vec3{reach * cos, tube * up, 0 - reach*sin})
			d.AddFace(at(ring, side), at(ring+1, side), at(ring+1, side+1), at(ring, side+1))
		}
	}
	return d
}

// Grid lies flat and faces up, with columns along x and rows along z.
func Grid(width, depth float64, columns, rows int) (d mesh.Data) {
	for row := range rows + 1 {
		for column := range columns + 1 {
			d.Positions = append(d.Positions, mgl64.Vec3{width * (float64(column)/float64(columns) - 0.5), 0, depth * (float64(row)/float64(rows) - 0.5)})
			if here, stride := mesh.Vert(len(d.Positions)-1), mesh.Vert(columns+1); row < rows && column < columns {
				d.AddFace(here, here+stride, here+stride+1, here+1)
			}
		}
	}
	return d
}
