package object

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/geom"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type duplicateParams struct {
	Offset mgl64.Vec3   `unit:"length" means:"offset" help:"how far from the original"`
	Snap   []mgl64.Vec3 `arg:"pointed" unit:"length" means:"snap" help:"what a drag snapped from and to, and the ways that it could go"`
}

func init() {
	ops.Register(ops.Op[duplicateParams]{
		Name:       "duplicate",
		Doc:        "Copy the selected objects or faces, and select the copies.",
		Group:      "Object",
		Icon:       "copy",
		Aliases:    []string{"clone", "copy"},
		Fits:       ops.Fits{Object: 5, Objects: 5},
		Workspaces: ops.Model | ops.Print,
		Pinned:     true,
		Verb:       "duplicated",
		Needs:      ops.Objects | ops.Faces,
		Returns:    ops.SelectedName,
		Run:        duplicate,
	})
}

func duplicate(c *ops.Context, p duplicateParams) error {
	copies, err := kit.CopySelection(c, 1, func(int) mgl64.Mat4 { return geom.Translation(p.Offset) })
	c.Select(scene.Select(c.Selection().Mode(), copies...))
	return err
}
