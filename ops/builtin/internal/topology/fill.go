package topology

import (
	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:    "fill",
		Doc:     "Close the holes at the selected open edges.",
		Group:   "Mesh",
		Icon:    "face",
		Aliases: []string{"cap", "close"},
		Fits:    ops.Fits{Edges: 2, Vertices: 5},
		Verb:    "filled",
		Needs:   ops.Objects | ops.Edges | ops.Vertices,
		Keeps:   ops.Closed,
		Run:     fill,
	})
}

func fill(c *ops.Context, _ struct{}) error {
	return c.Reshape(c.Elements(scene.EdgeMode), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		part := m.Selected()
		if part.Verts != nil {
			part.Edges = kit.EdgesAmong(e.Old, part.Verts)
		}
		err := rewire.Fill(e, part.Edges)
		m.Leave(scene.FaceMode, scene.Part{Faces: e.Added()})
		return err
	})
}
