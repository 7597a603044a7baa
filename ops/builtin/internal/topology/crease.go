package topology

import (
	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/ops"
)

type creaseParams struct {
	Amount float64 `default:"1" min:"0" max:"1" help:"1 stays sharp, and 0 is no crease"`
}

func init() {
	ops.Register(ops.Op[creaseParams]{
		Name:    "crease",
		Doc:     "Keep the selected edges sharp under smooth subdivision.",
		Group:   "Mesh",
		Icon:    "waves",
		Aliases: []string{"sharp"},
		Fits:    ops.Fits{Edges: 3},
		Verb:    "creased",
		Needs:   ops.Edges,
		Keeps:   ops.Closed | ops.Volume,
		Run:     crease,
	})
}

func crease(c *ops.Context, p creaseParams) error {
	return c.Reshape(c.Selection().Parts(), func(m *editor.Mesh) error {
		for _, edge := range m.SelectedEdges() {
			m.SetCrease(edge, p.Amount)
		}
		return nil
	})
}
