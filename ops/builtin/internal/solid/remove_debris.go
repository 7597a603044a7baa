package solid

import (
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/ops"
)

type removeDebrisParams struct {
	Size float64 `default:"0.01" min:"0" max:"1" help:"parts smaller than this share of the largest go"`
}

func init() {
	ops.Register(ops.Op[removeDebrisParams]{
		Name:       "remove_debris",
		Doc:        "Remove stray scraps, repeated faces and faces with no area.",
		Group:      "Solid",
		Icon:       "sparkles",
		Aliases:    []string{"clean up"},
		Workspaces: ops.Print,
		Needs:      ops.Anything,
		Run:        removeDebris,
	})
}

func removeDebris(c *ops.Context, p removeDebrisParams) error {
	return mend(c, "%d faces removed", func(j *repair.Job, e *edit.Editor) int { return j.RemoveDebris(e, p.Size) })
}
