package selection

import (
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "select_everything",
		Doc:     "Select all the objects, or in the other modes all of the selected objects' elements.",
		Group:   "Select",
		Icon:    "square-dashed",
		Aliases: []string{"select all"},
		Traits:  ops.Selects,
		Run:     selectEverything,
	})
}

func selectEverything(c *ops.Context, _ struct{}) error {
	mode := c.Selection().Mode()
	if mode == scene.ObjectMode {
		selectObjects(c, "set", selectableObjects(c)...)
		return nil
	}
	if c.Selection().Len() == 0 {
		c.Select(scene.Select(mode, selectableObjects(c)...))
	}
	return reselect(c, mode, func(m *mesh.Mesh, _ scene.Part) scene.Part { return kit.Everything(m, mode) })
}
