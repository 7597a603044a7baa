package selection

import (
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:   "select_seams",
		Doc:    "Select the edges that are marked as seams.",
		Group:  "Select",
		Needs:  ops.Anything,
		Traits: ops.Selects,
		Run:    selectSeams,
	})
}

func selectSeams(c *ops.Context, _ struct{}) error {
	return reselect(c, scene.EdgeMode, func(m *mesh.Mesh, _ scene.Part) (seams scene.Part) {
		for edge, data := range m.MarkedEdges() {
			if data.Seam && m.HasEdge(edge) {
				seams.Edges = append(seams.Edges, edge)
			}
		}
		return seams
	})
}
