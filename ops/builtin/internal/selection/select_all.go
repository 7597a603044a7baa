package selection

import (
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type selectAllParams struct {
	Mode string `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
}

func init() {
	ops.Register(ops.Op[selectAllParams]{
		Name:     "select_all",
		Doc:      "Select every object that is neither hidden nor locked.",
		Group:    "Select",
		Unlisted: true,
		Traits:   ops.Selects,
		Run:      selectAll,
	})
}

func selectAll(c *ops.Context, p selectAllParams) error {
	selectObjects(c, p.Mode, selectableObjects(c)...)
	return nil
}

func selectableObjects(c *ops.Context) (parts []scene.Part) {
	for h, o := range c.Objects() {
		if c.Visible(h) && !o.Locked {
			parts = append(parts, scene.Part{Object: h})
		}
	}
	return parts
}
