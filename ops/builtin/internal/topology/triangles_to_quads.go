package topology

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/rewire"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type trianglesToQuadsParams struct {
	Angle float64 `default:"40" min:"0" max:"180" unit:"angle" help:"the most that a pair may bend"`
}

func init() {
	ops.Register(ops.Op[trianglesToQuadsParams]{
		Name:    "triangles_to_quads",
		Doc:     "Join pairs of triangles.",
		Group:   "Mesh",
		Icon:    "grid-2x2",
		Aliases: []string{"quads"},
		Verb:    "joined triangles of",
		Needs:   ops.Objects | ops.Faces,
		Keeps:   ops.Closed,
		Run:     trianglesToQuads,
	})
}

func trianglesToQuads(c *ops.Context, p trianglesToQuadsParams) error {
	return kit.ReshapeFaces(c, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		return scene.Part{Faces: rewire.Quads(e, part.Faces, mgl64.DegToRad(p.Angle))}, nil
	})
}
