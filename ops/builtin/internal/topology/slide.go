package topology

import (
	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/model/deform"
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
	return c.Reshape(c.Elements(scene.EdgeMode), func(m *editor.Mesh) error {
		return deform.Slide(kit.Draft(m), m.SelectedEdges(), p.Amount)
	})
}
