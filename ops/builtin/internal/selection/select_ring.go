package selection

import (
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:   "select_ring",
		Doc:    "Extend the selected edges to those opposite them, across each run of quads.",
		Group:  "Select",
		Needs:  ops.Edges,
		Traits: ops.Selects,
		Run:    selectRing,
	})
}

func selectRing(c *ops.Context, _ struct{}) error {
	return reselect(c, scene.EdgeMode, func(m *mesh.Mesh, p scene.Part) scene.Part {
		return scene.Part{Edges: region.Rings(m, p.Edges)}
	})
}
