// Package deform moves vertices, and leaves the faces as they are joined.
package deform

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

func otherEnd(e mesh.Edge, v mesh.Vert) mesh.Vert {
	if v == e.A {
		return e.B
	}
	return e.A
}

// Smooth is Laplacian smoothing: in each pass, every vertex moves a fraction of the way to the mean of its neighbours.
// One on an open border keeps to that border.
func Smooth(e *edit.Editor, verts []mesh.Vert, fraction float64, passes int, progress func(float64) error) error {
	neighbours := make([][]mesh.Vert, len(verts))
	for i, v := range verts {
		neighbours[i] = SmoothingNeighbours(e.Old, v)
	}
	offsets := make([]vec, len(verts))
	for pass := range passes {
		if err := progress(float64(pass) / float64(passes)); err != nil {
			return err
		}
		for i, v := range verts {
			weight := fraction / float64(len(neighbours[i]))
			offsets[i] = vec{}
			for _, neighbour := range neighbours[i] {
				offsets[i] = offsets[i].Add(e.Vector(v, neighbour).Mul(weight))
			}
		}
		for i, v := range verts {
			e.Move(v, offsets[i])
		}
	}
	return nil
}

// SmoothingNeighbours returns the neighbours of v along open or non-manifold edges if it has any, and else all of them.
func SmoothingNeighbours(m *mesh.Mesh, v mesh.Vert) []mesh.Vert {
	var all, onBorder []mesh.Vert
	for _, edge := range region.EdgesAt(m, v) {
		all = append(all, otherEnd(edge, v))
		if region.FacesAlong(m, edge) != 2 {
			onBorder = append(onBorder, otherEnd(edge, v))
		}
	}
	if onBorder != nil {
		return onBorder
	}
	return all
}

// Flatten moves vertices into the plane through their mean, which has a unit normal.
func Flatten(e *edit.Editor, verts []mesh.Vert, normal vec) {
	middle := geom.Mean(e.Points(verts))
	for _, v := range verts {
		depth := middle.Sub(e.At(v)).Dot(normal)
		e.Move(v, normal.Mul(depth))
	}
}

// DistancesWithin returns the vertices that edges lead to within a radius of some, and how far each is, in a straight
// line, from the nearest.
func DistancesWithin(e *edit.Editor, verts []mesh.Vert, radius float64) map[mesh.Vert]float64 {
	const tie = 1e-9
	distances := map[mesh.Vert]float64{}
	nearest := map[mesh.Vert]mesh.Vert{}
	for _, v := range verts {
		distances[v] = 0
		nearest[v] = v
	}
	for queue := slices.Clone(verts); len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		source := nearest[v]
		for _, edge := range region.EdgesAt(e.Old, v) {
			neighbour := otherEnd(edge, v)
			distance := e.Vector(source, neighbour).Len()
			known, reached := distances[neighbour]
			if distance < radius && (!reached || distance < known*(1-tie)) {
				distances[neighbour] = distance
				nearest[neighbour] = source
				queue = append(queue, neighbour)
			}
		}
	}
	return distances
}
