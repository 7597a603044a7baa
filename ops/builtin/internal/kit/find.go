package kit

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

// Cone is the directions within some degrees of one. With none it is all of them.
type Cone struct {
	Direction *mgl64.Vec3
	Degrees   float64
}

func (c Cone) test() func(mgl64.Vec3) bool {
	if c.Direction == nil {
		return func(mgl64.Vec3) bool { return true }
	}
	unit := geom.Unit(*c.Direction)
	leastCosine := math.Cos(mgl64.DegToRad(c.Degrees)) - 1e-14
	return func(v mgl64.Vec3) bool { return v != (mgl64.Vec3{}) && geom.Unit(v).Dot(unit) >= leastCosine }
}

// FindFaces gives, for each object, the faces in a region whose normals are in a cone.
func FindFaces(c *ops.Context, objects []scene.Handle, where Region, normals Cone) []scene.Part {
	isFacing := normals.test()
	var polygon mesh.Polygon
	return filter[mesh.Face]{
		Region: where,
		each: func(o *placed, f mesh.Face, yield func(mesh.Face, []mesh.Vert)) {
			if normals.Direction == nil || isFacing(o.areaMap.Mul3x1(o.VectorArea(f))) {
				o.verts = o.AppendVerts(o.verts[:0], f)
				yield(f, o.verts)
			}
		},
		distance: func(o *placed, f mesh.Face, points []mgl64.Vec3, to mgl64.Vec3) float64 {
			least := math.Inf(1)
			o.Triangulate(f, &polygon)
			for _, t := range polygon.Triangles {
				least = min(least, geom.DistanceToTriangle(to, points[t[0]], points[t[1]], points[t[2]]))
			}
			return least
		},
		part: func(faces []mesh.Face) scene.Part { return scene.Part{Faces: faces} },
	}.find(c, objects)
}

// FindEdges gives, for each object, the edges in a region that run either way along a cone.
func FindEdges(c *ops.Context, objects []scene.Handle, where Region, directions Cone) []scene.Part {
	isAligned := directions.test()
	return filter[mesh.Edge]{
		Region: where,
		each: func(o *placed, f mesh.Face, yield func(mesh.Edge, []mesh.Vert)) {
			for c := range o.Corners(f) {
				e := o.EdgeAt(c)
				along := geom.Direction(&o.world, o.Position(e.B).Sub(o.Position(e.A)))
				if e.A != e.B && (isAligned(along) || isAligned(along.Mul(-1))) {
					o.verts = append(o.verts[:0], e.A, e.B)
					yield(e, o.verts)
				}
			}
		},
		distance: func(_ *placed, _ mesh.Edge, ends []mgl64.Vec3, to mgl64.Vec3) float64 {
			return geom.ClosestOnSegment(to, ends[0], ends[1]).Sub(to).Len()
		},
		part: func(edges []mesh.Edge) scene.Part { return scene.Part{Edges: edges} },
	}.find(c, objects)
}

// FindVertices gives, for each object, the vertices in a region.
func FindVertices(c *ops.Context, objects []scene.Handle, where Region) []scene.Part {
	if where == (Region{}) { // which needs no search through the faces
		parts := make([]scene.Part, len(objects))
		for i, h := range objects {
			m := c.Object(h).Mesh
			parts[i] = scene.Part{Object: h, Verts: slices.AppendSeq(make([]mesh.Vert, 0, m.Counts().Verts), m.Verts())}
		}
		return parts
	}
	return filter[mesh.Vert]{
		Region: where,
		each: func(o *placed, f mesh.Face, yield func(mesh.Vert, []mesh.Vert)) {
			o.verts = o.AppendVerts(o.verts[:0], f)
			for i, v := range o.verts {
				yield(v, o.verts[i:i+1])
			}
		},
		distance: func(_ *placed, _ mesh.Vert, points []mgl64.Vec3, to mgl64.Vec3) float64 {
			return points[0].Sub(to).Len()
		},
		part: func(verts []mesh.Vert) scene.Part { return scene.Part{Verts: verts} },
	}.find(c, objects)
}
