package selection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type selectVerticesParams struct {
	Near   *mgl64.Vec3 `unit:"length" means:"near" help:"keep only the one closest to this point"`
	Inside *mesh.Box   `help:"keep those wholly inside this box"`
	Mode   string      `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
}

func init() {
	ops.Register(ops.Op[selectVerticesParams]{
		Name:   "select_vertices",
		Doc:    "Select the vertices of the selected objects that pass every filter given.",
		Group:  "Select",
		Traits: ops.Selects | ops.WorldAxes,
		Run:    selectVertices,
	})
}

func selectVertices(c *ops.Context, p selectVerticesParams) error {
	objects := kit.SelectedObjects(c)
	if len(objects) == 0 {
		return errNoObject
	}
	found := kit.FindVertices(c, objects, kit.Region{Near: p.Near, Inside: p.Inside})
	selectElements(c, scene.VertexMode, p.Mode, found...)
	return nil
}
