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
	parts := kit.Elements(c, scene.FaceMode)
	return kit.Reshape(c, parts, kit.ElementMode(c), func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		kit.FlipFaces(e.Draft, part.Faces)
		flipped := scene.Part{Faces: part.Faces}
		for _, edge := range part.Edges {
			turned, err := rewire.FlipEdge(e, edge)
			if err != nil {
				return part, err
			}
			flipped.Edges = append(flipped.Edges, turned)
		}
		return flipped, nil
	})
}
