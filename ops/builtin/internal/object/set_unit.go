package object

import (
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type setUnitParams struct {
	Name string `arg:"required" choices:"mm,cm,m,in,ft,um,none" help:"the unit"`
}

func init() {
	ops.Register(ops.Op[setUnitParams]{
		Name:    "set_unit",
		Doc:     "Say what length the number 1 stands for. No number changes.",
		Group:   "Edit",
		Icon:    "ruler",
		Aliases: []string{"millimetres", "inches", "metres"},
		Run:     setUnit,
	})
}

func setUnit(c *ops.Context, p setUnitParams) error {
	if p.Name == "none" {
		c.SetUnit("")
	} else {
		c.SetUnit(scene.Unit(p.Name))
	}
	c.Report("the unit is " + p.Name)
	return nil
}
