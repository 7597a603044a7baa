package topology

import (
	"slices"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

func init() {
	ops.Register(ops.Op[struct{}]{
		Name:  "flip",
		Doc:   "Turn the selected faces over, or swing the selected edges to the next corners.",
		Group: "Mesh",
		Verb:  "flipped",
		Needs: ops.Objects | ops.Faces | ops.Edges,
		Run: func(c *ops.Context, _ struct{}) error {
			mode := kit.ElementMode(c)
			return kit.Reshape(c, kit.Elements(c, scene.FaceMode), mode, func(e *edit.Editor, part scene.Part) (_ scene.Part, err error) {
				kit.FlipFaces(e.Draft, part.Faces)
				part.Edges = slices.Clone(part.Edges)
				for i := 0; i < len(part.Edges) && err == nil; i++ {
					part.Edges[i], err = rewire.Turn(e, part.Edges[i])
				}
				return part, err
			})
		},
	})
}
