package surface

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/editor"
	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/unwrap"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type projectUvsParams struct {
	Kind string     `default:"box" choices:"box,planar,cylindrical" help:"from the nearest of six sides, from one side, or from all round"`
	Axis mgl64.Vec3 `default:"(0,1,0)" unit:"direction" help:"the side to project from, or the axis of the cylinder"`
	Size *float64   `arg:"positive" unit:"length" help:"the length that a texture spans; that of the faces if not given"`
}

func init() {
	ops.Register(ops.Op[projectUvsParams]{
		Name:       "project_uvs",
		Doc:        "Give the selected faces UVs by projection.",
		Group:      "Surface",
		Icon:       "box",
		Aliases:    []string{"uv mapping", "box map"},
		Fits:       ops.Fits{Object: 8, Objects: 8, Faces: 8, Wall: 8, Hole: 8, Surface: 8},
		Workspaces: ops.Texture,
		Pinned:     true,
		Verb:       "projected UVs on",
		Needs:      ops.Objects | ops.Faces,
		Keeps:      ops.Closed | ops.Volume,
		Traits:     ops.WritesUVs,
		Run:        projectUVs,
	})
}

func projectUVs(c *ops.Context, p projectUvsParams) error {
	var projection unwrap.Projection = unwrap.Box
	switch p.Kind {
	case "planar":
		projection = unwrap.Plane(geom.Unit(p.Axis))
	case "cylindrical":
		projection = unwrap.Cylinder(geom.Unit(p.Axis))
	}
	var size float64
	give(&size, p.Size)
	return c.Reshape(c.Elements(scene.FaceMode), func(m *editor.Mesh) error {
		unwrap.Project(kit.Draft(m), m.SelectedFaces(), projection, size)
		m.Leave(scene.FaceMode, m.Selected())
		return nil
	})
}
