package object

import (
	"fmt"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type setParentParams struct {
	Parent string   `arg:"required" means:"object" help:"the name of the object to put them under"`
	Names  []string `arg:"pointed" means:"object" help:"the objects; the selected ones if none"`
}

func init() {
	ops.Register(ops.Op[setParentParams]{
		Name:    "set_parent",
		Doc:     "Put the selected objects under another, so that they move with it. They stay where they are.",
		Group:   "Object",
		Icon:    "list-tree",
		Aliases: []string{"group"},
		Keeps:   ops.Closed | ops.Volume,
		Run:     setParent,
	})
}

func setParent(c *ops.Context, p setParentParams) error {
	parent, err := c.Named(p.Parent)
	if err != nil {
		return err
	}
	return reparent(c, p.Names, parent, "under "+p.Parent)
}

func reparent(c *ops.Context, names []string, parent scene.Handle, where string) error {
	objects, err := kit.NamedOrSelected(c, names)
	if err != nil {
		return err
	}
	for _, h := range objects {
		o := c.Object(h)
		world := c.World(h)
		for above := parent; above != scene.None; above = c.Object(above).Parent {
			if above == h {
				return fmt.Errorf("%s cannot go under itself", o.Name)
			}
		}
		o.Parent = parent
		c.Set(h, o)
		c.SetWorld(h, world)
	}
	c.Report("put " + command.NameObjects(c, objects) + " " + where)
	return nil
}
