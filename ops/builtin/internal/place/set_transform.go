package place

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
)

type setTransformParams struct {
	Name     string      `arg:"required,pointed" means:"object" help:"the object"`
	Position *mgl64.Vec3 `unit:"length" help:"where its origin is"`
	Rotation *mgl64.Vec3 `unit:"angle" help:"degrees about x, then y, then z"`
	Scale    *mgl64.Vec3 `arg:"spread" unit:"factor" help:"its scale along its own axes"`
}

func init() {
	ops.Register(ops.Op[setTransformParams]{
		Name:     "set_transform",
		Doc:      "Set an object's position, rotation or scale, relative to its parent.",
		Group:    "Place",
		Verb:     "placed",
		Unlisted: true,
		Traits:   ops.WorldAxes,
		Run:      setTransform,
	})
}

func setTransform(c *ops.Context, p setTransformParams) error {
	h, err := c.Named(p.Name)
	if err != nil {
		return err
	}
	if p.Scale != nil && mgl64.Diag3(*p.Scale).Det() == 0 {
		return errFlat
	}
	o := c.Object(h)
	if p.Rotation != nil || p.Scale != nil {
		pose := geom.PoseOf(o.Transform)
		if p.Rotation != nil {
			pose.Rotation = *p.Rotation
		}
		if p.Scale != nil {
			pose.Scale = *p.Scale
		}
		o.Transform = pose.Matrix()
	}
	if p.Position != nil {
		o.Transform.SetCol(3, p.Position.Vec4(1))
	}
	c.Set(h, o)
	return nil
}
