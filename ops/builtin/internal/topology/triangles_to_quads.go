package topology

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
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
	return c.Reshape(c.Elements(scene.FaceMode), func(m *editor.Mesh) error {
		faces := rewire.Quads(kit.Draft(m), m.SelectedFaces(), mgl64.DegToRad(p.Angle))
		m.Leave(scene.FaceMode, scene.Part{Faces: faces})
		return nil
	})
}
