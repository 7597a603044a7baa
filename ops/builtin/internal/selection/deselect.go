package selection

import (
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "deselect",
		Doc:     "Select nothing, and stay in the same mode.",
		Group:   "Select",
		Icon:    "square-dashed",
		Aliases: []string{"select none"},
		Traits:  ops.Selects,
		Run:     deselect,
	})
}

func deselect(c *ops.Context, _ struct{}) error {
	c.Select(scene.Select(c.Selection().Mode()))
	c.Report("selected nothing")
	return nil
}
