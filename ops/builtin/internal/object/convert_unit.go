package object

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type convertUnitParams struct {
	Name string `arg:"required" choices:"in,m,cm,mm,ft,um" help:"the unit that they were drawn in"`
}

func init() {
	ops.Register(ops.Op[convertUnitParams]{
		Name:       "convert_unit",
		Doc:        "Scale objects that were drawn in another unit. A scene with none takes millimetres.",
		Group:      "Print",
		Icon:       "scaling",
		Aliases:    []string{"inches", "metres", "too small"},
		Workspaces: ops.Model | ops.Print,
		Verb:       "scaled",
		Needs:      ops.Objects,
		Keeps:      ops.Closed,
		Traits:     ops.WorldAxes,
		Run:        convertUnit,
	})
}

func convertUnit(c *ops.Context, p convertUnitParams) error {
	c.SetUnit(cmp.Or(c.Unit(), "mm"))
	factor := scene.Unit(p.Name).Millimetres() / c.Unit().Millimetres()
	evenly := mgl64.Vec3{factor, factor, factor}
	_, err := c.Call("builtin.scale", ops.Arg("factor", evenly), ops.Arg("about", mgl64.Vec3{}))
	return err
}
