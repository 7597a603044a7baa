package solid

import (
	"cmp"
	"math"

	"github.com/scorp/scorp/ops"
)

type fillHolesParams struct {
	MostEdges *int `min:"3" help:"leave holes with more edges than this"`
}

func init() {
	ops.Register(ops.Op[fillHolesParams]{
		Name:  "fill_holes",
		Doc:   "Close every hole.",
		Group: "Solid",
		Needs: ops.Anything,
		Keeps: ops.Closed,
		Run: func(c *ops.Context, p fillHolesParams) error {
			return mend(c, filling(*cmp.Or(p.MostEdges, new(math.MaxInt))))
		},
	})
}
