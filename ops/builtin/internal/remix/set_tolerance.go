package remix

import (
	"fmt"

	"github.com/scorp/scorp/ops"
)

type setToleranceParams struct {
	Length float64 `arg:"required,positive" unit:"length" help:"how far a face may lie from the true shape"`
}

func init() {
	ops.Register(ops.Op[setToleranceParams]{
		Name:  "set_tolerance",
		Doc:   "Say how round new curved faces must be. It starts at 0.01 mm, or with no unit suits each part's size.",
		Group: group,

		Icon:    "ruler",
		Aliases: []string{"resolution", "precision"},
		Run:     setTolerance,
	})
}

func setTolerance(c *ops.Context, p setToleranceParams) error {
	c.SetTolerance(p.Length)
	c.Report(fmt.Sprintf("the tolerance is %g", p.Length))
	return nil
}
