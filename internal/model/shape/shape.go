// Package shape makes the primitive solids, each centred on the origin.
package shape

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
)

// Box has the given size along each axis. Its faces look along -x, +x, -y, +y, -z and +z, in that order.
func Box(size mgl64.Vec3) mesh.Data {
	var d mesh.Data
	box := mesh.Box{Min: size.Mul(-0.5), Max: size.Mul(0.5)}
	for i := range 8 {
		d.Positions = append(d.Positions, box.Corner(i))
	}
	d.AddFace(0, 4, 6, 2)
	d.AddFace(1, 3, 7, 5)
	d.AddFace(0, 1, 5, 4)
	d.AddFace(2, 6, 7, 3)
	d.AddFace(0, 2, 3, 1)
	d.AddFace(4, 5, 7, 6)
	return d
}

// Prism stands along y on a regular polygon whose corners lie at radius. Its top and bottom are faces 0 and 1, so that
// they keep their names when the number of sides changes.
func Prism(sides int, radius, height float64) mesh.Data {
	var d mesh.Data
	lower := func(i int) mesh.Vert { return mesh.Vert(2 * (i % sides)) }
	upper := func(i int) mesh.Vert { return lower(i) + 1 }
	top := make([]mesh.Vert, sides)
	bottom := make([]mesh.Vert, sides)
	for i := range sides {
		d.Positions = append(d.Positions, circle{radius, -height / 2}.at(i, sides))
		d.Positions = append(d.Positions, circle{radius, height / 2}.at(i, sides))
		top[i] = upper(i)
		bottom[sides-1-i] = lower(i)
	}
	d.AddFace(top...)
	d.AddFace(bottom...)
	for i := range sides {
		d.AddFace(lower(i), lower(i+1), upper(i+1), upper(i))
	}
	return d
}

// Octahedron is the coarsest sphere: subdividing it makes it rounder.
func Octahedron(radius float64) mesh.Data {
	const north, south = 4, 5 // after the four of the equator
	r := radius
	d := mesh.Data{
		SphereRadius: r,
		Positions:    []mgl64.Vec3{{r, 0, 0}, {0, 0, -r}, {-r, 0, 0}, {0, 0, r}, {0, r, 0}, {0, -r, 0}},
	}
	for i := range mesh.Vert(4) {
		next := (i + 1) % 4
		d.AddFace(i, next, north)
		d.AddFace(next, i, south)
	}
	return d
}

// Torus lies flat, with rings × sides quads. radius runs to the middle of the tube.
func Torus(radius, tube float64, rings, sides int) mesh.Data {
	quads := rings * sides
	d := mesh.Data{
		Positions: make([]mgl64.Vec3, 0, quads),
		FaceSizes: make([]int32, 0, quads),
		Corners:   make([]mesh.Vert, 0, 4*quads),
	}
	section := make([]circle, sides)
	for side := range section {
		sin, cos := geom.SinCos(360 * float64(side) / float64(sides))
		section[side] = circle{radius: radius + tube*cos, y: tube * sin}
	}
	vert := func(ring, side int) mesh.Vert { return mesh.Vert((ring%rings)*sides + side%sides) }
	for ring := range rings {
		for side, c := range section {
			d.Positions = append(d.Positions, c.at(ring, rings))
			d.AddFace(vert(ring, side), vert(ring+1, side), vert(ring+1, side+1), vert(ring, side+1))
		}
	}
	return d
}

// Grid lies flat and faces up, with columns along x and rows along z.
func Grid(width, depth float64, columns, rows int) (d mesh.Data) {
	vert := func(row, column int) mesh.Vert { return mesh.Vert(row*(columns+1) + column) }
	for row := range rows + 1 {
		z := depth * (float64(row)/float64(rows) - 0.5)
		for column := range columns + 1 {
			x := width * (float64(column)/float64(columns) - 0.5)
			d.Positions = append(d.Positions, mgl64.Vec3{x, 0, z})
			if row < rows && column < columns {
				d.AddFace(vert(row, column), vert(row+1, column), vert(row+1, column+1), vert(row, column+1))
			}
		}
	}
	return d
}
