package surface

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/internal/model/edit"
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
		Name:   "project_uvs",
		Doc:    "Give the selected faces UVs by projection.",
		Group:  "Surface",
		Verb:   "projected UVs on",
		Needs:  ops.Objects | ops.Faces,
		Keeps:  ops.Closed | ops.Volume,
		Traits: ops.WritesUVs,
		Run: func(c *ops.Context, p projectUvsParams) error {
			by := map[string]unwrap.Projection{"box": unwrap.Box, "planar": unwrap.Plane(geom.Unit(p.Axis)), "cylindrical": unwrap.Cylinder(geom.Unit(p.Axis))}[p.Kind]
			return kit.Reshape(c, kit.Elements(c, scene.FaceMode), scene.FaceMode, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
				unwrap.Project(e, part.Faces, by, *cmp.Or(p.Size, new(0.0)))
				return part, nil
			})
		},
	})
}
