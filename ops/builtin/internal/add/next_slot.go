package add

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/ops"
)

func init() {
	ops.RegisterQuery(ops.Query[struct{}, mgl64.Vec3]{
		Name: "next_slot",
		Doc:  "Give the place on the floor for the next object that a key or a menu adds.",
		Run:  nextSlot,
	})
}

func nextSlot(c *ops.QueryContext, _ struct{}) (mgl64.Vec3, error) {
	const spacing, perRow = 1.6, 5
	n := c.Numbered()
	return mgl64.Vec3{spacing * float64(n%perRow-1), 0.5, -spacing * float64(n/perRow)}, nil
}
