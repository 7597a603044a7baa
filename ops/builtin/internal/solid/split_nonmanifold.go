package solid

import (
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/ops"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:       "split_nonmanifold",
		Doc:        "Part the faces at edges that have more than two, and at pinched vertices.",
		Group:      "Solid",
		Icon:       "split",
		Workspaces: ops.Print,
		Needs:      ops.Anything,
		Keeps:      ops.Closed,
		Run:        splitNonmanifold,
	})
}

func splitNonmanifold(c *ops.Context, _ struct{}) error {
	return mend(c, "%d vertices split", (*repair.Job).Split)
}
