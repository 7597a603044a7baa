package topology

import (
	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/model/deform"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type smoothParams struct {
	Amount float64 `default:"0.5" min:"0" max:"1" help:"the share of the way that each goes"`
	Times  int     `default:"1" min:"1" max:"10000" help:"how often"`
}

func init() {
	ops.Register(ops.Op[smoothParams]{
		Name:    "smooth",
		Doc:     "Relax the selected vertices toward their neighbours.",
		Group:   "Mesh",
		Icon:    "waves",
		Aliases: []string{"relax"},
		Fits:    ops.Fits{Vertices: 4},
		Verb:    "smoothed",
		Needs:   ops.Anything,
		Keeps:   ops.Closed,
		Run:     smooth,
	})
}

func smooth(c *ops.Context, p smoothParams) error {
	return c.Reshape(c.Elements(scene.VertexMode), func(m *editor.Mesh) error {
		m.Leave(c.Selection().Mode(), m.Selected())
		return deform.Smooth(kit.Draft(m), m.SelectedVertices(), p.Amount, p.Times, c.Progress)
	})
}
