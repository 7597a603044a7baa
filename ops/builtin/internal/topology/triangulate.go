package topology

import (
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "triangulate",
		Doc:     "Split the selected faces into triangles.",
		Group:   "Mesh",
		Icon:    "triangle",
		Aliases: []string{"triangles"},
		Verb:    "triangulated",
		Needs:   ops.Objects | ops.Faces,
		Keeps:   ops.Closed | ops.Volume,
		Run:     triangulate,
	})
}

func triangulate(c *ops.Context, _ struct{}) error {
	return kit.Triangulate(c)
}
