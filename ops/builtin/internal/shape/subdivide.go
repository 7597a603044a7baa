package shape

import (
	"github.com/scorp/scorp/internal/model/subdivide"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
)

type subdivideParams struct {
	Levels int `default:"1" min:"0" means:"levels" help:"how many times"`
}

func init() {
	ops.Register(ops.Op[subdivideParams]{
		Name:    "subdivide",
		Doc:     "Split triangles into four and other faces into quads, keeping the shape.",
		Group:   "Shape",
		Icon:    "grid-3x3",
		Aliases: []string{"tessellate", "split"},
		Fits:    ops.Fits{Faces: 7, Object: 2},
		Verb:    "subdivided",
		Needs:   ops.Objects | ops.Faces,
		Keeps:   ops.Closed,
		Run:     func(c *ops.Context, p subdivideParams) error { return kit.Subdivide(c, p.Levels, subdivide.Plain) },
	})
}
