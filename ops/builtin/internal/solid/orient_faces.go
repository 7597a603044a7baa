package solid

import (
	"github.com/scorp/scorp/internal/model/repair"
	"github.com/scorp/scorp/ops"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:       "orient_faces",
		Doc:        "Turn every face to look outward.",
		Group:      "Solid",
		Icon:       "refresh-cw",
		Aliases:    []string{"recalculate normals"},
		Workspaces: ops.Print,
		Needs:      ops.Anything,
		Keeps:      ops.Closed,
		Run:        orientFaces,
	})
}

func orientFaces(c *ops.Context, _ struct{}) error {
	return mend(c, "%d faces turned", (*repair.Job).Orient)
}
