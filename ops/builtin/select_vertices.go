package builtin

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type selectVerticesParams struct {
	Near   *mgl64.Vec3 `unit:"length" help:"keep only the one closest to this point"`
	Inside *mesh.Box   `help:"keep those wholly inside this box"`
	Mode   string      `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
}

func init() {
	ops.Register(ops.Op[selectVerticesParams]{
		Name:   "select_vertices",
		Doc:    "Select the vertices of the selected objects that pass every filter given.",
		Group:  "Select",
		Traits: ops.Selects | ops.WorldAxes,
		Run:    func(c *ops.Context, p selectVerticesParams) error { return p.filter().apply(c, p.Mode) },
	})
}

func (p selectVerticesParams) filter() filter[mesh.Vert] {
	return filter[mesh.Vert]{
		mode: scene.VertexMode, near: p.Near, inside: p.Inside,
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
	}
}
