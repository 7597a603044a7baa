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
		Name:    "select_more",
		Doc:     "Grow the selection by the elements that touch it.",
		Group:   "Select",
		Icon:    "expand",
		Aliases: []string{"grow"},
		Needs:   ops.Faces | ops.Edges | ops.Vertices,
		Repeats: true,
		Traits:  ops.Selects,
		Run:     selectMore,
	})
}

func selectMore(c *ops.Context, _ struct{}) error {
	mode := kit.ElementMode(c)
	return reselect(c, mode, func(m *mesh.Mesh, p scene.Part) scene.Part {
		round := scene.Part{Verts: p.Vertices(m)}
		if mode == scene.FaceMode {
			return scene.Part{Faces: round.FacesTouched(m)}
		}
		for _, v := range round.Verts {
			round.Edges = append(round.Edges, region.EdgesAt(m, v)...)
		}
		return scene.Part{Edges: round.Edges, Verts: round.Vertices(m)}
	})
}
