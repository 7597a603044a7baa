package selection

import (
	"errors"

	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "select_loop",
		Doc:     "Extend the selected edges end to end, or neighbouring quads along their row.",
		Group:   "Select",
		Icon:    "route",
		Aliases: []string{"edge loop"},
		Fits:    ops.Fits{Edges: 3},
		Needs:   ops.Faces | ops.Edges | ops.Vertices,
		Traits:  ops.Selects,
		Run:     selectLoop,
	})
}

func selectLoop(c *ops.Context, _ struct{}) error {
	mode := kit.ElementMode(c)
	found := false
	reselect(c, mode, func(m *mesh.Mesh, p scene.Part) scene.Part {
		if mode == scene.FaceMode {
			rungs := sharedEdges(m, p.Faces)
			found = found || len(rungs) > 0
			crossed := scene.Part{Edges: region.Rings(m, rungs)}.FacesTouched(m)
			row := sorted.Where(crossed, func(f mesh.Face) bool { return m.FaceSize(f) == 4 })
			return scene.Part{Faces: append(row, p.Faces...)}
		}
		if mode == scene.VertexMode {
			p.Edges = kit.EdgesAmong(m, p.Verts)
		}
		found = found || len(p.Edges) > 0
		p.Edges = region.Loops(m, p.Edges)
		return scene.Part{Edges: p.Edges, Verts: p.Vertices(m)}
	})
	if !found {
		return errors.New("select an edge, or two neighbours, to show which way the loop runs")
	}
	return nil
}

// sharedEdges returns the edges between the given faces.
func sharedEdges(m *mesh.Mesh, faces []mesh.Face) (edges []mesh.Edge) {
	chosen := kit.Among(faces)
	for _, f := range faces {
		for c := range m.Corners(f) {
			if twin, ok := m.Twin(c); ok && chosen(m.FaceOf(twin)) {
				edges = append(edges, m.EdgeAt(c))
			}
		}
	}
	return edges
}
