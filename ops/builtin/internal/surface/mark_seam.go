package surface

import (
	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/ops"
)

type markSeamParams struct {
	On bool `default:"True" help:"mark them, or clear the mark"`
}

func init() {
	ops.Register(ops.Op[markSeamParams]{
		Name:       "mark_seam",
		Doc:        "Make the selected edges cuts for unwrap.",
		Group:      "Surface",
		Icon:       "scissors",
		Aliases:    []string{"uv cut"},
		Fits:       ops.Fits{Edges: 9},
		Workspaces: ops.Texture,
		Pinned:     true,
		Verb:       "marked seams of",
		Needs:      ops.Edges,
		Keeps:      ops.Closed | ops.Volume,
		Run:        markSeam,
	})
}

func markSeam(c *ops.Context, p markSeamParams) error {
	return c.Reshape(c.Selection().Parts(), func(m *editor.Mesh) error {
		for _, edge := range m.SelectedEdges() {
			m.SetSeam(edge, p.On)
		}
		return nil
	})
}
