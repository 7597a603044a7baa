package builtin

import (
	"fmt"

	"github.com/scorp/scorp/internal/command"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type setParentParams struct {
	Names  []string `arg:"rest,pointed" help:"the objects; the selected ones if none"`
	Parent *string  `help:"the object to put them under; the top level if not given"`
}

func init() {
	ops.Register(ops.Op[setParentParams]{
		Name:     "set_parent",
		Doc:      "Put objects under another, so that they move with it. They stay where they are.",
		Group:    "Object",
		Keeps:    ops.Closed | ops.Volume,
		Unlisted: true,
		Run:      setParent,
	})
}

func setParent(c *ops.Context, p setParentParams) error {
	objects, err := namedOrSelected(c, p.Names)
	parent, where := scene.None, "at the top level"
	if err == nil && p.Parent != nil {
		parent, err = c.Named(*p.Parent)
		where = "under " + *p.Parent
	}
	if err != nil {
		return err
	}
	for _, h := range objects {
		o, world := c.Object(h), c.World(h)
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
