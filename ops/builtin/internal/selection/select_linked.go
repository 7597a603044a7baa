package selection

import (
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "select_linked",
		Doc:     "Select the whole of each shell that has something selected.",
		Group:   "Select",
		Icon:    "link",
		Aliases: []string{"connected", "island"},
		Needs:   ops.Faces | ops.Edges | ops.Vertices,
		Traits:  ops.Selects,
		Run:     selectLinked,
	})
}

func selectLinked(c *ops.Context, _ struct{}) error {
	mode := kit.ElementMode(c)
	return reselect(c, mode, func(m *mesh.Mesh, p scene.Part) scene.Part {
		return kit.PartsOf(m, mode, region.Linked(m, p.FacesTouched(m)))
	})
}
