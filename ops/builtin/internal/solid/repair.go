package solid

import (
	"math"

	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/ops"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:  "repair",
		Doc:   "Weld cracks, remove debris, part tangles, turn faces outward and fill holes.",
		Group: "Solid",
		Needs: ops.Anything,
		Run:   runRepair,
	})
}

func runRepair(c *ops.Context, _ struct{}) error {
	// A shell is known to be inside out, or a scrap, only once it is closed, so the last steps come again.
	return mend(c,
		welding(repair.WeldCracks), clearing(0.01), orienting, splitting(true), filling(math.MaxInt),
		clearing(0.01), splitting(true), filling(math.MaxInt), orienting)
}
