package selection

import (
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "select_inverse",
		Doc:     "Select what is not selected, in place of what is.",
		Group:   "Select",
		Icon:    "square-dashed",
		Aliases: []string{"invert"},
		Traits:  ops.Selects,
		Run:     selectInverse,
	})
}

func selectInverse(c *ops.Context, _ struct{}) error {
	mode := c.Selection().Mode()
	if mode == scene.ObjectMode {
		selectObjects(c, "toggle", selectableObjects(c)...)
		return nil
	}
	return reselect(c, mode, func(m *mesh.Mesh, p scene.Part) scene.Part {
		return combine(kit.Everything(m, mode), p, keeps["remove"])
	})
}
