package object

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/layout"
	"github.com/scorp/scorp/internal/motion/rig"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type setOriginParams struct {
	To string      `default:"centre" choices:"centre,bottom,world" help:"the middle of the selection, the middle of its underside, or the world's origin"`
	At *mgl64.Vec3 `unit:"length" help:"a point to use instead"`
}

func init() {
	ops.Register(ops.Op[setOriginParams]{
		Name:    "set_origin",
		Doc:     "Move the point that each selected object is placed by, and leave the object where it is.",
		Group:   "Object",
		Icon:    "crosshair",
		Aliases: []string{"pivot"},
		Verb:    "set the origin of",
		Needs:   ops.Anything,
		Keeps:   ops.Closed,
		Traits:  ops.WorldAxes,
		Run:     setOrigin,
	})
}

func setOrigin(c *ops.Context, p setOriginParams) error {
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
}

// rebase gives an object another transform, and changes its mesh and its children so that nothing moves.
func rebase(c *ops.Context, h scene.Handle, world mgl64.Mat4) {
	change := geom.Relative(world, c.World(h))
	if change == mgl64.Ident4() {
		return
	}
	rebased := layout.Rebased(c, h, change)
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

// rebaseRig keeps the skin and the levels of detail of o in step with a change that is worked into its mesh.
func rebaseRig(c *ops.Context, o *scene.Object, change mgl64.Mat4) {
	if rig.Placed(*o) {
		c.Warn("the clips of " + o.Name + " now move it about its new origin and axes")
	}
	if o.Skin != nil && o.Skin.Rests != nil {
		o.Skin = &scene.Skin{Bones: o.Skin.Bones, Rests: slices.Clone(o.Skin.Rests)}
		for i, rest := range o.Skin.Rests {
			o.Skin.Rests[i] = change.Mul4(rest)
		}
	}
	if d := o.Details; d != nil {
		o.Details = &scene.Details{Box: d.Box.Transformed(change), Stale: d.Stale}
		for _, l := range d.Levels {
			l.Mesh = edit.Transformed(l.Mesh, change)
			o.Details.Levels = append(o.Details.Levels, l)
		}
	}
}
