package remix

import (
	"errors"
	"strings"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type setSizeParams struct {
	Length float64 `arg:"required,positive" unit:"length" help:"what its size is to be"`
	Axis   string  `default:"x" choices:"x,y,z" help:"which of its own axes that is along"`
	Scale  bool    `help:"scale it, where else a part with holes or walls is stretched"`
}

func init() {
	ops.Register(ops.Op[setSizeParams]{
		Name:     "set_size",
		Doc:      "Bring the selected objects to a size along one of their axes.",
		Group:    group,
		Icon:     "ruler",
		Verb:     "resized",
		Needs:    ops.Objects,
		Keeps:    ops.Closed,
		Unlisted: true,
		Traits:   ops.WorldAxes,
		Run:      setSize,
	})
}

func setSize(c *ops.Context, p setSizeParams) error {
	axis := strings.Index("xyz", p.Axis)
	objects := kit.SelectedObjects(c)
	for _, h := range objects {
		o := c.Object(h)
		along := c.World(h).Col(axis).Vec3()
		size := o.Mesh.Box().Size()[axis] * along.Len()
		if !(size > 0) {
			return errors.New(o.Name + " is flat along that axis")
		}
		suits, err := suitsStretch(c, h, axis)
		if err != nil {
			return err
		}
		if p.Scale || !suits {
			o.Transform.SetCol(axis, o.Transform.Col(axis).Mul(p.Length/size))
			c.Set(h, o)
			continue
		}
		c.Select(scene.SelectObjects(h))
		if err := stretch(c, stretchParams{Distance: p.Length - size, Normal: new(geom.Unit(along))}); err != nil {
			return err
		}
	}
	c.Select(scene.SelectObjects(objects...))
	return nil
}

// suitsStretch is false where scaling would spoil nothing, or is what is meant, as for a prop.
func suitsStretch(c *ops.Context, h scene.Handle, axis int) (bool, error) {
	if c.Unit() == "m" || !c.Object(h).Mesh.Counts().Closed() {
		return false, nil
	}
	part, err := partOf(c, h)
	if err != nil {
		return false, err
	}
	return part.SuitsStretch(geom.Unit(c.World(h).Col(axis).Vec3())), nil
}
