package remix

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/direct"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/ops"
)

type offsetFacesParams struct {
	Distance float64      `arg:"required" unit:"length" means:"outward" help:"how far out of the solid; negative goes into it"`
	Snap     []mgl64.Vec3 `arg:"pointed" unit:"length" means:"snap" help:"what a drag snapped from and to, and the ways that it could go"`
}

func init() {
	ops.Register(ops.Op[offsetFacesParams]{
		Name:    "offset_faces",
		Doc:     "Move the selected surfaces out of the solid or into it, as to thicken a wall.",
		Group:   group,
		Icon:    "expand",
		Aliases: []string{"thicken", "push", "press pull"},
		Fits:    ops.Fits{Wall: 5, Surface: 8, Hole: 3},
		Verb:    "offset faces of",
		Needs:   ops.Faces,
		Keeps:   ops.Closed,
		Run:     offsetFaces,
	})
}

func offsetFaces(c *ops.Context, p offsetFacesParams) error {
	return changeEach(c, c.Faces(), func(part *direct.Part, chosen []*surfaces.Surface) (direct.Result, error) {
		return part.Offset(chosen, p.Distance)
	})
}
