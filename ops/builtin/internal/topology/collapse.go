package topology

import (
	"slices"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/base/sorted"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/mesh"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:  "collapse",
		Doc:   "Shrink each connected part of the selection to a vertex.",
		Group: "Mesh",
		Icon:  "shrink",
		Fits:  ops.Fits{Edges: 3, Vertices: 4},
		Verb:  "collapsed",
		Needs: ops.Faces | ops.Edges | ops.Vertices,
		Keeps: ops.Closed,
		Run:   runCollapse,
	})
}

func runCollapse(c *ops.Context, _ struct{}) error {
	return c.Reshape(c.Elements(scene.ObjectMode), collapse)
}

func collapse(m *editor.Mesh) error {
	e := kit.Draft(m)
	part := m.Selected()
	verts := part.Vertices(e.Old)
	edges := part.Edges
	if edges == nil {
		edges = kit.EdgesAmong(e.Old, verts)
	}
	sets := geom.NewSets(len(verts))
	groups := make([][]mesh.Vert, len(verts))
	for _, edge := range edges {
		a, _ := slices.BinarySearch(verts, edge.A)
		b, _ := slices.BinarySearch(verts, edge.B)
		sets.Join(int32(a), int32(b))
	}
	for i, v := range verts {
		groups[sets.Find(int32(i))] = append(groups[sets.Find(int32(i))], v)
	}
	return fuse(m, sorted.Where(groups, func(group []mesh.Vert) bool { return group != nil }), nil)
}
