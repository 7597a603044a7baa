package selection

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/ops"
)

func init() {
	ops.RegisterQuery(ops.Query[struct{}, mgl64.Vec3]{
		Name:  "selection_centre",
		Doc:   "Return the middle of the selection's box.",
		Needs: ops.Anything,
		Run:   func(c *ops.QueryContext, _ struct{}) (mgl64.Vec3, error) { return c.SelectionBox().Centre(), nil },
	})
}
