package shape

import (
	"errors"

	"github.com/scorp/scorp/internal/model/edit"
	"github.com/scorp/scorp/internal/model/extrude"
	"github.com/scorp/scorp/internal/model/region"
	"github.com/scorp/scorp/ops"
	"github.com/scorp/scorp/ops/builtin/internal/kit"
	"github.com/scorp/scorp/scene"
)

type solidifyParams struct {
	Thickness float64 `default:"0.1" unit:"length" help:"how far inward; negative goes outward"`
}

func init() {
	ops.Register(ops.Op[solidifyParams]{
		Name:  "solidify",
		Doc:   "Give a surface a thickness, or hollow a solid out.",
		Group: "Shape",
		Verb:  "solidified",
		Needs: ops.Objects | ops.Faces,
		Keeps: ops.Closed,
		Run:   solidify,
	})
}

func solidify(c *ops.Context, p solidifyParams) error {
	if p.Thickness == 0 {
		return errors.New("a thickness of 0 would make walls with no area")
	}
	return kit.ReshapeFaces(c, func(e *edit.Editor, part scene.Part) (scene.Part, error) {
		faces := region.Linked(e.Old, part.Faces)
		if err := kit.RefuseOversize(float64(len(faces)), kit.EditedFace.On(e.Old)); err != nil {
			return part, err
		}
		crowded, err := extrude.Solidify(e, faces, p.Thickness)
		if crowded {
			name := c.Object(part.Object).Name
			c.Warn(name + " has details finer than the thickness, and its new skin crosses itself there")
		}
		return part, err
	})
}
