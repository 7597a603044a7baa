package solid

import (
	"math"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/ops"
)

type fillHolesParams struct {
	MostEdges *int `min:"3" help:"leave holes with more edges than this"`
}

func init() {
	ops.Register(ops.Op[fillHolesParams]{
		Name:       "fill_holes",
		Doc:        "Close every hole.",
		Group:      "Solid",
		Icon:       "bandage",
		Aliases:    []string{"close", "patch"},
		Fits:       ops.Fits{Object: 3},
		Workspaces: ops.Print,
		Needs:      ops.Anything,
		Keeps:      ops.Closed,
		Run:        fillHoles,
	})
}

func fillHoles(c *ops.Context, p fillHolesParams) error {
	mostEdges := math.MaxInt
	if p.MostEdges != nil {
		mostEdges = *p.MostEdges
	}
	return mend(c, "%d holes filled", func(j *repair.Job, e *edit.Editor) int { return j.FillHoles(e, mostEdges) })
}
