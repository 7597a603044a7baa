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
		Name:    "flip",
		Doc:     "Turn the selected faces over, or swing the selected edges to the next corners.",
		Group:   "Mesh",
		Icon:    "refresh-cw",
		Aliases: []string{"normals", "invert", "reverse"},
		Fits:    ops.Fits{Faces: 2},
		Verb:    "flipped",
		Needs:   ops.Objects | ops.Faces | ops.Edges,
		Run:     flip,
	})
}

func flip(c *ops.Context, _ struct{}) error {
	return c.Reshape(c.Elements(scene.FaceMode), func(m *editor.Mesh) error {
		flipped := scene.Part{Faces: m.SelectedFaces()}
		for _, f := range flipped.Faces {
			m.FlipFace(f)
		}
		for _, edge := range m.SelectedEdges() {
			turned, err := rewire.FlipEdge(kit.Draft(m), edge)
			if err != nil {
				return err
			}
			flipped.Edges = append(flipped.Edges, turned)
		}
		m.Leave(kit.ElementMode(c), flipped)
		return nil
	})
}
