package builtin

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type selectEdgesParams struct {
	Direction *mgl64.Vec3 `unit:"direction" help:"keep those that run this way or the opposite"`
	Near      *mgl64.Vec3 `unit:"length" help:"keep only the one closest to this point"`
	Inside    *mesh.Box   `help:"keep those wholly inside this box"`
	Mode      string      `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
	Within    float64     `default:"0.5" min:"0" max:"90" unit:"angle" help:"how far an edge may be off the direction"`
}

func init() {
	ops.Register(ops.Op[selectEdgesParams]{
		Name:   "select_edges",
		Doc:    "Select the edges of the selected objects that pass every filter given.",
		Group:  "Select",
		Traits: ops.Selects | ops.WorldAxes,
		Run:    func(c *ops.Context, p selectEdgesParams) error { return p.filter().apply(c, p.Mode) },
	})
}

func (p selectEdgesParams) filter() filter[mesh.Edge] {
	aligned := alignedWith(p.Direction, p.Within)
	return filter[mesh.Edge]{
		mode: scene.EdgeMode, near: p.Near, inside: p.Inside,
		each: func(o *placed, f mesh.Face, yield func(mesh.Edge, []mesh.Vert)) {
			for c := range o.Corners(f) {
				e := o.EdgeAt(c)
				along := geom.Direction(&o.world, o.Position(e.B).Sub(o.Position(e.A)))
				if e.A != e.B && (aligned(along) || aligned(along.Mul(-1))) {
					o.verts = append(o.verts[:0], e.A, e.B)
					yield(e, o.verts)
				}
			}
		},
		distance: func(_ *placed, _ mesh.Edge, ends []mgl64.Vec3, to mgl64.Vec3) float64 {
			return geom.ClosestOnSegment(to, ends[0], ends[1]).Sub(to).Len()
		},
		part: func(edges []mesh.Edge) scene.Part { return scene.Part{Edges: edges} },
	}
}
