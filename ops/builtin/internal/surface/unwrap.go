package surface

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/model/unwrap"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type unwrapParams struct {
	Angle  *float64 `min:"1" max:"180" unit:"angle" help:"the most that a piece may curve; if not given, 66, or no limit where there are seams"`
	Margin float64  `default:"0.01" min:"0" max:"0.1" help:"the gap between pieces, as a share of the texture"`
}

func init() {
	ops.Register(ops.Op[unwrapParams]{
		Name:       "unwrap",
		Doc:        "Lay the selected faces flat on the texture, with little stretch.",
		Group:      "Surface",
		Icon:       "map",
		Aliases:    []string{"uv", "flatten"},
		Fits:       ops.Fits{Object: 9, Objects: 9, Faces: 9, Wall: 9, Hole: 9, Surface: 9},
		Workspaces: ops.Texture,
		Pinned:     true,
		Verb:       "unwrapped",
		Needs:      ops.Objects | ops.Faces,
		Keeps:      ops.Closed | ops.Volume,
		Traits:     ops.WritesUVs,
		Run:        runUnwrap,
	})
}

func runUnwrap(c *ops.Context, p unwrapParams) error {
	return c.Reshape(c.Elements(scene.FaceMode), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		angle := 66.0
		for _, data := range e.Old.MarkedEdges() {
			if data.Seam {
				angle = 180
			}
		}
		give(&angle, p.Angle)
		err := unwrap.Faces(e, m.SelectedFaces(), mgl64.DegToRad(angle), p.Margin, c.Progress)
		m.Leave(scene.FaceMode, m.Selected())
		return err
	})
}
