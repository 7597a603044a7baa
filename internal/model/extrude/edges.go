package extrude

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/mesh"
)

var errNotOpen = errors.New("select open edges, which have a face on one side only, or else faces")

// boundaryCorners returns the one corner along each edge, sorted.
func boundaryCorners(e *edit.Editor, edges []mesh.Edge) (corners []mesh.Corner, err error) {
	for _, edge := range edges {
		c, ok := e.BoundaryCorner(edge)
		if !ok {
			return nil, errNotOpen
		}
		corners = append(corners, c)
	}
	slices.Sort(corners)
	return corners, nil
}

// Edges draws a new face out of each open edge, and returns the far edges. With no direction, each continues the face
// that it bounds.
func Edges(e *edit.Editor, edges []mesh.Edge, distance float64, direction mgl64.Vec3) (far []mesh.Edge, err error) {
	corners, err := boundaryCorners(e, edges)
	if err != nil {
		return nil, err
	}
	outwards := map[mesh.Vert][]vec{} // the outward normal of each edge at a vertex, in the plane of its face
	for _, c := range corners {
		outward := geom.Unit(e.EdgeVector(c).Cross(e.FaceNormal(e.Old.FaceOf(c))))
		for _, v := range e.Ends(c) {
			outwards[v] = append(outwards[v], outward)
		}
	}
	given := geom.Unit(e.Direction(direction))
	offsetOf := func(v mesh.Vert) vec {
		if given != (vec{}) {
			return given.Mul(distance)
		}
		normals := outwards[v]
		return geom.Mitre(normals[0], normals[len(normals)-1]).Mul(distance)
	}
	farVerts := map[mesh.Vert]mesh.Vert{}
	farCorner := func(c mesh.Corner) edit.Corner {
		v := e.Old.VertOf(c)
		if _, ok := farVerts[v]; !ok {
			farVerts[v] = e.AddVertAtOffset(v, offsetOf(v))
		}
		return edit.Corner{Vert: farVerts[v], Data: e.Old.CornerData(c)}
	}

	e.SetRole("side")
	for _, c := range corners {
		next := e.Old.Next(c)
		from, to := farCorner(c), farCorner(next)
		from.Data.UV = unfolded(e, c, c, e.Vector(e.Old.VertOf(c), from.Vert))
		to.Data.UV = unfolded(e, c, next, e.Vector(e.Old.VertOf(next), to.Vert))
		e.AddInNewPlane(e.Old.FaceOf(c), e.OldCorner(next), e.OldCorner(c), from, to)
		far = append(far, mesh.EdgeOf(from.Vert, to.Vert))
	}
	return far, nil
}
