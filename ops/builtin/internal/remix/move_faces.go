package remix

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scorp/scorp/internal/model/direct"
	"github.com/scorp/scorp/internal/model/surfaces"
	"github.com/scorp/scorp/ops"
)

type moveFacesParams struct {
	By   mgl64.Vec3   `arg:"required" unit:"length" means:"offset" help:"how far, along x, y and z"`
	Snap []mgl64.Vec3 `arg:"pointed" unit:"length" means:"snap" help:"what a drag snapped from and to, and the ways that it could go"`
}

func init() {
	ops.Register(ops.Op[moveFacesParams]{
		Name:    "move_faces",
		Doc:     "Slide the selected holes, bosses, pockets or walls. Their neighbours extend or are trimmed.",
		Group:   group,
		Icon:    "move",
		Aliases: []string{"move hole", "slide"},
		Fits:    ops.Fits{Hole: 8, Wall: 2, Surface: 6},
		Verb:    "moved faces of",
		Needs:   ops.Faces,
		Keeps:   ops.Closed,
		Run:     moveFaces,
	})
}

func moveFaces(c *ops.Context, p moveFacesParams) error {
	return changeEach(c, c.Faces(), func(part *direct.Part, chosen []*surfaces.Surface) (direct.Result, error) {
		return part.Move(chosen, part.Direction(p.By))
	})
}
