package object

import (
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type clearParentParams struct {
	Names []string `arg:"rest,pointed" help:"the objects; the selected ones if none"`
}

func init() {
	ops.Register(ops.Op[clearParentParams]{
		Name:    "clear_parent",
		Doc:     "Take objects out from under their parent. They stay where they are.",
		Group:   "Object",
		Icon:    "list-tree",
		Aliases: []string{"unparent"},
		Keeps:   ops.Closed | ops.Volume,
		Run:     clearParent,
	})
}

func clearParent(c *ops.Context, p clearParentParams) error {
	return reparent(c, p.Names, scene.None, "at the top level")
}
