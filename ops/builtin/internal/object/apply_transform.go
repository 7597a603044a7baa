package object

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/ops"
)

type applyTransformParams struct {
	Position bool `default:"True" help:"its position too, which puts its origin at the world's"`
}

func init() {
	ops.Register(ops.Op[applyTransformParams]{
		Name:    "apply_transform",
		Doc:     "Work the rotation and scale of each selected object into its mesh.",
		Group:   "Object",
		Icon:    "check",
		Aliases: []string{"freeze", "reset transform"},
		Verb:    "applied the transform of",
		Needs:   ops.Objects,
		Keeps:   ops.Closed,
		Run:     applyTransform,
	})
}

func applyTransform(c *ops.Context, p applyTransformParams) error {
	for _, part := range c.Selection().Parts() {
		world := mgl64.Ident4()
		if !p.Position {
			world.SetCol(3, c.World(part.Object).Col(3))
		}
		rebase(c, part.Object, world)
	}
	return nil
}
