package builtin

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type selectFacesParams struct {
	Normal *mgl64.Vec3 `unit:"direction" help:"keep those that face this way"`
	Near   *mgl64.Vec3 `unit:"length" help:"keep only the one closest to this point"`
	Inside *mesh.Box   `help:"keep those wholly inside this box"`
	Mode   string      `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	Within float64     `default:"0.5" min:"0" max:"180" unit:"angle" help:"how far a face may be off the normal"`
}

func init() {
	ops.Register(ops.Op[selectFacesParams]{
		Name:   "select_faces",
		Doc:    "Select the faces of the selected objects that pass every filter given.",
		Group:  "Select",
		Traits: ops.Selects | ops.WorldAxes,
		Run:    func(c *ops.Context, p selectFacesParams) error { return p.filter().apply(c, p.Mode) },
	})
}

func (p selectFacesParams) filter() filter[mesh.Face] {
	facing := alignedWith(p.Normal, p.Within)
	var polygon mesh.Polygon
	return filter[mesh.Face]{
		mode: scene.FaceMode, near: p.Near, inside: p.Inside,
		each: func(o *placed, f mesh.Face, yield func(mesh.Face, []mesh.Vert)) {
			if p.Normal == nil || facing(o.areaMap.Mul3x1(o.VectorArea(f))) {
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
	}
}
