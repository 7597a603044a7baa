package solid

import (
	"slices"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

type weldParams struct {
	Distance *float64 `min:"0" unit:"length" help:"how near; a millionth of the object if not given"`
}

func init() {
	ops.Register(ops.Op[weldParams]{
		Name:       "weld",
		Doc:        "Make one of vertices that are near each other. UV seams stay.",
		Group:      "Solid",
		Icon:       "merge",
		Aliases:    []string{"merge by distance", "remove doubles"},
		Fits:       ops.Fits{Vertices: 2},
		Workspaces: ops.Model | ops.Print,
		Needs:      ops.Anything,
		Run:        weld,
	})
}

func weld(c *ops.Context, p weldParams) error {
	chosen := c.Selection().Parts()
	return mend(c, "%d vertices welded", func(j *repair.Job, e *edit.Editor) int {
		verts := chosen[0].Vertices(e.Old)
		chosen = chosen[1:]
		if c.Selection().Mode() == scene.ObjectMode {
			verts = slices.Collect(e.Old.Verts())
		}
		if p.Distance == nil {
			return j.Weld(e, verts, 1000*e.Tolerance())
		}
		return j.Weld(e, verts, *p.Distance)
	})
}
