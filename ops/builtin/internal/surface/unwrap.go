package surface

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/unwrap"
	"github.com/scorp/scorp/internal/model/uvs"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type (
	unwrapParams struct {
		Angle  *float64 `min:"1" max:"180" unit:"angle" help:"the most that a piece may curve; if not given, seams or stretch decide"`
		Margin float64  `default:"0.01" min:"0" max:"0.1" help:"the gap between pieces, as a share of the texture"`
	}
	packParams struct {
		Margin float64 `default:"0.01" min:"0" max:"0.1" help:"the gap between islands, as a share of the texture"`
		Even   bool    `default:"True" help:"give all islands one density; if not, they keep their proportions"`
	}
)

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
	ops.Register(ops.Op[packParams]{
		Name:       "pack_uvs",
		Doc:        "Fit the UV islands of all the selected objects into one texture.",
		Group:      "Surface",
		Icon:       "layout-grid",
		Aliases:    []string{"atlas", "texel density"},
		Fits:       ops.Fits{Object: 5, Objects: 9},
		Workspaces: ops.Texture,
		Pinned:     true,
		Needs:      ops.Anything,
		Keeps:      ops.Closed | ops.Volume,
		Traits:     ops.WritesUVs,
		Run:        packUVs,
	})
}

func runUnwrap(c *ops.Context, p unwrapParams) error {
	options := unwrap.Options{Margin: p.Margin}
	if p.Angle != nil {
		options.Limit = mgl64.DegToRad(*p.Angle)
	}
	return c.Reshape(c.Elements(scene.FaceMode), func(m *editor.Mesh) error {
		e := kit.Draft(m)
		options.Pins = pinsOf(c, m.Object())
		outcome, err := unwrap.Faces(e, m.SelectedFaces(), options, c.Progress)
		m.Leave(scene.FaceMode, m.Selected())
		if p.Angle != nil || outcome.Cuts == nil {
			return err
		}
		for _, edge := range outcome.Cuts {
			data := e.EdgeData(edge)
			data.Seam = true
			e.SetEdgeData(edge, data)
		}
		c.Warn("the seams would not let it lie flat, so it was also cut along " +
			scene.EdgeMode.Count(len(outcome.Cuts)) + ", now marked as seams")
		return err
	})
}

func packUVs(c *ops.Context, p packParams) error {
	objects := kit.SelectedObjects(c)
	editors := make([]*edit.Editor, len(objects))
	pins := make([]uvs.Pins, len(objects))
	for i, h := range objects {
		editors[i] = kit.Edit(c, h)
		pins[i] = pinsOf(c, h)
	}
	covered := unwrap.Pack(editors, pins, p.Margin, p.Even)
	if covered == 0 {
		return uvs.ErrNone
	}
	for i, h := range objects {
		c.SetMesh(h, editors[i].Commit())
	}
	c.Report(fmt.Sprintf("packed the UVs into %.0f%% of the texture", 100*covered))
	return nil
}
