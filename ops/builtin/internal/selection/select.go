package selection

import (
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type selectParams struct {
	Names []string `arg:"rest" help:"the objects; none selects nothing"`
	Mode  string   `default:"set" choices:"set,add,remove,toggle" help:"how to combine with what is selected"`
}

func init() {
	ops.Register(ops.Op[selectParams]{
		Name:     "select",
		Doc:      "Select objects by name.",
		Group:    "Select",
		Unlisted: true,
		Traits:   ops.Selects,
		Run:      selectNamed,
	})
}

func selectNamed(c *ops.Context, p selectParams) error {
	found := make([]scene.Part, len(p.Names))
	for i, name := range p.Names {
		var err error
		if found[i].Object, err = c.Named(name); err != nil {
			return err
		}
	}
	selectObjects(c, p.Mode, found...)
	return nil
}
