package selection

import (
	"slices"

	"github.com/scorp/scorp/internal/base/sorted"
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
		Icon:    "shrink",
		Aliases: []string{"shrink"},
		Needs:   ops.Faces | ops.Edges | ops.Vertices,
		Repeats: true,
		Traits:  ops.Selects,
		Run:     selectLess,
	})
}

func selectLess(c *ops.Context, _ struct{}) error {
	mode := kit.ElementMode(c)
	return reselect(c, mode, func(m *mesh.Mesh, p scene.Part) scene.Part {
		if mode == scene.FaceMode {
			return kit.Within(m, p, func(v mesh.Vert) bool { return hasAllFacesAt(m, p, v) })
		}
		return kit.Within(m, p, func(v mesh.Vert) bool { return hasAllEdgesAt(m, p, v) })
	})
}

func hasAllFacesAt(m *mesh.Mesh, p scene.Part, v mesh.Vert) bool {
	for c := range m.CornersAt(v) {
		if !sorted.Has(p.Faces, m.FaceOf(c)) {
			return false
		}
	}
	return true
}

// hasAllEdgesAt counts an edge whose two ends are selected.
func hasAllEdgesAt(m *mesh.Mesh, p scene.Part, v mesh.Vert) bool {
	for _, e := range region.EdgesAt(m, v) {
		_, hasEdge := slices.BinarySearchFunc(p.Edges, e, mesh.Edge.Compare)
		hasEnds := sorted.Has(p.Verts, e.A) && sorted.Has(p.Verts, e.B)
		if !hasEdge && !hasEnds {
			return false
		}
	}
	return true
}
