package brush

import (
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/deform"
	"github.com/scorp/scorp/internal/model/nearest"
	"github.com/scorp/scorp/mesh"
)

// Push gives the way, in the world, that a vertex goes at full weight.
type Push func(s *nearest.Placed, v mesh.Vert) vec

// Sculpt returns the very same mesh if the dab reaches no vertex.
func Sculpt(s *nearest.Placed, d Dab, push Push) *mesh.Mesh {
	m := s.Mesh
	var verts []mesh.Vert
	d.triangles(s, nil, func(t *nearest.Triangle) {
		for k, c := range t.Corners {
			if d.weight(t.Points[k]) > 0 {
				verts = append(verts, m.VertOf(c))
			}
		}
	})
	if verts == nil {
		return m
	}
	draft := m.Edit()
	toLocal := geom.Inverse(&s.World)
	for _, v := range sorted.Set(verts) {
		offset := push(s, v).Mul(d.weight(geom.Point(&s.World, m.Position(v))))
		draft.SetPosition(v, m.Position(v).Add(geom.Direction(&toLocal, offset)))
	}
	return draft.Commit()
}

// Along pushes all one way.
func Along(by vec) Push { return func(*nearest.Placed, mesh.Vert) vec { return by } }

// Outward pushes each along its normal.
func Outward(distance float64) Push {
	return func(s *nearest.Placed, v mesh.Vert) vec {
		var area vec
		for c := range s.Mesh.CornersAt(v) {
			area = area.Add(s.Mesh.VectorArea(s.Mesh.FaceOf(c)))
		}
		return geom.Unit(geom.AreaMap(&s.World).Mul3x1(area)).Mul(distance)
	}
}

// Inward pushes each half way to the mean of its neighbours. All the way would make ripples flip, and not fade.
func Inward(s *nearest.Placed, v mesh.Vert) vec {
	var around []vec
	for _, other := range deform.SmoothingNeighbours(s.Mesh, v) {
		around = append(around, s.Mesh.Position(other))
	}
	if around == nil {
		return vec{}
	}
	return geom.Direction(&s.World, geom.Mean(around).Sub(s.Mesh.Position(v))).Mul(0.5)
}
