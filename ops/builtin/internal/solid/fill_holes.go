package solid

import (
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
		Run:   fillHoles,
	})
}

func fillHoles(c *ops.Context, p fillHolesParams) error {
	if p.MostEdges == nil {
		return mend(c, filling(math.MaxInt))
	}
	return mend(c, filling(*p.MostEdges))
}
