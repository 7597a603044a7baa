package selection

import (
	"slices"

	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "select_less",
		Doc:     "Shrink the selection by the elements on its border.",
		Group:   "Select",
		Needs:   ops.Faces | ops.Edges | ops.Vertices,
		Repeats: true,
		Traits:  ops.Selects,
		Run:     selectLess,
	})
}

func selectLess(c *ops.Context, _ struct{}) error {
	mode := kit.ElementMode(c)
	return reselect(c, mode, func(m *mesh.Mesh, p scene.Part) scene.Part {
		hasFace, hasVert := kit.Among(p.Faces), kit.Among(p.Verts)
		return kit.Within(m, p, func(v mesh.Vert) bool {
			if mode == scene.FaceMode {
				return !slices.ContainsFunc(slices.Collect(m.CornersAt(v)), func(c mesh.Corner) bool { return !hasFace(m.FaceOf(c)) })
			}
			return !slices.ContainsFunc(region.EdgesAt(m, v), func(e mesh.Edge) bool {
				_, hasEdge := slices.BinarySearchFunc(p.Edges, e, mesh.Edge.Compare)
				return !hasEdge && !(hasVert(e.A) && hasVert(e.B))
			})
		})
	})
}
