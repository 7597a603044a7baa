package extrude

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

var errNotOpen = errors.New("select open edges, which have a face on one side only, or else faces")

// borders returns the corner along each edge, in order.
func borders(e *edit.Editor, edges []mesh.Edge) (corners []mesh.Corner, err error) {
	for _, edge := range edges {
		c, open := e.Border(edge)
		if !open {
			return nil, errNotOpen
		}
		corners = append(corners, c)
	}
	slices.Sort(corners)
	return corners, nil
}

// Edges draws a new face out of each open edge, and returns the far edges. With no direction, each carries on the face
// that it bounds.
func Edges(e *edit.Editor, edges []mesh.Edge, distance float64, direction mgl64.Vec3) (far []mesh.Edge, err error) {
	corners, err := borders(e, edges)
	ways := map[mesh.Vert][]mgl64.Vec3{}
	tips := map[mesh.Vert]mesh.Vert{}
	for _, c := range corners {
		ends := e.Ends(c)
		for _, v := range ends {
			ways[v] = append(ways[v], geom.Unit(e.Reach(ends[0], ends[1]).Cross(e.Facing(e.Old.FaceOf(c)))))
		}
	}
	tip := func(c mesh.Corner) edit.Spot {
		v := e.Old.VertOf(c)
		if _, ok := tips[v]; !ok {
			tips[v] = e.Offshoot(v, cmp.Or(geom.Unit(e.Direction(direction)), geom.Mitre(ways[v][0], ways[v][len(ways[v])-1])).Mul(distance))
		}
		return edit.Spot{Vert: tips[v], Data: e.Old.CornerData(c)}
	}
	e.SetRole("side")
	for _, c := range corners {
		next := e.Old.Next(c)
		e.Grow(e.Old.FaceOf(c), e.Spot(next), e.Spot(c), tip(c), tip(next))
		far = append(far, mesh.EdgeOf(tip(c).Vert, tip(next).Vert))
	}
	return far, err
}
