package kit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// NearestFace keeps only that of the faces of some parts which is nearest to a point.
func NearestFace(c *ops.Context, parts []scene.Part, to mgl64.Vec3) (nearest []scene.Part) {
	least := math.Inf(1)
	var polygon mesh.Polygon
	for _, part := range parts {
		o := place(c, part.Object)
		for _, f := range part.Faces {
			o.Triangulate(f, &polygon)
			at := func(i int32) mgl64.Vec3 { return geom.Point(&o.world, polygon.Points[i]) }
			for _, t := range polygon.Triangles {
				if distance := geom.DistanceToTriangle(to, at(t[0]), at(t[1]), at(t[2])); distance < least-o.slack {
					least = distance
					nearest = []scene.Part{{Object: part.Object, Faces: []mesh.Face{f}}}
				}
			}
		}
	}
	return nearest
}

// NearestEdge is NearestFace for edges.
func NearestEdge(c *ops.Context, parts []scene.Part, to mgl64.Vec3) (nearest []scene.Part) {
	least := math.Inf(1)
	for _, part := range parts {
		o := place(c, part.Object)
		at := func(v mesh.Vert) mgl64.Vec3 { return geom.Point(&o.world, o.Position(v)) }
		for _, e := range part.Edges {
			if distance := geom.ClosestOnSegment(to, at(e.A), at(e.B)).Sub(to).Len(); distance < least-o.slack {
				least = distance
				nearest = []scene.Part{{Object: part.Object, Edges: []mesh.Edge{e}}}
			}
		}
	}
	return nearest
}
