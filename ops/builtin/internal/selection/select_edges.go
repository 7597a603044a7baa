package selection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type selectEdgesParams struct {
	Direction *mgl64.Vec3 `unit:"direction" help:"keep those that run this way or the opposite"`
	Near      *mgl64.Vec3 `unit:"length" means:"near" help:"keep only the one closest to this point"`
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
		Run:    selectEdges,
	})
}

func selectEdges(c *ops.Context, p selectEdgesParams) error {
	objects := kit.SelectedObjects(c)
	if len(objects) == 0 {
		return errNoObject
	}
	cone := kit.Cone{Direction: p.Direction, Degrees: p.Within}
	found := kit.FindEdges(c, objects, kit.Region{Near: p.Near, Inside: p.Inside}, cone)
	selectElements(c, scene.EdgeMode, p.Mode, found...)
	return nil
}
