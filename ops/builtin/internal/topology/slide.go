package topology

import (
	"github.com/scorp/scorp/internal/model/deform"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type slideParams struct {
	Amount float64 `arg:"required" min:"-0.999" max:"0.999" help:"the share of the way to the next loop; the sign picks the side"`
}

func init() {
	ops.Register(ops.Op[slideParams]{
		Name:    "slide",
		Doc:     "Move the selected loops of edges along the faces beside them.",
		Group:   "Mesh",
		Icon:    "move",
		Aliases: []string{"edge slide"},
		Fits:    ops.Fits{Edges: 4},
		Verb:    "slid",
		Needs:   ops.Edges,
		Keeps:   ops.Closed,
		Run:     slide,
	})
}

func slide(c *ops.Context, p slideParams) error {
	return kit.ReshapeSelected(c, scene.EdgeMode, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		return part, deform.Slide(e, part.Edges, p.Amount)
	})
}
