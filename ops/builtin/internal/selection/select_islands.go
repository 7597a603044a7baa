package selection

import (
	"slices"

	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:       "select_islands",
		Doc:        "Select the whole of each UV island that has something selected.",
		Group:      "Select",
		Icon:       "map",
		Workspaces: ops.Texture,
		Needs:      ops.Faces | ops.Edges | ops.Vertices,
		Traits:     ops.Selects,
		Run: func(c *ops.Context, _ struct{}) error {
			return reselect(c, scene.FaceMode, func(m *mesh.Mesh, p scene.Part) scene.Part {
				return scene.Part{Faces: slices.Concat(uvs.Islands(m, p.FacesTouched(m))...)}
			})
		},
	})
}
