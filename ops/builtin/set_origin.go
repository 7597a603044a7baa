package builtin

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type setOriginParams struct {
	To string      `default:"centre" choices:"centre,bottom,world" help:"the middle of the selection, the middle of its underside, or the world's origin"`
	At *mgl64.Vec3 `unit:"length" help:"a point to use instead"`
}

func init() {
	ops.Register(ops.Op[setOriginParams]{
		Name:   "set_origin",
		Doc:    "Move the point that each selected object is placed by, and leave the object where it is.",
		Group:  "Object",
		Verb:   "set the origin of",
		Needs:  ops.Anything,
		Keeps:  ops.Closed,
		Traits: ops.WorldAxes,
		Run: func(c *ops.Context, p setOriginParams) error {
			for _, part := range c.Selection().Parts() {
				world := c.World(part.Object)
				box := c.Bounds(part.Object)
				if c.Selection().Mode() != scene.ObjectMode {
					box = c.SelectionBox()
				}
				origin := box.Centre()
				switch {
				case p.At != nil:
					origin = *p.At
				case p.To == "world" || box.Empty():
					origin = mgl64.Vec3{}
				case p.To == "bottom":
					origin[1] = box.Min[1]
				}
				world.SetCol(3, origin.Vec4(1))
				rebase(c, part.Object, world)
			}
			return nil
		},
	})
}

// rebase gives an object another transform, and changes its mesh and its children so that nothing moves.
func rebase(c *ops.Context, h scene.Handle, world mgl64.Mat4) {
	change := geom.Relative(world, c.World(h))
	if change == mgl64.Ident4() {
		return
	}
	rebased := c.Object(h)
	rebased.Mesh = edit.Transformed(rebased.Mesh, change)
	rebaseRig(c, &rebased, change)
	c.Set(h, rebased)
	c.SetWorld(h, world)
	for child, o := range c.Objects() {
		if o.Parent == h {
			o.Transform = change.Mul4(o.Transform)
			c.Set(child, o)
		}
	}
}
