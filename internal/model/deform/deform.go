// Package deform moves vertices, and leaves the faces as they are joined.
package deform

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
)

type vec = mgl64.Vec3

func farEnd(e mesh.Edge, v mesh.Vert) mesh.Vert { return e.A + e.B - v }

// Smooth moves each vertex a share of the way to the mean of its neighbours, some times over. One on an open border
// keeps to that border.
func Smooth(e *edit.Editor, verts []mesh.Vert, share float64, times int, progress func(float64) error) error {
	neighbours, moves := make([][]mesh.Vert, len(verts)), make([]vec, len(verts))
	for i, v := range verts {
		var all, border []mesh.Vert
		for _, edge := range region.EdgesAt(e.Old, v) {
			all = append(all, farEnd(edge, v))
			if region.FacesAlong(e.Old, edge) != 2 {
				border = append(border, farEnd(edge, v))
			}
		}
		neighbours[i] = border
		if border == nil {
			neighbours[i] = all
		}
	}
	for pass := range times {
		if err := progress(float64(pass) / float64(times)); err != nil {
			return err
		}
		for i, v := range verts {
			moves[i] = vec{}
			for _, other := range neighbours[i] {
				moves[i] = moves[i].Add(e.Reach(v, other).Mul(share / float64(len(neighbours[i]))))
			}
		}
		for i, v := range verts {
			e.Move(v, moves[i])
		}
	}
	return nil
}

// Flatten moves vertices into the plane through their mean, which has a unit normal.
func Flatten(e *edit.Editor, verts []mesh.Vert, normal vec) {
	middle := geom.Mean(e.Points(verts))
	for _, v := range verts {
		e.Move(v, normal.Mul(middle.Sub(e.At(v)).Dot(normal)))
	}
}

// Slide moves runs and loops of edges a share of the way along the edges beside them: to one side, or if it is negative
// to the other.
func Slide(e *edit.Editor, edges []mesh.Edge, share float64) error {
	m := e.Old
	links := map[mesh.Vert][]mesh.Vert{}
	for _, edge := range edges {
		links[edge.A], links[edge.B] = append(links[edge.A], edge.B), append(links[edge.B], edge.A)
		if len(links[edge.A]) > 2 || len(links[edge.B]) > 2 {
			return errors.New("select loops or runs of edges that do not branch")
		}
	}
	rails := map[mesh.Vert][]vec{}
	seen := map[mesh.Edge]bool{}
	for _, seed := range edges {
		for todo := [][2]mesh.Vert{{seed.A, seed.B}}; len(todo) > 0; todo = todo[1:] {
			a, b := todo[0][0], todo[0][1]
			if seen[mesh.EdgeOf(a, b)] {
				continue
			}
			seen[mesh.EdgeOf(a, b)] = true
			todo = append(todo, [2]mesh.Vert{links[a][0], a}, [2]mesh.Vert{links[a][len(links[a])-1], a}, [2]mesh.Vert{b, links[b][0]}, [2]mesh.Vert{b, links[b][len(links[b])-1]})
			for c := range m.CornersAlong(mesh.EdgeOf(a, b)) {
				if m.VertOf(c) == a != (share >= 0) {
					continue
				}
				next := m.Next(c)
				for _, rail := range [][2]mesh.Vert{{m.VertOf(c), m.VertOf(m.Prev(c))}, {m.VertOf(next), m.VertOf(m.Next(next))}} {
					if !slices.Contains(links[rail[0]], rail[1]) {
						rails[rail[0]] = append(rails[rail[0]], e.Reach(rail[0], rail[1]))
					}
				}
			}
		}
	}
	if len(rails) == 0 {
		return errors.New("there are no edges to slide along on that side")
	}
	for _, v := range slices.Sorted(maps.Keys(rails)) {
		e.Move(v, geom.Mean(rails[v]).Mul(math.Abs(share)))
		for c := range m.CornersAt(v) {
			e.SetCornerData(c, e.On(m.FaceOf(c), v).Data) // the texture stays where it is
		}
	}
	return nil
}

// Nearness returns the vertices that edges lead to within a radius of some, and how far each is from the nearest.
func Nearness(e *edit.Editor, verts []mesh.Vert, radius float64) map[mesh.Vert]float64 {
	distances := map[mesh.Vert]float64{}
	sources := map[mesh.Vert]mesh.Vert{}
	for _, v := range verts {
		distances[v], sources[v] = 0, v
	}
	for todo := slices.Clone(verts); len(todo) > 0; todo = todo[1:] {
		for _, edge := range region.EdgesAt(e.Old, todo[0]) {
			v := farEnd(edge, todo[0])
			source := sources[todo[0]]
			known, reached := distances[v]
			if d := e.Reach(source, v).Len(); d < radius && (!reached || d < known*(1-1e-9)) {
				distances[v] = d
				sources[v] = source
				todo = append(todo, v)
			}
		}
	}
	return distances
}
