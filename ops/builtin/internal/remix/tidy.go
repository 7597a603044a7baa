package remix

import (
	"github.com/scorp/scorp/internal/model/direct"
	"github.com/scorp/scorp/ops"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:  "tidy",
		Doc:   "Merge the triangles of each flat surface into polygons.",
		Group: group,

		Icon:    "sparkles",
		Aliases: []string{"simplify", "clean up"},
		Verb:    "tidied",
		Needs:   ops.Objects | ops.Faces,
		Keeps:   ops.Closed,
		Run:     tidy,
	})
}

func tidy(c *ops.Context, _ struct{}) error {
	return changeEach(c, selectedOrWhole(c), (*direct.Part).Tidy)
}
