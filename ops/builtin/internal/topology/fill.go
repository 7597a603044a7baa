package topology

import (
	"github.com/scorp/scorp/internal/model/edit"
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
	parts := kit.Elements(c, scene.EdgeMode)
	return kit.Reshape(c, parts, scene.FaceMode, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		if part.Verts != nil {
			part.Edges = kit.EdgesAmong(e.Old, part.Verts)
		}
		err := rewire.Fill(e, part.Edges)
		return scene.Part{Faces: e.Added()}, err
	})
}
